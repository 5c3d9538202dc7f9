"""Reads one event's result list: who is on it, and in which order."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Literal, NamedTuple

from django.utils.translation import gettext as _

from tournaments.importing.entrants import Entrant, say
from tournaments.importing.entry_list import entry_list_in
from tournaments.importing.exceptions import InvalidFile
from tournaments.importing.files import read_tables
from tournaments.importing.headings import NAME_ROLES, Role, match_heading, normalize
from tournaments.importing.result_headings import (
    POINTS,
    RANK,
    columns_headed,
    is_result_heading,
    parse_figure,
)
from tournaments.importing.single_line import split_single_line
from tournaments.importing.statuses import mentions_absence
from tournaments.importing.table import HEADER_SEARCH_ROWS, Row, Table, parse_integer

Order = Literal["rank", "points", "rows"]

_MAX_LINE_LENGTH = 200
# 3, 3., =3, T3, 3-4, delt 3, 3rd and 3. plass.
_RANK = re.compile(
    r"(?i)(?:[=t#]|delt )? ?(\d{1,4})(?:\.? ?[-–/] ?\d+)?[.=)]*(?:st|nd|rd|th| ?plass)?"
)
_TYPED_LINE = re.compile(
    r"(?:=?(\d{1,4})[.):=]* ?(?:plass:? |[-–] )?)?([^\W\d_].*?)"
    r"(?:[,:]? (?:[-–] )?[-−]?\d+(?:[.,]\d+)?(?: ?(?:p|poeng|points)\.?)?)?"
)
_NO_RANK = re.compile(r"(?i)[-–—]+|dn[sf]|wd|brutt")
_DISQUALIFIED = re.compile(r"dsq|dq|disk|diska|disket|diskvalifisert|disqualified")


class Placed(NamedTuple):
    """With a `doubt`, the row may not hold a player who can be taken."""

    rank: int
    entrant: Entrant
    doubt: str = ""


@dataclass(frozen=True)
class ResultList:
    """`placed` is the best first, and `order` says what that goes by."""

    placed: Sequence[Placed]
    unranked: int
    order: Order
    # The workbook's sheet, where it has several.
    sheet: str
    garbled: bool


def read_result_list(data: bytes, *, encoding: str = "") -> ResultList:
    tables = read_tables(data, is_result_heading, encoding)
    table = max(tables, key=_likelihood) if tables[1:] else split_single_line(tables[0])
    headings = _headings(table)
    rank, points = (next(iter(columns_headed(one, headings)), None) for one in (RANK, POINTS))
    if not headings and _is_typed(table):
        table, rank = _split_lines(table), 0
    elif not headings and _counts_from_one(table):
        rank = 0
    # Start numbers are not kept, and a column of ranks must not be taken for them.
    unread: dict[int, Role] = dict.fromkeys(_numbered(headings, rank), "ignored")
    listed = entry_list_in([table], unread)
    people = [(one, "") for one in listed.entrants]
    people += [
        (one, row.reason)
        for row in listed.skipped
        for one in row.people
        if row.doubtful or row.absent
    ]
    people.sort(key=lambda pair: pair[0].row)
    by_number = {row.number: row for row in table.rows}
    rows = [by_number[one.row] for one, _doubt in people if one.row in by_number]
    rows = [
        row for row in rows if not any(_DISQUALIFIED.fullmatch(normalize(c)) for c in row.cells)
    ]
    order, ranks = _ranks(
        rows, rank, points, is_number=bool(headings) and not columns_headed(RANK[:1], headings)
    )
    placed = [Placed(ranks[one.row], one, doubt) for one, doubt in people if one.row in ranks]
    if not placed:
        raise InvalidFile(_("Nobody on the list has a rank."))
    return ResultList(
        sorted(placed, key=lambda one: one.rank),
        len(people) - len(placed),
        order,
        table.name if len(tables) > 1 else "",
        any(row.garbled for row in listed.skipped),
    )


def _headings(table: Table) -> list[str]:
    for row in table.rows[:HEADER_SEARCH_ROWS]:
        named = any(match.role in NAME_ROLES for match in map(match_heading, row.cells) if match)
        if named and sum(map(is_result_heading, row.cells)) > 1:
            return row.texts
    return []


def _likelihood(table: Table) -> tuple[bool, bool, bool]:
    headings = _headings(table)
    return (
        bool(columns_headed(RANK[:1], headings)),
        bool(columns_headed(POINTS, headings)),
        bool(headings),
    )


def _numbered(headings: Sequence[str], rank: int | None) -> list[int]:
    matches = enumerate(map(match_heading, headings))
    numbers = [index for index, match in matches if match and match.role == "number"]
    return numbers if rank is None else [*numbers, rank]


def _is_typed(table: Table) -> bool:
    """Lines such as “1. Ola Moe 245”."""
    lines = [_typed_line(row) for row in table.rows]
    return len(lines) > 1 and sum(bool(line and line[1]) for line in lines) > len(lines) / 2


def _typed_line(row: Row) -> re.Match[str] | None:
    text = row.text(0)
    return _TYPED_LINE.fullmatch(text) if len(text) <= _MAX_LINE_LENGTH else None


def _split_lines(table: Table) -> Table:
    """Gives the rank a column of its own, and leaves out the titles above the first."""
    rows: list[Row] = []
    for row in table.rows:
        if (line := _typed_line(row)) and (line[1] or rows):
            rows.append(replace(row, cells=(line[1] or "", line[2], *row.cells[1:])))
    return replace(table, rows=tuple(rows))


def _counts_from_one(table: Table) -> bool:
    found = [_RANK.fullmatch(row.text(0)) for row in table.rows if not row.has_one_cell]
    return any(found) and next(int(one[1]) for one in found if one) == 1


def _ranks(
    rows: Sequence[Row], rank: int | None, points: int | None, *, is_number: bool
) -> tuple[Order, Mapping[int, int]]:
    """By row. A column that `is_number` may hold start numbers, so points go before it."""
    scores = {row.number: parse_figure(row.text(points)) for row in rows}
    scored = {row: score for row, score in scores.items() if score is not None}
    if any(row.cell(rank) for row in rows) and not (is_number and scored):
        return "rank", _as_written(rows, rank, scores)
    if scored:
        first: dict[Decimal, int] = {}
        for place, score in enumerate(sorted(scored.values(), reverse=True), 1):
            first.setdefault(score, place)
        return "points", {row: first[score] for row, score in scored.items()}
    return "rows", {row.number: place for place, row in enumerate(rows, 1)}


def _as_written(
    rows: Sequence[Row], column: int | None, scores: Mapping[int, Decimal | None]
) -> dict[int, int]:
    """An empty cell shares the rank above, except at the foot, where the unranked stand."""
    ranks: dict[int, int] = {}
    last = max(row.number for row in rows if row.cell(column))
    above: int | None = None
    for row in rows:
        text = row.text(column)
        if found := _RANK.fullmatch(text):
            ranks[row.number] = int(found[1])
        elif whole := parse_integer(text):
            ranks[row.number] = whole
        elif above is not None and text in ("", "=", '"'):
            is_level = scores[row.number] is not None and scores[row.number] == scores[above]
            if text or is_level or row.number < last:
                ranks[row.number] = ranks[above]
        elif any(map(str.isdigit, text)) or (row.number < last and not _is_unranked(row, text)):
            message = _("Row %(row)d has the rank “%(text)s”, which cannot be read.")
            raise InvalidFile(say(message, row=row.number, text=text))
        above = row.number if ranks.get(row.number) else None
    return {row: rank for row, rank in ranks.items() if 0 < rank <= len(rows) * 100}


def _is_unranked(row: Row, rank: str) -> bool:
    """Among the ranked, only a title or a row that says so."""
    return row.has_one_cell or bool(_NO_RANK.fullmatch(rank)) or mentions_absence(rank)
