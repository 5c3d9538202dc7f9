"""Which columns of a results file hold the names, the dates and the points."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from django.utils.translation import gettext as _

from tournaments.importing import headings
from tournaments.importing.dates import written_date
from tournaments.importing.exceptions import InvalidFile
from tournaments.importing.headings import NAME_ROLES, Role, match_heading
from tournaments.importing.result_headings import (
    DATE,
    POINTS,
    columns_headed,
    is_result_heading,
    parse_figure,
)
from tournaments.importing.table import Row, quoted

_ROWS_EXAMINED = 50


@dataclass(frozen=True)
class Layout:
    """A row for each player and night has `date` and `points`. A row for each player has `nights`.

    Those are the headings of the columns that may be nights, whether or not they are dates.
    """

    person: Mapping[Role, int]
    date: int | None = None
    points: int | None = None
    nights: Mapping[int, str] = field(default_factory=dict)
    unused: Sequence[str] = ()
    # How many cells the row of headings has, where a longer row is suspect.
    width: int = 0


def layout_under(rows: Sequence[Row], index: int, current: Layout | None) -> Layout | None:
    """None unless that row holds headings."""
    row = rows[index]
    named = any(_role(cell) in NAME_ROLES for cell in row.cells)
    dates = sum(_is_whole_date(cell) for cell in row.cells)
    if named and (layout := _by_night(row)):
        return layout
    if current and current.date is not None and not (named and dates > 1):
        return None
    dated = named and any(map(written_date, row.cells))
    if dated or dates > 1 or (dates and not current and not row.cells[0] and row.has_one_cell):
        return _by_player(row, rows[index + 1 : index + _ROWS_EXAMINED])
    return None


def layout_without_headings(row: Row) -> Layout | None:
    """For a row of just a date, a name and points, in any order."""
    dates = [i for i in row.filled_columns if _is_whole_date(row.cell(i))]
    figures = [i for i in row.filled_columns if parse_figure(row.text(i)) is not None]
    rest = [i for i in row.filled_columns if i not in (*dates, *figures)]
    if len(dates) == len(figures) == len(rest) == 1:
        return Layout({"name": rest[0]}, dates[0], figures[0])
    return None


@lru_cache(maxsize=4096)
def _role(heading: str) -> Role | None:
    match = match_heading(heading)
    return match.role if match and match.confidence > headings.KEYWORD else None


def _is_whole_date(cell: str) -> bool:
    """Points such as 12.5 and 45000 could be dates too."""
    written = None if cell.isdecimal() else written_date(cell)
    return bool(written and written.year)


def _person_columns(row: Row) -> dict[Role, int]:
    matches = [(match, i) for i, cell in enumerate(row.cells) if (match := match_heading(cell))]
    found: dict[Role, int] = {}
    for match, index in sorted(matches, key=lambda pair: -pair[0].confidence):
        if match.role in (*NAME_ROLES, "club") and not headings.is_middle_name(row.cell(index)):
            found.setdefault(match.role, index)
    if "first_name" in found and "last_name" in found:
        found.pop("name", None)
    elif "name" in found and "last_name" in found:
        found["first_name"] = found.pop("name")
    return found


def _by_night(row: Row) -> Layout | None:
    dates, points = columns_headed(DATE, row.texts), columns_headed(POINTS, row.texts)
    if not (dates and points) or any(map(_is_whole_date, row.cells)):
        return None
    for first, *others in (dates, points):
        if others:
            message = _("Row %(row)d has two columns for the same thing, %(one)s and %(other)s.")
            twice = {"one": quoted(row.text(first)), "other": quoted(row.text(others[0]))}
            raise InvalidFile(message % {"row": row.number, **twice})
    person = _person_columns(row)
    unused = _unused(row, [*person.values(), *dates, *points])
    return Layout(person, dates[0], points[0], unused=unused, width=len(row.cells))


def _by_player(row: Row, below: Sequence[Row]) -> Layout | None:
    person = _person_columns(row)
    dated = [i for i in row.filled_columns if written_date(row.cell(i))]
    width = max(len(one.cells) for one in (row, *below))
    if not person.keys() & set(NAME_ROLES):
        free = (i for i in range(width) if i not in (*dated, *person.values()))
        if (name := next((i for i in free if _holds_names(i, below)), None)) is None:
            return None
        person["name"] = name
    if below and (split := _points_under_dates(row, below[0], dated)):
        return Layout(person, nights=split)
    # A night may be headed by its name, or by nothing.
    others = [
        i
        for i in range(dated[0], width)
        if i not in person.values()
        and not is_result_heading(row.cell(i))
        and any(parse_figure(one.text(i)) is not None for one in below)
    ]
    nights = {i: row.text(i) for i in sorted({*dated, *others})}
    return Layout(person, nights=nights, unused=_unused(row, [*person.values(), *nights]))


def _holds_names(column: int, rows: Sequence[Row]) -> bool:
    return sum(any(map(str.isalpha, row.cell(column))) for row in rows) > len(rows) / 2


def _points_under_dates(row: Row, second: Row, dated: Sequence[int]) -> dict[int, str]:
    """Where each date stands over several columns, such as rank and points."""
    if not all(is_result_heading(text) for text in second.texts if text):
        return {}
    found = {}
    for start in dated:
        end = next((i for i in row.filled_columns if i > start), len(second.cells))
        if not (points := columns_headed(POINTS, second.texts[start:end])):
            return {}
        found[start + points[0]] = row.text(start)
    return found


def _unused(row: Row, used: Sequence[int]) -> list[str]:
    return [row.text(column) for column in row.filled_columns if column not in used]
