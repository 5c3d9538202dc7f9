"""Turns the rows of an entry list into people, or into reasons for leaving them out."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from django.utils.translation import gettext as _

from tournaments.common import limits
from tournaments.importing.columns import Column
from tournaments.importing.headings import NAME_ROLES, Role, is_middle_name, normalize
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
_NUMBER_DECORATION = re.compile(r"(?i)^(?:#|nr\.?)|(?<=\d)[ ,.](?=\d{3}$)")


@dataclass(frozen=True)
class Entrant:
    row: int
    name: str
    club: str = ""
    category: str = ""
    number: int | None = None


@dataclass(frozen=True)
class Skipped:
    """A `doubtful` row may well hold a player, and needs a person's decision."""

    row: int
    reason: str
    doubtful: bool = False

    def as_json(self) -> dict[str, object]:
        marks = {"doubtful": True} if self.doubtful else {}
        return {"row": self.row, "reason": self.reason, **marks}


def skip(row: int, reason: str, /, *, doubtful: bool = False, **params: object) -> Skipped:
    """Puts `params` into the reason, with long texts cut short."""
    cut = {key: excerpt(value) for key, value in params.items() if isinstance(value, str)}
    return Skipped(row, reason % (params | cut), doubtful)


def read_rows(section: Section, columns: Sequence[Column]) -> Iterator[Entrant | Skipped]:
    """One or the other for every row."""
    reader = _RowReader(section, columns)
    absent = _absent_rows(section, columns)
    results = [reader.read(row) for row in section.rows]
    # The numbers of a typed list are start numbers only if none comes twice.
    numbers = [result.number for result in results if isinstance(result, Entrant) and result.number]
    restarted = reader.single_column and len(set(numbers)) < len(numbers)
    for result in results:
        if isinstance(result, Skipped):
            yield result
        elif result.row not in absent:
            yield replace(result, number=None) if restarted else result
        elif status := absent[result.row]:
            reason = _("%(name)s is not listed as coming: “%(status)s”.")
            yield skip(result.row, reason, name=result.name, status=status)
        else:
            reason = _("%(name)s has no status, and is not taken as coming.")
            yield skip(result.row, reason, name=result.name)


def is_exported(section: Section) -> bool:
    """Whether the site itself wrote the list."""
    return section.headings[:4] in (*_EXPORT_HEADINGS, *_AS_WRITTEN_HEADINGS)


def _absent_rows(section: Section, columns: Sequence[Column]) -> dict[int, str]:
    """For each row that is not coming, the status or title that says so."""
    absent = dict(section.absent)
    for column in columns:
        if column.role == "status":
            statuses = [row.text(column.index) for row in section.rows]
            comes = attendance(column.heading, statuses)
            for row, status, coming in zip(section.rows, statuses, comes, strict=True):
                if not coming:
                    needs_heading = len(status) <= len("false") and status and column.heading
                    absent[row.number] = f"{column.heading}: {status}" if needs_heading else status
    return absent


class _RowReader:
    def __init__(self, section: Section, columns: Sequence[Column]) -> None:
        used = [column for column in columns if column.role != "ignored"]
        self.columns = sorted(used, key=lambda column: is_middle_name(column.heading))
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
        text = partial(self._text, row)
        name = text("name") or join_name(text("first_name"), text("last_name"))
        club, category, digits = text("club"), text("category"), text("number")
        number = parse_integer(_NUMBER_DECORATION.sub("", digits).strip())
        if not name:
            reason = (
                _("No name beside “%(text)s”.") if club or digits else _("The row has no name.")
            )
            return skip(row.number, reason, text=club or digits)
        for index in filter(row.is_garbled, self._indexes(*NAME_ROLES, "club", "category")):
            if "\ufffd" in row.cell(index):
                reason = _(
                    "The row of “%(text)s” has letters that were lost when the file was saved."
                )
                return skip(row.number, reason, text=name, doubtful=True)
            reason = _("“%(text)s” looks garbled. Choose the file's encoding, or correct the row.")
            return skip(row.number, reason, text=row.text(index), doubtful=True)
        if not (self.exported and number):
            if self.single_column or not self.has_headings:
                line = parse_line(name)
                name, club = line.name, club or line.club
                number = number or (line.number if self.single_column else None)
            if any(_has_several_names(row.cell(index)) for index in self._indexes("name")):
                reason = _("“%(text)s” runs over several lines. Give each player a row.")
                return skip(row.number, reason, text=name, doubtful=True)
            if self._is_not_a_name(row, name):
                return skip(row.number, _("“%(text)s” does not look like a name."), text=name)
            club, category = ("" if cell in _EMPTY_VALUES else cell for cell in (club, category))
        if digits and digits not in _EMPTY_VALUES and not 0 < (number or 0) <= limits.START_NUMBER:
            reason = _(
                "%(name)s has the start number “%(text)s”, which is not a whole number from 1 to "
                "%(most)d."
            )
            return skip(row.number, reason, name=name, text=digits, most=limits.START_NUMBER)
        if self.may_reorder:
            name = first_name_first(name, expected=self.mostly_last_first)
        return Entrant(row.number, name, club, category, number)

    def _indexes(self, *roles: Role) -> list[int]:
        return [column.index for column in self.columns if column.role in roles]

    def _text(self, row: Row, role: Role) -> str:
        return " ".join(filter(None, map(row.text, self._indexes(role))))

    def _is_not_a_name(self, row: Row, name: str) -> bool:
        sentence = len(name.split()) > _MAX_NAME_WORDS and not name.istitle()
        if row.has_one_cell and (sentence or (self.few_digits and YEAR_OR_LABEL.search(name))):
            return True
        return bool(_NOT_A_NAME.fullmatch(name[:200]) or _TOTAL.fullmatch(normalize(name)))


def _has_several_names(cell: str) -> bool:
    """One name may be broken over two lines, as in a narrow cell."""
    lines = [line.split() for line in cell.splitlines() if line.strip()]
    return len(lines) > 2 or sum(len(words) > 1 for words in lines) > 1
