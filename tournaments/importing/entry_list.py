"""Reads an entry list: who is on it, which rows were left out, and why."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from operator import attrgetter

from django.utils.translation import gettext as _

from tournaments.common import limits
from tournaments.common.exceptions import TooLarge
from tournaments.common.names import identity
from tournaments.importing import headings
from tournaments.importing.columns import Column, ColumnsUnclear, choose_columns, unread_name_part
from tournaments.importing.entrants import Entrant, Skipped, doubt, is_exported, read_rows, say
from tournaments.importing.exceptions import InvalidFile
from tournaments.importing.files import read_tables
from tournaments.importing.headings import NAME_ROLES, Role, is_heading, normalize
from tournaments.importing.person_names import is_name_like, join_name
from tournaments.importing.repeats import without_disputed, without_repeats
from tournaments.importing.sections import Section, split_sections
from tournaments.importing.single_line import split_single_line
from tournaments.importing.statuses import mentions_absence
from tournaments.importing.table import Row, Table, excerpt
from tournaments.importing.titles import find_titles

__all__ = ["Column", "ColumnsUnclear", "Entrant", "EntryList", "Role", "Skipped", "read_entry_list"]

_LIST_SHEET_NAME = re.compile(r"deltak|deltag|start|pameld|spiller|particip|player|entr|import")
_OTHER_SHEET_NAME = re.compile(
    r"info|kontakt|contact|arrang|organi|komit|styre|frivillig|volunteer|staff|funksjon|dommer"
    r"|foresatt|guardian|program|read ?me|les meg|forside|cover|notat|notes"
)
_CLUB_LABELS = ("klubb", "club")
_MAX_TITLE_ROWS = 3


@dataclass(frozen=True)
class EntryList:
    entrants: tuple[Entrant, ...]
    skipped: tuple[Skipped, ...]
    columns: tuple[Column, ...]
    exported: bool = False

    @property
    def has_payments(self) -> bool:
        return any(column.role == "paid" for column in self.columns)

    @property
    def unclear_payments(self) -> list[Skipped]:
        """They keep nobody out, and count as not paid unless the organiser says otherwise."""
        reason = _("It is unclear whether %(name)s has paid: “%(text)s”.")
        return [
            Skipped(one.row, say(reason, name=one.name, text=one.payment), doubtful=True)
            for one in self.entrants
            if one.paid is None
        ]


@dataclass(frozen=True)
class _Worksheet:
    table: Table
    above: list[Row]
    sections: list[Section]

    @property
    def likelihood(self) -> tuple[bool, bool, bool, int]:
        """How likely this is to be the list: by a name heading, its tab, then other headings."""
        tab = normalize(self.table.name)
        first = self.sections[0]
        roles = {match.role for match in map(headings.match_heading, first.headings) if match}
        return (
            bool(first.rows) and not (_OTHER_SHEET_NAME.search(tab) or headings.means_absence(tab)),
            bool(roles & set(NAME_ROLES)),
            bool(_LIST_SHEET_NAME.search(tab)),
            len(roles - {"ignored", *NAME_ROLES}),
        )

    @property
    def row_count(self) -> int:
        return sum(len(section.rows) for section in self.sections)


def read_entry_list(
    data: bytes, *, columns: Mapping[int, Role] | None = None, encoding: str = ""
) -> EntryList:
    """`columns` corrects an earlier reading's roles, by index. `encoding` replaces the guess."""
    return entry_list_in(read_tables(data, is_heading, encoding), columns)


def entry_list_in(tables: Sequence[Table], columns: Mapping[int, Role] | None = None) -> EntryList:
    if len(tables) == 1:
        tables = [split_single_line(tables[0])]
    sheets = [_Worksheet(table, *split_sections(table)) for table in tables]
    best, *others = sorted(sheets, key=attrgetter("likelihood", "row_count"), reverse=True)
    found = _read_sheet(best, columns or {})
    if not found.entrants and not found.skipped:
        raise InvalidFile(_("The list has no players. Put one player on each line."))
    _check_limits(found.entrants)
    elsewhere = [
        replace(row, sheet=number)
        for number, other in enumerate(others, 1)
        for row in _only_on_other_sheet(other, best, found)
    ]
    entrants, skipped = without_disputed(found.entrants, [*found.skipped, *elsewhere])
    skipped.sort(key=attrgetter("sheet", "row"))
    return replace(found, entrants=tuple(entrants), skipped=tuple(skipped))


def _read_sheet(sheet: _Worksheet, chosen: Mapping[int, Role]) -> EntryList:
    first, separator = sheet.sections[0], sheet.table.separator
    if not first.rows:
        return EntryList((), (), ())
    columns = choose_columns(first, chosen, separator)
    parts = [
        (one, columns if one.headings == first.headings else choose_columns(one, {}, separator))
        for one in sheet.sections
    ]
    titles = find_titles(parts)
    found: list[Entrant | Skipped] = [*_names_above_headings(sheet.above, columns)]
    for section, own in parts:
        unread = unread_name_part(section, own, chosen if own is columns else {})
        found += read_rows(section, own, titles, unread)
    entrants, repeats = without_repeats((one for one in found if isinstance(one, Entrant)), columns)
    skipped = [one for one in found if isinstance(one, Skipped)] + repeats
    return EntryList(tuple(entrants), tuple(skipped), columns, is_exported(first))


def _names_above_headings(rows: list[Row], columns: tuple[Column, ...]) -> Iterator[Skipped]:
    """Most rows up there are titles, but sorting a sheet can move players there too."""
    name = next(column.index for column in columns if column.role in NAME_ROLES)
    with_names = [
        row
        for row in rows
        if (row.is_garbled(name) or (is_name_like(row.text(name)) and row.text(name).istitle()))
        and not any(cell.endswith(":") or normalize(cell) in _CLUB_LABELS for cell in row.texts)
        and not is_heading(row.first_text)
    ]
    for row in with_names:
        if not row.has_one_cell or len(with_names) > _MAX_TITLE_ROWS:
            cells = {column.role: row.text(column.index) for column in reversed(columns)}
            whole = cells.get("name") or join_name(
                cells.get("first_name", ""), cells.get("last_name", "")
            )
            person = Entrant(row.number, whole, cells.get("club", ""), cells.get("category", ""))
            yield doubt(person, say(_("“%(text)s” stands above the headings."), text=whole))


def _only_on_other_sheet(other: _Worksheet, best: _Worksheet, found: EntryList) -> list[Skipped]:
    """The players of a second list in the workbook. An equally likely list is refused."""
    missed = []
    absent = headings.means_absence(other.table.name) or mentions_absence(other.table.name)
    if other.likelihood[1] and not _OTHER_SHEET_NAME.search(normalize(other.table.name)):
        known = {identity(entrant.name, "") for entrant in found.entrants}
        with suppress(ColumnsUnclear):
            listed = _read_sheet(other, {}).entrants
            missed = [one for one in listed if absent or identity(one.name, "") not in known]
    elif other.likelihood == best.likelihood and other.row_count > 1:
        with suppress(ColumnsUnclear):
            listed = _read_sheet(other, {}).entrants
            missed = [one for one in listed if is_name_like(one.name) and one.name.istitle()]
    sheets = {"sheet": other.table.name, "read": best.table.name}
    if missed and other.likelihood == best.likelihood:
        message = _(
            "The sheets “%(read)s” and “%(sheet)s” both hold a list of players. Copy and paste "
            "the one you want, or save it in a file of its own."
        )
        raise InvalidFile(message % sheets)
    reason = _("%(name)s is on the sheet “%(sheet)s”. Only “%(read)s” was read.")
    return [
        Skipped(one.row, say(reason, name=one.name, **sheets), not absent, (one,), absent)
        for one in missed
    ]


def _check_limits(entrants: tuple[Entrant, ...]) -> None:
    if len(entrants) > limits.PLAYERS:
        message = _("The list has %(count)d players. An event takes %(most)d.")
        raise TooLarge(message % {"count": len(entrants), "most": limits.PLAYERS}, attr="file")
    for entrant in entrants:
        longest = max(entrant.name, entrant.club, entrant.category, key=len)
        if len(longest) > limits.NAME_LENGTH:
            params = {"row": entrant.row, "text": excerpt(longest), "most": limits.NAME_LENGTH}
            message = _("Row %(row)d: “%(text)s” is longer than %(most)d characters.")
            raise InvalidFile(message % params)
