"""Reads one name, date or score of a results file, or raises a doubt about it."""

import re
from collections.abc import Iterable, Mapping
from datetime import date
from functools import lru_cache
from itertools import pairwise

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from tournaments.common import limits, names
from tournaments.importing import name_cells
from tournaments.importing.dates import WrittenDate, written_date
from tournaments.importing.doubts import Doubt, Doubts
from tournaments.importing.entrants import say
from tournaments.importing.exceptions import InvalidFile
from tournaments.importing.headings import Role, normalize
from tournaments.importing.name_cells import EMPTY_VALUES
from tournaments.importing.person_names import first_name_first, join_name
from tournaments.importing.result_headings import parse_figure
from tournaments.importing.table import Row, excerpt

_ABSENT = re.compile(
    r"x|dns|n ?a|null|none|borte|fravar|fravarende|ikke (?:mott|spilt|med)|syk|absent|away"
)
_NOTHING = re.compile(r"[-‐‑–—−_./ ]*")
# A thousand in one country, and one in another.
_THOUSANDS_OR_DECIMALS = re.compile(r"\W?[1-9]\d{0,2}[.,]\d{3}")
# In days, with months of 31.
_YEAR = 12 * 31


@lru_cache(maxsize=4096)
def is_absent(text: str) -> bool:
    return bool(_NOTHING.fullmatch(text) or _ABSENT.fullmatch(normalize(text)))


@lru_cache(maxsize=4096)
def whole_points(text: str) -> int | None:
    value = None if _THOUSANDS_OR_DECIMALS.fullmatch(text) else parse_figure(text)
    if value is None or value != int(value) or abs(value) > limits.NIGHT_POINTS:
        return None
    return int(value)


def answered_points(doubt: Doubt) -> int | None:
    points = whole_points(names.tidy(doubt.text)) if doubt.ticked else None
    doubt.settled = points is not None
    return points


def name_in(row: Row, columns: Mapping[Role, int]) -> str:
    first, last = row.text(columns.get("first_name")), row.text(columns.get("last_name"))
    return row.text(columns.get("name")) or (join_name(first, last) if last else first)


class CellReader:
    """`year` is that of the file's earliest date, for a file whose dates have none."""

    def __init__(self, doubts: Doubts, year: int | None) -> None:
        self.doubts, self.year = doubts, year
        self.lacks_years = self.garbled = False
        self._first_without_year: WrittenDate | None = None
        self._two_ways: str | None = None
        self._month_first: tuple[int, str] | None = None
        self._people: dict[tuple[str, ...], tuple[str, str, Doubt | None]] = {}

    def person(self, row: Row, columns: Mapping[Role, int]) -> tuple[str, str] | None:
        """The name and the club."""
        cells = tuple(map(row.cell, columns.values()))
        key = cells if name_in(row, columns) else (*cells, str(row.number))
        if key not in self._people:
            self._people[key] = self._person(row, columns, key)
        name, club, doubt = self._people[key]
        if doubt is None:
            return name, club
        doubt.rows.append(row.number)
        name = names.tidy(doubt.text)
        fits = len(name) <= limits.NAME_LENGTH and bool(names.comparable(name).strip())
        doubt.settled = doubt.ticked and fits
        return (name, club) if doubt.settled else None

    def _person(
        self, row: Row, columns: Mapping[Role, int], key: object
    ) -> tuple[str, str, Doubt | None]:
        text, club = name_in(row, columns), row.text(columns.get("club"))
        name, club = first_name_first(text, expected=False), "" if club in EMPTY_VALUES else club
        if not text:
            reason = _("The row has no name.")
        elif garbled := list(filter(row.is_garbled, columns.values())):
            self.garbled, text = True, row.text(garbled[0])
            reason = _("“%(text)s” looks garbled. Choose the file's encoding, or correct the row.")
        elif name_cells.several_names(name):
            reason = _("“%(text)s” looks like more than one person.")
        elif max(len(name), len(club)) > limits.NAME_LENGTH or name_cells.is_no_name(name):
            reason = _("“%(text)s” does not look like a name.")
            text = club if len(club) > limits.NAME_LENGTH else text
        elif (bare := name_cells.without_remark(name)) != name:
            reason, name = _("“%(text)s” has more in it than a name."), bare
        else:
            return name, club, None
        doubt = self.doubts.ask("name", key, say(reason, text=text), name[: limits.NAME_LENGTH])
        return name, club[: limits.NAME_LENGTH], doubt

    def points(self, text: str, where: tuple[str, int, int], name: str, day: date) -> int | None:
        """`where` is the sheet, the row and the column."""
        if (points := whole_points(text)) is not None:
            return points
        reason = _("%(name)s has “%(text)s” on %(date)s, which is not plainly a whole number.")
        reason = say(reason, name=name, text=text, date=date_format(day))
        doubt = self.doubts.ask("points", where, reason, excerpt(text))
        doubt.rows.append(where[1])
        return answered_points(doubt)

    def begin_with(self, texts: Iterable[str]) -> None:
        """Finds the earliest of dates without a year, which may stand with the newest first."""
        if self.year is None or self._first_without_year:
            return
        written = filter(None, map(written_date, dict.fromkeys(texts)))
        dates = [one for one in written if one.year is None]
        steps = [
            (31 * (later.month - one.month) + later.day - one.day) % _YEAR
            for one, later in pairwise(dates)
        ]
        backwards = 2 * sum(step > _YEAR / 2 for step in steps) > len(steps)
        self._first_without_year = dates[-1 if backwards else 0] if dates else None

    def day(self, text: str, row: int) -> date | Doubt:
        if (written := written_date(text)) and written.year is None:
            self.lacks_years = True
            if self.year is None:
                return self.doubts.ask("date", text, say(_("“%(text)s” has no year."), text=text))
            first = self._first_without_year = self._first_without_year or written
            next_year = (written.month, written.day) < (first.month, first.day)
            written = written._replace(year=self.year + next_year)
        day, swapped = (written.in_calendar(), written.swapped()) if written else (None, None)
        if swapped and "." not in text:
            self._check_order(text, row, day_first=day is not None)
        if day:
            return day
        reason = say(_("“%(text)s” is not a date with the day first."), text=text)
        return self.doubts.ask("date", text, reason, swapped.isoformat() if swapped else "")

    def settle(self, found: date | Doubt, row: int) -> date | None:
        """The day, or the one that the organiser has given in its place."""
        if isinstance(found, date):
            return found
        found.rows.append(row)
        written = written_date(found.text) if found.ticked else None
        day = written.in_calendar() if written else None
        found.settled = day is not None
        return day

    def _check_order(self, text: str, row: int, *, day_first: bool) -> None:
        """One date with the month first casts doubt on all that could be read in two ways."""
        if day_first:
            self._two_ways = self._two_ways or text
        else:
            self._month_first = self._month_first or (row, text)
        if self._two_ways and self._month_first:
            message = _(
                "Row %(row)d has “%(text)s”, with the month first, so “%(other)s” could be read "
                "in two ways. Write the dates as 2026-12-31 or 31.12.2026, or use the workbook "
                "itself."
            )
            row, text = self._month_first
            raise InvalidFile(say(message, row=row, text=text, other=self._two_ways))
