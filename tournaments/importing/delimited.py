"""CSV, TSV, pasted cells and plain lines of text."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from itertools import islice

from django.utils.translation import gettext as _

from tournaments.common import limits
from tournaments.importing.exceptions import InvalidFile
from tournaments.importing.person_names import is_suffix
from tournaments.importing.table import MAX_COLUMNS, Bounds, Table, non_blank_rows

_SEPARATORS = "\t;|,"
_NO_SEPARATOR = "\x00"
_SAMPLE_ROWS, _SAMPLE_LENGTH = 100, 200_000
_SEP_LINE = re.compile(r'\s*"?sep=([^\w\n"])"?[;,\t ]*\n', re.IGNORECASE)
_ALIGNED = re.compile(" {2,}")
_ESCAPED_FORMULA = re.compile(r"'(?:[@+\-=%]|\\\|)")
_FORCED_TEXT = re.compile(r'="([^"]*)"')

_Records = Iterator[tuple[int, list[str]]]

# A stray quotation mark can make one cell of the whole file.
csv.field_size_limit(2 * limits.ENTRY_LIST_BYTES)


def read_delimited(text: str, is_heading: Callable[[str], bool], bounds: Bounds) -> Table:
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
        records = _rejoin_commas(records, is_heading)
    rows = ((number, [_unescape(cell) for cell in cells]) for number, cells in records)
    return Table(non_blank_rows(rows, bounds), separator=separator)


def _is_aligned(text: str, is_heading: Callable[[str], bool]) -> bool:
    """Whether the headings stand apart by spaces alone, as in a report."""
    return any(
        not set(line) & set(_SEPARATORS) and sum(map(is_heading, _ALIGNED.split(line))) > 1
        for line in text[:_SAMPLE_LENGTH].split("\n")[:_SAMPLE_ROWS]
    )


def _separator(text: str, is_heading: Callable[[str], bool]) -> str:
    headings, share = {}, {}
    for separator in _SEPARATORS:
        records = islice(_records(text, separator), _SAMPLE_ROWS)
        sample = [cells[:MAX_COLUMNS] for _number, cells in records]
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
    # csv allows no spaces around a quoted cell, and would drop the marks of `"Bamse" Moe`.
    quoted = rf'("(?:[^"]++|"")*+") *+(?![^\n{sep}])'
    text = re.sub(rf'(?<![^\n{sep}]) *+(?:{quoted}|(?="))', r"\1", text)
    text = re.sub(rf'(?<![^\n{sep}])(?="[^"\n{sep}]++"[^"\n{sep}])', " ", text)
    lines = io.StringIO(f"{text}\n").readlines()
    reader, start = csv.reader(lines, delimiter=separator), 0
    for number, cells in enumerate(reader, 1):
        if any(map(str.strip, cells)):
            if strict and any("\n" in cell or separator in cell for cell in cells):
                _check_quotes(number, lines[start : reader.line_num], len(cells), separator)
            yield number, cells
        start = reader.line_num


def _check_quotes(row: int, lines: list[str], width: int, separator: str) -> None:
    """A quoted cell may hold separators and line ends, but not the cells or rows that follow."""
    try:
        list(csv.reader(lines, delimiter=separator, strict=True))
    except csv.Error:
        message = _("Row %(row)d has a quotation mark that is never closed.")
        raise InvalidFile(message % {"row": row}) from None
    # Two stray marks make valid CSV. Unlike a comment, its lines have separators as a row has.
    first, *rest = ((line.count(separator), line.count(f"{separator} ")) for line in lines)
    if first in rest and first[0] >= max(width - 1, 1):
        message = _("Row %(row)d has a quotation mark that joins it to the next rows. Remove it.")
        raise InvalidFile(message % {"row": row})


def _rejoin_commas(records: _Records, is_heading: Callable[[str], bool]) -> _Records:
    """Puts unquoted commas back: in "Hansen, jr.", and where a row overflows its headings."""
    width = 0
    for number, cells in records:
        if not width and number <= _SAMPLE_ROWS and sum(map(is_heading, cells[:MAX_COLUMNS])) > 1:
            spaced = any(cell.startswith(" ") for cell in cells)
            width = MAX_COLUMNS if spaced else len(cells)
        excess = len(cells) - width if width else 0
        joined = cells[:1]
        for cell in cells[1:MAX_COLUMNS]:
            if cell.startswith(" ") and (excess > 0 or (not width and is_suffix(cell))):
                joined[-1] += f",{cell}"
                excess -= 1
            else:
                joined.append(cell)
        yield number, joined + cells[MAX_COLUMNS:]


def _unescape(cell: str) -> str:
    """Takes off what an export adds to keep a spreadsheet from reading a cell as a formula."""
    if _ESCAPED_FORMULA.match(cell):
        return cell[1:].replace("\\|", "|")
    forced = _FORCED_TEXT.fullmatch(cell)
    return forced[1] if forced else cell
