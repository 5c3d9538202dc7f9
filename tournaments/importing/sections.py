"""Finds the headings and titles in a table, and the rows of people under them."""

import re
from dataclasses import dataclass, field
from itertools import pairwise

from tournaments.importing import headings
from tournaments.importing.headings import NAME_ROLES, match_heading, means_absence, normalize
from tournaments.importing.statuses import mentions_absence
from tournaments.importing.table import HEADER_SEARCH_ROWS, Row, Table

YEAR_OR_LABEL = re.compile(r"\b20\d\d\b|: ")

# What a whole list is called, and what a report prints around it.
_TITLE = re.compile(
    r"\b(?:(?:deltaker|deltager|start|pameldings|spiller|navne)liste|\w*turnering(?:en)?"
    r"|\w*mesterskap(?:et)?|bondebridge|deltakere|pameldte|spillere|participants|players|entries"
    r"|championships?|tournament|(?:entry|start) list)\b|^nm\b|(?:cup|cupen| open)(?: \d+)?$"
)
_PAGE_MARK = re.compile(
    r"(?:(?:side|page) \d+(?: av| of)?|utskrift|generert|generated|skrevet ut|printed|eksportert"
    r"|exported|(?:sist )?oppdatert|(?:last )?updated|fortsettelse|continued)\b.*"
)
_CLASS = (
    r"[ao]p?pen|aben|(?:junior|senior|veteran)(?:er|ar|s)?|dam[ea]r?|herr[ea]r?|menn|kvinn[eo]r"
    r"|women|men|ladies|ungdom|nybegynnere|etteranmeldte|u ?\d\d"
)
_KIND = r"klass(?:en?)?|class|pulje|grupp[ea]?|group|divisjon|division|bord|table"
_GROUP = re.compile(
    rf"(?:(?:{_CLASS})(?: (?:{_CLASS}))?|(?:{_KIND}) (?:{_CLASS}|\w(?: (?:{_CLASS}))?|\d+)"
    r"|(?!v[ea]nte|reserv)\w+klass(?:en?)?"
    rf"|(?:{_CLASS}|\w) (?:{_KIND})|(?:klasse?|class) \w+|kommer|deltar|pameldt|going|attending)"
    r"(?: (?:under |over )?\d+(?: \w+)?)?"
)
_AFTER_NAME = re.compile(r", | \(| [-–] ")
_DATA = re.compile(r"[-+]?\d[\d .,:/-]*|\S+@\S+")


@dataclass
class Section:
    """The rows under one set of headings. `caption` is the title over the whole list."""

    headings: list[str]
    rows: list[Row] = field(default_factory=list)
    titles: list[Row] = field(default_factory=list)
    caption: str = ""

    def heading(self, column: int) -> str:
        return self.headings[column] if column < len(self.headings) else ""


def split_sections(table: Table) -> tuple[list[Row], list[Section]]:
    """The rows above the headings, and at least one section. Sure titles are not among rows."""
    rows = table.rows
    start = _find_header(table)
    above = list(rows[: start or 0])
    section = Section([] if start is None else rows[start].texts)
    commas = table.separator == ","
    if commas and len(section.headings) == 1 and sum(r.has_one_cell for r in rows) <= len(rows) / 2:
        # One heading over lines like "Hansen, Ola" says nothing about the parts.
        section.headings = []
    sections = [section]
    body = rows if start is None else rows[start + 1 :]
    captions = {tuple(row.texts) for row in above if row.has_one_cell}
    header = None if start is None else rows[start].texts
    if above and above[-1].has_one_cell:
        section.caption = above[-1].first_text
    for index, row in enumerate(body):
        at_top = not header and not section.rows
        set_apart = at_top and _is_set_apart(row, body[index + 1 : index + 2])
        if row.has_one_cell and _is_page_mark(row.first_text):
            continue
        repeated = tuple(row.texts) in captions
        if row.has_one_cell and (repeated or _is_title(row, at_top=set_apart)):
            if at_top:
                section.caption = row.first_text
                captions.add(tuple(row.texts))
            elif not repeated or is_group(row.first_text) or mentions_absence(row.first_text):
                section.titles.append(row)
        elif header and _repeats_header(row, header):
            continue
        elif header and _is_new_header(row):
            section, header = Section(row.texts), row.texts
            sections.append(section)
        else:
            section.rows.append(row)
    above = [row for row in above if not (row.has_one_cell and _is_title(row, at_top=True))]
    return above, _without_empty(sections)


def _without_empty(sections: list[Section]) -> list[Section]:
    """A title under headings with no rows goes on to the next section."""
    kept: list[Section] = []
    for section, following in pairwise(sections):
        if section.rows:
            kept.append(section)
        else:
            following.titles[:0] = section.titles
    return [*kept, sections[-1]] if sections[-1].rows else kept or sections[:1]


def is_group(text: str) -> bool:
    """Whether a title is plainly that of a class, or of some other part of those who play."""
    plain = normalize(text)
    return bool(_GROUP.fullmatch(plain)) and not mentions_absence(text)


def _is_page_mark(text: str) -> bool:
    return bool(_PAGE_MARK.fullmatch(normalize(text))) and not mentions_absence(text)


def _is_set_apart(row: Row, following: tuple[Row, ...]) -> bool:
    return any(other.number > row.number + 1 or not other.has_one_cell for other in following)


def _is_title(row: Row, *, at_top: bool) -> bool:
    """Titles are dropped unreported, so a year or a colon is enough only at the top."""
    text = row.first_text
    return bool(
        text.endswith(":")
        or text.startswith("# ")
        or means_absence(text)
        or is_group(text)
        or _is_page_mark(text)
        # Not in "Ola Moe, Selbu Bondebridge".
        or _TITLE.search(normalize(_AFTER_NAME.split(text)[0]))
        or (at_top and YEAR_OR_LABEL.search(text))
    )


def _repeats_header(row: Row, header: list[str]) -> bool:
    return len(row.cells) == len(header) and all(
        normalize(row.text(column)) == normalize(text) for column, text in enumerate(header)
    )


def _is_new_header(row: Row) -> bool:
    if row.has_one_cell or not match_heading(row.first_text):
        return False
    # "Kommer" and "Medlem" are headings, but they also stand in players' rows.
    known = [match for match in map(match_heading, row.texts) if match and match.role != "status"]
    roles = [match.role for match in known if match.confidence >= headings.WEAK]
    return len(roles) > 1 and any(role in NAME_ROLES for role in roles)


def _find_header(table: Table) -> int | None:
    """The first row that looks most like headings."""
    rows = table.rows[:HEADER_SEARCH_ROWS]
    scores = [_header_score(row) for row in rows]
    if max(scores) > 1:
        return scores.index(max(scores))
    wide = [index for index, row in enumerate(rows) if not row.has_one_cell]
    if wide and (scores[wide[0]] or _is_text_above_data(rows[wide[0]], rows[wide[0] + 1 :])):
        return wide[0]
    # At the top of a bare list, “Mor” is a player in a family's game, not a column of parents.
    is_parent = normalize(" ".join(rows[0].texts)) in ("mor", "far", "mother", "father")
    return 0 if scores[0] and not wide and not is_parent else None


def _header_score(row: Row) -> int:
    """3 for a name heading among others, 2 for one alone, 1 for other headings, else 0."""
    texts = [text for text in row.texts if text]
    known = [(text, match) for text in texts if (match := match_heading(text))]
    # A player's row may well hold "Selbu Bridgeklubb", "Kommer" or "Navn Navnesen".
    confident = [
        match
        for text, match in known
        if match.confidence > headings.KEYWORD
        or not (re.search(r"[\d@]", text) or (" " in text and text.istitle()))
    ]
    if any(match.role in NAME_ROLES for match in confident):
        return 3 if len(known) > 1 else 2
    if any(_DATA.fullmatch(text) for text in texts):
        return 0
    if any(match.confidence > headings.KEYWORD and match.role != "status" for match in confident):
        return 1
    return int(len(known) > len(texts) / 2 and any(match.role == "ignored" for match in confident))


def _is_text_above_data(row: Row, below: tuple[Row, ...]) -> bool:
    """Unknown headings show by standing over a column of numbers, dates or addresses."""
    if len(below) < 2 or any(_DATA.fullmatch(text) for text in row.texts):
        return False
    return any(all(_DATA.fullmatch(r.text(column)) for r in below) for column in row.filled_columns)
