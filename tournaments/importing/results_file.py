"""Reads a club's past nights: a row for each player and night, or a column for each night."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from tournaments.common import limits
from tournaments.common.exceptions import TooLarge
from tournaments.importing.dates import written_date
from tournaments.importing.doubts import Doubt, Doubts
from tournaments.importing.entrants import say
from tournaments.importing.exceptions import InvalidFile
from tournaments.importing.files import read_tables
from tournaments.importing.night_cells import CellReader, is_absent, name_in
from tournaments.importing.night_columns import Layout, layout_under, layout_without_headings
from tournaments.importing.result_headings import is_result_heading, is_summary
from tournaments.importing.table import Bounds, Row, Table

# Each night may have a rank beside its points.
_BOUNDS = Bounds(rows=limits.FILE_RESULTS, columns=2 * limits.NIGHTS + 100)


class Line(NamedTuple):
    row: int
    name: str
    club: str
    day: date
    points: int


@dataclass(frozen=True)
class ResultsFile:
    lines: Sequence[Line]
    doubts: Doubts
    unused_columns: Sequence[str]
    unused_sheets: Sequence[str]
    lacks_years: bool
    garbled: bool


def read_results(
    data: bytes,
    *,
    encoding: str = "",
    year: int | None = None,
    answers: Mapping[str, str] | None = None,
) -> ResultsFile:
    """Every sheet of a workbook is read. `answers` settle the doubts of an earlier reading."""
    cells = CellReader(Doubts(answers or {}), year)
    lines: list[Line] = []
    unused_columns, unused_sheets, sheet_of = [], [], dict[date, str]()
    tables = read_tables(data, _is_heading, encoding, _BOUNDS)
    for table in tables:
        sheet = _SheetReader(table, cells)
        for line in sheet.lines():
            if sheet_of.setdefault(line.day, table.name) != table.name:
                reason = _("%(date)s is read from the sheet “%(read)s”, and not from “%(sheet)s”.")
                facts = {"read": sheet_of[line.day], "sheet": table.name}
                cells.doubts.leave_out(line.row, say(reason, date=date_format(line.day), **facts))
                continue
            lines.append(line)
            if len(lines) > limits.FILE_RESULTS:
                message = _("The file has more than %(most)d results. Split it by season.")
                raise TooLarge(message % {"most": limits.FILE_RESULTS}, attr="file")
        unused_columns += sheet.unused
        unused_sheets += [] if sheet.layout else [table.name]
    if len(unused_sheets) == len(tables):
        raise InvalidFile(
            _(
                "No results were found. The headings must be “date”, “name” and “points”, or "
                "“name” and then a date for each night."
            )
        )
    if not lines and not cells.doubts.asked:
        raise InvalidFile(_("The file has headings, but no points under them."))
    limits.check_nights(len(sheet_of))
    columns = list(dict.fromkeys(unused_columns))
    return ResultsFile(
        lines, cells.doubts, columns, unused_sheets, cells.lacks_years, cells.garbled
    )


def _is_heading(text: str) -> bool:
    return is_result_heading(text) or bool((written := written_date(text)) and written.year)


class _SheetReader:
    def __init__(self, table: Table, cells: CellReader) -> None:
        self.table, self.cells, self.doubts = table, cells, cells.doubts
        self.layout: Layout | None = None
        self.unused: list[str] = []
        self._heading_row = 0
        self._days: dict[int, date | None] = {}
        # The last row that had a date, with that date.
        self._above: tuple[int, date | Doubt] | None = None

    def lines(self) -> Iterator[Line]:
        rows = self.table.rows
        # Under other headings, such as a rank's, the figures need not be points.
        if not any(
            sum(map(is_result_heading, row.cells)) > 1 or layout_under(rows, index, None)
            for index, row in enumerate(rows)
        ):
            self.layout = next(filter(None, map(layout_without_headings, rows)), None)
        for index, row in enumerate(rows):
            if layout := layout_under(rows, index, self.layout):
                if not self._heading_row:
                    below = (one.text(layout.date) for one in rows[index + 1 :])
                    self.cells.begin_with(layout.nights.values() or below)
                self.layout, self._heading_row, self._days = layout, row.number, {}
                self.unused += layout.unused
            elif self.layout:
                yield from self._lines_of(row, self.layout)
            elif layout_without_headings(row):
                reason = _("“%(text)s” stands above the headings.")
                self.doubts.leave_out(row.number, say(reason, text=" ".join(row.texts)))

    def _lines_of(self, row: Row, layout: Layout) -> Iterator[Line]:
        if layout.date is not None and (text := row.text(layout.date)):
            self._above = row.number, self.cells.day(text, row.number)
        columns = layout.nights if layout.points is None else [layout.points]
        filled = [i for i in columns if row.cell(i) and not is_absent(row.text(i))]
        name = name_in(row, layout.person)
        if not filled or (not name and all(is_result_heading(row.text(i)) for i in filled)):
            return
        label = name if name and not is_summary(row.text(layout.date)) else row.first_text
        if is_summary(label):
            self.doubts.leave_out(row.number, say(_("“%(text)s” is taken for a sum."), text=label))
            return
        if not (person := self.cells.person(row, layout.person)):
            return
        for column in filled:
            day = self._day_of(column, layout) if layout.nights else self._day_in(row)
            if day is None:
                continue
            text = row.text(column)
            if self.table.separator == "," and len(row.cells) > layout.width > 0:
                # An unquoted comma, such as a decimal one, has moved the cells along.
                text = ",".join(row.texts[column : column + len(row.cells) - layout.width + 1])
            where = self.table.name, row.number, column
            points = self.cells.points(text, where, person[0], day)
            if points is not None:
                yield Line(row.number, *person, day, points)

    def _day_in(self, row: Row) -> date | None:
        if self._above and self._above[0] == row.number:
            return self.cells.settle(self._above[1], row.number)
        above = self._above[1] if self._above else None
        reason = _("The row has no date. It may belong to the one above.")
        proposal = above.isoformat() if isinstance(above, date) else ""
        about = self.table.name, self._above and self._above[0]
        return self.cells.settle(self.doubts.ask("date", about, reason, proposal), row.number)

    def _day_of(self, column: int, layout: Layout) -> date | None:
        """A column is looked at when its first score is, so an empty one raises no doubt."""
        if column not in self._days:
            text, row = layout.nights[column], self._heading_row
            about, facts = (self.table.name, row, column), {"column": column + 1, "text": text}
            earlier = (heading for i, heading in layout.nights.items() if i < column)
            if not written_date(text):
                reason = _("Column %(column)d has points, but no date over them: “%(text)s”.")
                found: date | Doubt = self.doubts.ask("date", about, say(reason, **facts))
            elif written_date(text) in map(written_date, earlier):
                reason = _("Column %(column)d has the date of an earlier column: “%(text)s”.")
                found = self.doubts.ask("date", about, say(reason, **facts))
            else:
                found = self.cells.day(text, row)
            self._days[column] = self.cells.settle(found, row)
        return self._days[column]
