"""Decides which column of an entry list is read as what."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from operator import methodcaller
from typing import get_args

from django.utils.translation import gettext as _

from tournaments.common import limits
from tournaments.importing import column_contents, headings
from tournaments.importing.exceptions import InvalidFile
from tournaments.importing.headings import NAME_ROLES, HeadingMatch, Role, is_middle_name
from tournaments.importing.payments import payment_rank
from tournaments.importing.sections import Section
from tournaments.importing.statuses import mentions_absence, parse_status
from tournaments.importing.table import excerpt, parse_integer, quoted

_MAX_CELLS_EXAMINED, _SAMPLES, _MAX_HEADINGS_LISTED = 200, 3, 30
_SINGLE_COLUMN_ROLES: tuple[Role, ...] = ("name", "last_name", "club", "category", "number", "paid")


@dataclass(frozen=True)
class Column:
    """`index` counts from 0. `samples` are the first few cells, to know the column by."""

    index: int
    heading: str
    role: Role
    samples: tuple[str, ...]


class ColumnsUnclear(InvalidFile):
    """The list cannot be read with these `columns`, but might be with another choice."""

    def __init__(self, detail: str, columns: tuple[Column, ...]) -> None:
        super().__init__(detail)
        self.columns = columns


def choose_columns(
    section: Section, chosen: Mapping[int, Role], separator: str
) -> tuple[Column, ...]:
    """Every column in use. The organiser's `chosen` roles go before what the file suggests."""
    cells = _cells_by_column(section)
    roles = _roles_by_heading(section, cells)
    roles |= _roles_by_content(section, cells, roles, separator)
    roles |= _payment_column(section, [index for index in cells if index not in roles])
    chosen = {index: role for index, role in chosen.items() if role in get_args(Role)}
    taken = {role for index, role in chosen.items() if index in cells}
    if taken & set(NAME_ROLES):
        taken |= {"name"} if "name" not in taken else set(NAME_ROLES)
    roles = {index: role for index, role in roles.items() if role not in taken} | chosen
    samples = {index: tuple(map(excerpt, texts[:_SAMPLES])) for index, texts in cells.items()}
    columns = tuple(
        Column(i, section.heading(i), roles.get(i, "ignored"), samples[i]) for i in cells
    )
    _validate(columns, chosen=bool(chosen))
    return columns


def _cells_by_column(section: Section) -> dict[int, list[str]]:
    used = {index for index, heading in enumerate(section.headings) if heading}
    used.update(*(row.filled_columns for row in section.rows))
    cells = {index: filter(None, map(methodcaller("text", index), section.rows)) for index in used}
    return {index: list(islice(cells[index], _MAX_CELLS_EXAMINED)) for index in sorted(used)}


def _roles_by_heading(section: Section, cells: Mapping[int, list[str]]) -> dict[int, Role]:
    matches = {
        index: match
        for index, column in cells.items()
        if (match := headings.match_heading(section.heading(index)))
        and _cells_fit_heading(match, section.heading(index), column, len(section.rows))
    }
    middle = [index for index in matches if is_middle_name(section.heading(index))]

    def confidence(index: int) -> tuple[bool, int]:
        return bool(cells[index]), matches[index].confidence

    def best_columns(role: Role) -> list[int]:
        candidates = [i for i, match in matches.items() if match.role == role and i not in middle]
        best = max(map(confidence, candidates), default=None)
        tied = [index for index in candidates if confidence(index) == best]
        # A column that is there twice over leaves nothing to choose between.
        same = role != "status" and all(cells[index] == cells[tied[0]] for index in tied)
        return tied[:1] if same else tied

    picked = {role: best_columns(role) for role in get_args(Role)}
    whole, first, last = (picked[role] for role in NAME_ROLES)
    if whole and first and last:
        if confidence(whole[0]) > min(confidence(first[0]), confidence(last[0])):
            first.clear()
            last.clear()
        else:
            whole.clear()
    elif whole and (first or last):
        # Beside "Etternavn", "Navn" is the rest of the name.
        part = first or last
        if len(whole) == 1 and confidence(part[0]) >= confidence(whole[0]):
            (last if first else first).append(whole.pop())
        else:
            part.clear()
    if first:
        first += middle
    return {index: role for role, indexes in picked.items() for index in indexes}


def _payment_column(section: Section, unused: Sequence[int]) -> dict[int, Role]:
    ranks = {i: rank for i in unused if (rank := payment_rank(section.heading(i))) is not None}
    return {min(ranks, key=ranks.__getitem__): "paid"} if ranks else {}


def _cells_fit_heading(match: HeadingMatch, heading: str, cells: list[str], rows: int) -> bool:
    """ "Nummer" may head phone numbers, "Påmeldt" dates, and "Deltaker" a yes or a no."""
    if match.role == "status":
        return headings.means_absence(heading) or _may_be_statuses(match, cells, rows)
    if match.role == "number" and match.confidence < headings.EXPLICIT:
        numbers = [parse_integer(cell.lstrip("#")) or 0 for cell in cells]
        return sum(0 < number <= limits.START_NUMBER for number in numbers) >= len(cells) / 2
    if match.role == "name" and match.confidence <= headings.WEAK:
        unlike = sum(
            cell.isdigit()
            or parse_status(cell) is not None
            or headings.match_heading(cell) == match
            for cell in cells
        )
        return unlike <= len(cells) / 2
    return match.role != "ignored"


def _may_be_statuses(match: HeadingMatch, cells: list[str], rows: int) -> bool:
    """Under a plain “Status”, words that are not known are asked about, unless all have one."""
    if any(parse_status(cell) is not None or mentions_absence(cell) for cell in cells):
        return True
    alike = len(set(cells)) == 1 and len(cells) == min(rows, _MAX_CELLS_EXAMINED) > 2
    return match.confidence > headings.KEYWORD and column_contents.holds_words(cells) and not alike


def unread_name_part(
    section: Section, columns: Sequence[Column], chosen: Mapping[int, Role]
) -> Column | None:
    """The column that may hold the other half of the names, where only one half is read."""
    read = [column for column in columns if column.role in NAME_ROLES]
    if len(read) > 1 or read[0].index in chosen:
        return None
    half, cells = read[0], _cells_by_column(section)
    if sum(" " in cell for cell in cells[half.index]) > len(cells[half.index]) / 2:
        return None

    def fits(column: Column) -> bool:
        if half.role == "last_name":
            return True
        if not column.heading or headings.is_heading(column.heading):
            return False
        beside = half.role == "first_name" and abs(column.index - half.index) == 1
        return beside or headings.normalize(column.heading).endswith(("navn", "namn", "name"))

    unread = [
        column
        for column in columns
        if column.role == "ignored"
        and column.index not in chosen
        and column_contents.holds_words(cells[column.index])
        and fits(column)
    ]
    return min(unread, key=lambda column: abs(column.index - half.index), default=None)


def _roles_by_content(
    section: Section, cells: Mapping[int, list[str]], roles: Mapping[int, Role], separator: str
) -> dict[int, Role]:
    unnamed = {index: column for index, column in cells.items() if not section.heading(index)}
    if set(roles.values()) & set(NAME_ROLES):
        clubs = [index for index, column in unnamed.items() if column_contents.holds_clubs(column)]
        return {clubs[0]: "club"} if clubs and "club" not in roles.values() else {}
    if not section.headings and len(cells) == 1:
        # Typed lines may hold a club or a phone number after the name.
        ((index, lines),) = cells.items()
        with_words = sum(any(word.isalpha() for word in line.split()) for line in lines)
        if with_words >= len(lines) / 2:
            return {index: "name"}
    if not (names := column_contents.guess_name_columns(unnamed, separator)):
        return {}
    rest = {index: column for index, column in unnamed.items() if index not in names}
    others = column_contents.guess_other_columns(rest, list(names))
    return names | {index: role for index, role in others.items() if role not in roles.values()}


def _validate(columns: tuple[Column, ...], *, chosen: bool) -> None:
    roles = [column.role for column in columns]
    # Only the organiser can say that two columns of first names belong to the same person.
    for role in _SINGLE_COLUMN_ROLES if chosen else (*_SINGLE_COLUMN_ROLES, "first_name"):
        same = [one for one in columns if one.role == role and not is_middle_name(one.heading)]
        if len(same) > 1:
            message = _("More than one column could hold the same thing: %(columns)s. Choose one.")
            if not chosen:
                columns = tuple(
                    c if c.role != role else replace(c, role="ignored") for c in columns
                )
            raise ColumnsUnclear(message % {"columns": ", ".join(map(label, same))}, columns)
    if "name" in roles and ("first_name" in roles or "last_name" in roles):
        message = _("Choose either a column of whole names, or columns of first and last names.")
        raise ColumnsUnclear(message, columns)
    if set(roles) & set(NAME_ROLES):
        return
    if texts := [quoted(column.heading) for column in columns if column.heading]:
        message = _("No column holds names. The headings found are %(headings)s.")
    else:
        texts = [quoted(column.samples[0]) for column in columns if column.samples]
        message = _(
            "The list has no headings, and it is unclear which column holds the names. It begins "
            "%(headings)s. Add headings such as “Name” and “Club”."
        )
    raise ColumnsUnclear(message % {"headings": ", ".join(texts[:_MAX_HEADINGS_LISTED])}, columns)


def label(column: Column) -> str:
    heading = excerpt(column.heading or "".join(column.samples[:1]))
    return _("“%(heading)s” (column %(number)d)") % {"heading": heading, "number": column.index + 1}
