"""CSV, TSV, pasted cells and plain lines of text.

The csv module is not used: a stray quotation mark makes it swallow the rows that follow.
"""

import re
from collections.abc import Callable, Iterator
from itertools import islice

from django.utils.translation import gettext as _

from tournaments.importing.person_names import is_suffix
from tournaments.importing.table import MAX_COLUMNS, Table, non_blank_rows
from tournaments.refusals import Refused

_SEPARATORS = "\t;|,"
_NO_SEPARATOR = "\x00"
_SAMPLE_ROWS, _SAMPLE_LENGTH = 100, 200_000
_SEP_LINE = re.compile(r'\s*"?sep=([^\w\n"])"?[;,\t ]*\n', re.IGNORECASE)
_ALIGNED = re.compile(" {2,}")
_DEFUSED = re.compile(r"'(?:[@+\-=%]|\\\|)")
_FORCED_TEXT = re.compile(r'="([^"]*)"')

_Records = Iterator[tuple[int, list[str]]]


def read_delimited(text: str, is_heading: Callable[[str], bool]) -> Table:
    """The separator that brings out the most headings wins, or else the one most rows have."""
    if declared := _SEP_LINE.match(text):
        # Excel hides this line, so the rows count from the next.
        text, separator = text[declared.end() :], declared[1]
    else:
        if _is_aligned(text, is_heading):
            text = _ALIGNED.sub("\t", re.sub("(?m)^ +", "", text))
        separator = _separator(text[:_SAMPLE_LENGTH], is_heading)
    records = _records(text, separator, strict=True)
    if separator == ",":
        records = _rejoined(records, is_heading)
    rows = non_blank_rows(
        (number, [_undefused(cell) for cell in cells]) for number, cells in records
    )
    return Table(rows, separator=separator)


def _is_aligned(text: str, is_heading: Callable[[str], bool]) -> bool:
    """Whether the headings stand apart by spaces alone, as in a report."""
    return any(
        not set(line) & set(_SEPARATORS) and sum(map(is_heading, _ALIGNED.split(line))) > 1
        for line in text[:_SAMPLE_LENGTH].split("\n")[:_SAMPLE_ROWS]
    )


def _separator(text: str, is_heading: Callable[[str], bool]) -> str:
    headings, share = {}, {}
    for separator in _SEPARATORS:
        sample = [cells for _number, cells in islice(_records(text, separator), _SAMPLE_ROWS)]
        split = [cells for cells in sample if len(cells) > 1]
        headings[separator] = max((sum(map(is_heading, cells)) for cells in split), default=0)
        share[separator] = len(split) / max(len(sample), 1)
    best = max(headings, key=headings.__getitem__)
    if headings[best] > 1:
        return best
    # A name may hold a comma or a bar, so it takes most of the rows to make one a separator.
    common = (separator for separator in _SEPARATORS if share[separator] > 0.5)
    present = (separator for separator in "\t;" if share[separator])
    return next(common, next(present, _NO_SEPARATOR))


def _records(text: str, separator: str, *, strict: bool = False) -> _Records:
    sep = re.escape(separator)
    blank_lines = re.compile(rf"[ \n{sep}]*\n")
    field = re.compile(rf' *+"((?:[^"]++|"")*+)" *+(?=[\n{sep}])|[^\n{sep}]*+')
    text += "\n"
    position = number = 0
    while position < len(text):
        if blank := blank_lines.match(text, position):
            number += blank[0].count("\n")
            position = blank.end()
            continue
        number += 1
        end = text.index("\n", position)
        if '"' not in (line := text[position:end]):
            position = end + 1
            cells = line.split(separator, MAX_COLUMNS)
            if len(cells) > MAX_COLUMNS:
                cells[-1] = cells[-1].strip(separator)
            yield number, cells
            continue
        cells = []
        while match := field.match(text, position):
            if strict and match[0].lstrip().startswith('"') and match[0].count('"') == 1:
                raise Refused(
                    _("Row %(row)d has a quotation mark that is never closed.") % {"row": number},
                    attr="file",
                )
            if len(cells) <= MAX_COLUMNS:
                cells.append(match[0] if match[1] is None else match[1].replace('""', '"'))
            position = match.end() + 1
            if text[match.end()] == "\n":
                break
        yield number, cells


def _rejoined(records: _Records, is_heading: Callable[[str], bool]) -> _Records:
    """Puts unquoted commas back: in "Hansen, jr.", and where a row overflows its headings."""
    width = 0
    for number, cells in records:
        if not width and number <= _SAMPLE_ROWS and sum(map(is_heading, cells)) > 1:
            spaced = any(cell.startswith(" ") for cell in cells)
            width = MAX_COLUMNS if spaced else len(cells)
        excess = len(cells) - width if width else 0
        joined = cells[:1]
        for cell in cells[1:]:
            if cell.startswith(" ") and (excess > 0 or (not width and is_suffix(cell))):
                joined[-1] += f",{cell}"
                excess -= 1
            else:
                joined.append(cell)
        yield number, joined


def _undefused(cell: str) -> str:
    """Takes off what an export adds to keep a spreadsheet from reading a cell as a formula."""
    if _DEFUSED.match(cell):
        return cell[1:].replace("\\|", "|")
    forced = _FORCED_TEXT.fullmatch(cell)
    return forced[1] if forced else cell
