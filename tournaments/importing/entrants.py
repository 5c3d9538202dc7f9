"""Turns the rows of an entry list into people, or into reasons for leaving them out."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from tournaments import limits
from tournaments.importing.columns import Column
from tournaments.importing.headings import Role, is_middle_name, normalize
from tournaments.importing.person_names import first_name_first, join_name, parse_line
from tournaments.importing.sections import YEAR_OR_LABEL, Section
from tournaments.importing.statuses import attendance
from tournaments.importing.table import Row, excerpt, parse_integer

# As exporting/lists.py writes them in each language. Files already exported must stay readable.
_EXPORT_HEADINGS = (["Startnr", "Navn", "Klubb", "Klasse"], ["Number", "Name", "Club", "Class"])
_AS_WRITTEN_HEADINGS = (
    ["Startnr", "Navn som skrevet", "Klubb", "Klasse"],
    ["Number", "Name as written", "Club", "Class"],
)
_TOTAL = re.compile(r"(?:sum|total|totalt|i alt|antall|count)(?: \d+| antall| deltakere)*")
_NOT_A_NAME = re.compile(r"#[A-ZÆØÅ/0]+[!?]?|[\w.+-]+@[\w-]+\.[\w.]+|\+?[\d .:/-]{8,}|[\d .,?–-]+")
_EMPTY_VALUES = {"-", "–", "—", "?", "n/a", "N/A", "#N/A", "#I/T", "NaN", "NULL"}
_MAX_NAME_WORDS = 8


@dataclass(frozen=True)
class Entrant:
    row: int
    name: str
    club: str = ""
    category: str = ""
    number: int | None = None


@dataclass(frozen=True)
class Skipped:
    row: int
    reason: str


def read_rows(section: Section, columns: Sequence[Column]) -> Iterator[Entrant | Skipped]:
    """One or the other for every row."""
    reader = _RowReader(section, columns)
    absent = _absence_reasons(section, columns)
    results = [reader.read(row) for row in section.rows]
    if reader.single_column:
        results = _without_restarted_numbering(results)
    for entrant in results:
        if isinstance(entrant, Entrant) and entrant.row in absent:
            yield Skipped(entrant.row, absent[entrant.row] % {"name": excerpt(entrant.name)})
        else:
            yield entrant


def is_exported(section: Section) -> bool:
    """Whether the site itself wrote the list."""
    return section.headings[:4] in (*_EXPORT_HEADINGS, *_AS_WRITTEN_HEADINGS)


def _absence_reasons(section: Section, columns: Sequence[Column]) -> dict[int, str]:
    """For each row that is not coming, a reason with a placeholder for the name."""
    absent = dict(section.absent)
    for column in columns:
        if column.role == "status":
            statuses = [row.text(column.index) for row in section.rows]
            comes = attendance(column.heading, statuses)
            for row, status, coming in zip(section.rows, statuses, comes, strict=True):
                if not coming:
                    needs_heading = len(status) <= len("false") and status and column.heading
                    absent[row.number] = f"{column.heading}: {status}" if needs_heading else status
    return {
        number: _("%(name)s is not listed as coming: “%(status)s”.")
        % {"name": "%(name)s", "status": excerpt(status).replace("%", "%%")}
        if status
        else _("%(name)s has no status, and is not taken as coming.")
        for number, status in absent.items()
    }


def _without_restarted_numbering(results: list[Entrant | Skipped]) -> list[Entrant | Skipped]:
    """The numbers of a typed list are start numbers only if none comes twice."""
    numbers = [result.number for result in results if isinstance(result, Entrant) and result.number]
    if len(set(numbers)) == len(numbers):
        return results
    return [
        replace(result, number=None) if isinstance(result, Entrant) else result
        for result in results
    ]


class _RowReader:
    def __init__(self, section: Section, columns: Sequence[Column]) -> None:
        self.columns: dict[Role, list[int]] = {}
        for column in sorted(columns, key=lambda column: is_middle_name(column.heading)):
            self.columns.setdefault(column.role, []).append(column.index)
        self.single_column = len(columns) == 1
        self.has_headings = bool(section.headings)
        # The site's own export holds names as they are meant, however odd.
        as_written = section.headings[:4] in _AS_WRITTEN_HEADINGS
        self.exported = is_exported(section)
        names = [name for row in section.rows if (name := self._text(row, "name"))]
        last_first = sum(first_name_first(name, expected=True) != name for name in names)
        self.few_digits = sum(bool(re.search(r"\d", name)) for name in names) <= len(names) / 2
        self.mostly_last_first = last_first > len(names) / 2
        self.may_reorder = not self.exported or (not as_written and last_first == len(names) > 1)

    def read(self, row: Row) -> Entrant | Skipped:
        name = self._text(row, "name") or join_name(
            self._text(row, "first_name"), self._text(row, "last_name")
        )
        club, category, number_text = (
            self._text(row, role) for role in ("club", "category", "number")
        )
        number = parse_integer(
            re.sub(r"(?i)^(?:#|nr\.?)|(?<=\d)[ ,.](?=\d{3}$)", "", number_text).strip()
        )
        if not name:
            shown = excerpt(club or number_text)
            if shown:
                return Skipped(row.number, _("No name beside “%(text)s”.") % {"text": shown})
            return Skipped(row.number, _("The row has no name."))
        if not (self.exported and number):
            if self.single_column or not self.has_headings:
                name, line_club, line_number = parse_line(name)
                club, number = (
                    club or line_club,
                    number or (line_number if self.single_column else None),
                )
            if reason := self._skip_reason(row, name, club):
                return Skipped(row.number, reason % {"text": excerpt(name)})
            club, category = ("" if text in _EMPTY_VALUES else text for text in (club, category))
        if (
            number_text
            and number_text not in _EMPTY_VALUES
            and not 0 < (number or 0) <= limits.START_NUMBER
        ):
            reason = _(
                "%(name)s has the start number “%(text)s”, which is not a whole number from 1 to "
                "%(most)d."
            ) % {"name": excerpt(name), "text": excerpt(number_text), "most": limits.START_NUMBER}
            return Skipped(row.number, reason)
        if self.may_reorder:
            name = first_name_first(name, expected=self.mostly_last_first)
        return Entrant(row.number, name, club, category, number)

    def _text(self, row: Row, role: Role) -> str:
        return " ".join(filter(None, map(row.text, self.columns.get(role, ()))))

    def _skip_reason(self, row: Row, name: str, club: str) -> str | None:
        """Why this cannot be taken as one person's name, with a placeholder for the text."""
        if "\ufffd" in name + club:
            return _("The row of “%(text)s” has letters that were lost when the file was saved.")
        for index in self.columns.get("name", ()):
            lines = row.cells[index].splitlines() if index < len(row.cells) else []
            if sum(len(line.split()) > 1 for line in lines) > 1:
                return _("“%(text)s” runs over several lines. Give each player a row.")
        remark = len(row.filled_columns) == 1 and (
            (len(name.split()) > _MAX_NAME_WORDS and not name.istitle())
            or (self.few_digits and YEAR_OR_LABEL.search(name))
        )
        if remark or _NOT_A_NAME.fullmatch(name[:200]) or _TOTAL.fullmatch(normalize(name)):
            return _("“%(text)s” does not look like a name.")
        return None
