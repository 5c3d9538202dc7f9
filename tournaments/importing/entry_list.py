"""Reads an entry list: who is on it, which rows were left out, and why."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from tournaments import limits
from tournaments.importing.columns import Column, ColumnsUnclear, choose_columns
from tournaments.importing.entrants import Entrant, Skipped, is_exported, read_rows
from tournaments.importing.files import read_tables
from tournaments.importing.headings import Role, is_heading, match_heading, means_absence, normalize
from tournaments.importing.person_names import is_name_like
from tournaments.importing.sections import NAME_ROLES, Section, split_sections
from tournaments.importing.single_line import split_single_line
from tournaments.importing.table import Row, Table, excerpt
from tournaments.names import identity
from tournaments.refusals import Refused, TooLarge

__all__ = ["Column", "ColumnsUnclear", "Entrant", "EntryList", "Role", "Skipped", "read_entry_list"]

_LIST_SHEET_NAME = re.compile(r"deltak|deltag|start|pameld|spiller|particip|player|entr|import")
_OTHER_SHEET_NAME = re.compile(
    r"info|kontakt|contact|arrang|organi|komit|styre|frivillig|volunteer|staff|funksjon|dommer"
    r"|foresatt|guardian|program|read ?me|les meg|forside|cover|notat|notes"
)
_MAX_TITLE_ROWS = 3


@dataclass(frozen=True)
class EntryList:
    entrants: tuple[Entrant, ...]
    skipped: tuple[Skipped, ...]
    columns: tuple[Column, ...]
    exported: bool = False


@dataclass(frozen=True)
class _Worksheet:
    table: Table
    above: list[Row]
    sections: list[Section]

    @property
    def likelihood(self) -> tuple[bool, bool, bool, int]:
        """How likely this is to be the list: by a name heading, its tab, then other headings."""
        tab = normalize(self.table.name)
        roles = {match.role for match in map(match_heading, self.sections[0].headings) if match}
        return (
            bool(self.sections[0].rows)
            and not (_OTHER_SHEET_NAME.search(tab) or means_absence(tab)),
            bool(roles & set(NAME_ROLES)),
            bool(_LIST_SHEET_NAME.search(tab)),
            len(roles - {"ignored", *NAME_ROLES}),
        )


def read_entry_list(data: bytes, *, columns: Mapping[int, Role] | None = None) -> EntryList:
    """`columns` corrects the roles of an earlier reading, by each column's index."""
    tables = read_tables(data, is_heading)
    if len(tables) == 1:
        tables = [split_single_line(tables[0])]
    sheets = [_Worksheet(table, *split_sections(table)) for table in tables]
    best, *others = sorted(
        sheets, key=lambda sheet: (sheet.likelihood, _row_count(sheet)), reverse=True
    )
    found = _read_sheet(best, columns or {})
    if not found.entrants and not found.skipped:
        raise Refused(_("The list has no players. Put one player on each line."), attr="file")
    _check_limits(found.entrants)
    elsewhere = [
        skipped for other in others for skipped in _only_on_other_sheet(other, best, found)
    ]
    return replace(found, skipped=(*found.skipped, *elsewhere))


def _row_count(sheet: _Worksheet) -> int:
    return sum(len(section.rows) for section in sheet.sections)


def _read_sheet(sheet: _Worksheet, chosen: Mapping[int, Role]) -> EntryList:
    first = sheet.sections[0]
    if not first.rows:
        return EntryList((), (), ())
    comma_separated = sheet.table.separator == ","
    columns = choose_columns(first, chosen, comma_separated=comma_separated)
    found = [*_names_above_headings(sheet.above, columns), *read_rows(first, columns)]
    for section in sheet.sections[1:]:
        same = section.headings == first.headings
        found += read_rows(
            section,
            columns if same else choose_columns(section, {}, comma_separated=comma_separated),
        )
    entrants, duplicates = _deduplicate((one for one in found if isinstance(one, Entrant)), columns)
    skipped = [one for one in found if isinstance(one, Skipped)] + duplicates
    skipped.sort(key=lambda one: one.row)
    return EntryList(tuple(entrants), tuple(skipped), columns, is_exported(first))


def _names_above_headings(rows: list[Row], columns: tuple[Column, ...]) -> Iterator[Skipped]:
    """Most rows up there are titles, but sorting a sheet can move players there too."""
    name = next(column.index for column in columns if column.role in NAME_ROLES)
    with_names = [
        row
        for row in rows
        if is_name_like(row.text(name))
        and row.text(name).istitle()
        and not any(
            text.endswith(":") or normalize(text) in ("klubb", "club") for text in row.texts
        )
        and not is_heading(row.text(row.filled_columns[0]))
    ]
    for row in with_names:
        if len(row.filled_columns) > 1 or len(with_names) > _MAX_TITLE_ROWS:
            reason = _("“%(text)s” stands above the headings.") % {"text": excerpt(row.text(name))}
            yield Skipped(row.number, reason)


def _deduplicate(
    entrants: Iterable[Entrant], columns: tuple[Column, ...]
) -> tuple[list[Entrant], list[Skipped]]:
    """The same name in the same club is one person, unless start numbers tell them apart."""
    kept: dict[int, Entrant] = {}
    first_rows: dict[str, int] = {}
    numbered: dict[int, Entrant] = {}
    duplicates = []
    for entrant in entrants:
        person = identity(entrant.name, entrant.club)
        earlier = kept.get(first_rows.setdefault(person, entrant.row))
        if entrant.number:
            holder = numbered.setdefault(entrant.number, entrant)
            if identity(holder.name, holder.club) != person:
                raise ColumnsUnclear(
                    _("Start number %(number)d stands in rows %(first)d and %(second)d.")
                    % {"number": entrant.number, "first": holder.row, "second": entrant.row},
                    columns,
                )
            if holder is not entrant:
                earlier = kept.get(holder.row, earlier)
            elif earlier and earlier.number:
                earlier = None
            elif earlier:
                kept[earlier.row] = replace(earlier, number=entrant.number)
        if earlier:
            reason = _("%(name)s is already in row %(row)d.")
            params = {"name": excerpt(earlier.name), "row": earlier.row}
            duplicates.append(Skipped(entrant.row, reason % params))
        else:
            kept[entrant.row] = entrant
    return list(kept.values()), duplicates


def _only_on_other_sheet(other: _Worksheet, best: _Worksheet, found: EntryList) -> list[Skipped]:
    """The players of a second list in the workbook. An equally likely list is refused."""
    missed = []
    if other.likelihood[1] and not _OTHER_SHEET_NAME.search(normalize(other.table.name)):
        known = {identity(entrant.name, "") for entrant in found.entrants}
        with suppress(ColumnsUnclear):
            listed = _read_sheet(other, {}).entrants
            missed = [one for one in listed if identity(one.name, "") not in known]
    elif other.likelihood == best.likelihood and _row_count(other) > 1:
        with suppress(ColumnsUnclear):
            listed = _read_sheet(other, {}).entrants
            missed = [one for one in listed if is_name_like(one.name) and one.name.istitle()]
    sheets = {"sheet": other.table.name, "read": best.table.name}
    if missed and other.likelihood == best.likelihood:
        raise Refused(
            _(
                "The sheets “%(read)s” and “%(sheet)s” both hold a list of players. Copy and paste "
                "the one you want, or save it in a file of its own."
            )
            % sheets,
            attr="file",
        )
    reason = _("%(name)s is on the sheet “%(sheet)s”. Only “%(read)s” was read.")
    return [Skipped(one.row, reason % (sheets | {"name": excerpt(one.name)})) for one in missed]


def _check_limits(entrants: tuple[Entrant, ...]) -> None:
    if len(entrants) > limits.PLAYERS:
        raise TooLarge(
            _("The list has %(count)d players. An event takes %(most)d.")
            % {"count": len(entrants), "most": limits.PLAYERS},
            attr="file",
        )
    for entrant in entrants:
        longest = max(entrant.name, entrant.club, entrant.category, key=len)
        if len(longest) > limits.NAME_LENGTH:
            raise Refused(
                _("Row %(row)d: “%(text)s” is longer than %(most)d characters.")
                % {"row": entrant.row, "text": excerpt(longest), "most": limits.NAME_LENGTH},
                attr="file",
            )
