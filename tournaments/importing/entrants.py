"""Turns the rows of an entry list into people, or into reasons for leaving them out."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from django.utils.translation import gettext as _

from tournaments.common import limits
from tournaments.common.names import tidy
from tournaments.importing import name_cells
from tournaments.importing.columns import Column, label
from tournaments.importing.headings import (
    NAME_ROLES,
    Role,
    is_middle_name,
    is_remark,
    means_absence,
)
from tournaments.importing.name_cells import EMPTY_VALUES
from tournaments.importing.payments import parse_payment
from tournaments.importing.person_names import first_name_first, is_name_like, join_name, parse_line
from tournaments.importing.sections import YEAR_OR_LABEL, Section
from tournaments.importing.statuses import attendance, mentions_absence
from tournaments.importing.table import Row, excerpt, parse_integer
from tournaments.importing.titles import Titles

# As exporting/lists.py writes them in each language. Files already exported must stay readable.
_EXPORT_HEADINGS = (["Startnr", "Navn", "Klubb", "Klasse"], ["Number", "Name", "Club", "Class"])
_AS_WRITTEN_HEADINGS = (
    ["Startnr", "Navn som skrevet", "Klubb", "Klasse"],
    ["Number", "Name as written", "Club", "Class"],
)
_NUMBER_DECORATION = re.compile(r"(?i)^(?:#|nr\.?)|(?<=\d)[ ,.](?=\d{3}$)")


@dataclass(frozen=True)
class Entrant:
    row: int
    name: str
    club: str = ""
    category: str = ""
    number: int | None = None
    # The cell that says whether they have paid.
    payment: str = ""

    @property
    def paid(self) -> bool | None:
        """None where the cell is unclear."""
        return parse_payment(self.payment)


@dataclass(frozen=True)
class Skipped:
    """A `doubtful` row may well hold a player, and needs a person's decision."""

    row: int
    reason: str
    doubtful: bool = False
    # Who is entered if the organiser takes the row after all.
    people: tuple[Entrant, ...] = ()
    # The row says, or may say, that they are not coming.
    absent: bool = False
    # The row repeats another, so taking it means that there are two of the name.
    repeat: bool = False
    garbled: bool = False
    # Counts from 1 for the sheets of a workbook that are not the list.
    sheet: int = 0

    def as_json(self) -> dict[str, object]:
        marks = {"doubtful": True} if self.doubtful else {}
        return {"row": self.row, "reason": self.reason, **marks}


def say(reason: str, /, **params: object) -> str:
    """Puts `params` into the reason, with long texts cut short."""
    return reason % {k: excerpt(v) if isinstance(v, str) else v for k, v in params.items()}


def doubt(person: Entrant, reason: str, names: Iterable[str] = ()) -> Skipped:
    """Proposes `names` in place of the person's own. The start number goes to the first."""
    first, *others = [replace(person, name=name) for name in names] or [person]
    people = (first, *(replace(other, number=None) for other in others))
    return Skipped(person.row, reason, doubtful=True, people=people)


def read_rows(
    section: Section, columns: Sequence[Column], titles: Titles, unread: Column | None
) -> Iterator[Entrant | Skipped]:
    """One or the other for every row but plain titles. `unread` may hold half of each name."""
    rows = [row for row in section.rows if row.number not in titles.plain]
    players = [row for row in rows if row.number not in titles.rows]
    reader = _RowReader(section, columns, unread)
    yield from (_title(row, titles.rows[row.number]) for row in rows if row.number in titles.rows)
    results = [reader.read(row) for row in players]
    absences = _absences(players, columns, titles, remarks=not reader.as_written)
    # The numbers of a typed list are start numbers only if none comes twice.
    people = [person for result in results for person in _people(result)]
    numbers = [person.number for person in people if person.number]
    restarted = reader.single_column and len(set(numbers)) < len(numbers)
    for result in results:
        if restarted:
            result = _without_number(result)
        yield _left_out(result, *absences[result.row]) if result.row in absences else result


def is_exported(section: Section) -> bool:
    """Whether the list has the headings that the site itself writes."""
    return section.headings[:4] in (*_EXPORT_HEADINGS, *_AS_WRITTEN_HEADINGS)


def is_read_unchanged(name: str, club: str, category: str) -> bool:
    """Whether an export needs no heading “Name as written” for this player to come back."""
    return (
        name_cells.is_plain(name)
        and not mentions_absence(name)
        and not any(text in EMPTY_VALUES or mentions_absence(text) for text in (club, category))
    )


def _people(result: Entrant | Skipped) -> tuple[Entrant, ...]:
    return (result,) if isinstance(result, Entrant) else result.people


def _without_number(result: Entrant | Skipped) -> Entrant | Skipped:
    if isinstance(result, Entrant):
        return replace(result, number=None)
    return replace(result, people=tuple(replace(one, number=None) for one in result.people))


def _title(row: Row, text: str) -> Skipped:
    reason = say(_("“%(text)s” is taken for a title."), text=text)
    could_be_a_name = is_name_like(text) and not mentions_absence(text)
    return Skipped(row.number, reason, could_be_a_name, (Entrant(row.number, text),))


def _absences(
    rows: Sequence[Row], columns: Sequence[Column], titles: Titles, *, remarks: bool
) -> dict[int, tuple[str, str, bool]]:
    """For each row that may not be coming: a reason, the text that it quotes, and any doubt."""
    not_coming = _("%(name)s is not listed as coming: “%(status)s”.")
    unclear = _("It is unclear whether %(name)s is coming: “%(status)s”.")
    under_title = _("%(name)s stands under the title “%(status)s”, and may not be coming.")
    no_status = _("%(name)s has no status, and is not taken as coming.")
    found: dict[int, tuple[str, str, bool]] = {}
    for column in columns if remarks else ():
        free_text = column.role == "ignored" and is_remark(column.heading)
        if free_text or column.role in ("club", "category", "paid"):
            texts = {row.number: row.text(column.index) for row in rows if row.cell(column.index)}
            marked = set(filter(mentions_absence, set(texts.values())))
            found |= {row: (unclear, text, True) for row, text in texts.items() if text in marked}
    for row in rows:
        if title := titles.over.get(row.number):
            sure = means_absence(title)
            found[row.number] = (not_coming if sure else under_title), title, not sure
    for column in columns:
        if column.role != "status":
            continue
        statuses = [row.text(column.index) for row in rows]
        comes = attendance(column.heading, statuses)
        for row, status, coming in zip(rows, statuses, comes, strict=True):
            if not status and not coming:
                found.setdefault(row.number, (no_status, "", True))
            elif not coming:
                if len(status) <= len("false") and column.heading:
                    status = f"{column.heading}: {status}"
                found[row.number] = (
                    (unclear, status, True) if coming is None else (not_coming, status, False)
                )
    return found


def _left_out(result: Entrant | Skipped, reason: str, status: str, doubtful: bool) -> Skipped:
    people = _people(result)
    reason = say(reason, name=", ".join(one.name for one in people), status=status)
    if isinstance(result, Entrant):
        return Skipped(result.row, reason, doubtful, people, absent=True)
    if not result.doubtful:
        return result
    return replace(result, reason=f"{result.reason} {reason}", absent=True)


class _RowReader:
    def __init__(self, section: Section, columns: Sequence[Column], unread: Column | None) -> None:
        used = [column for column in columns if column.role != "ignored"]
        self.columns = sorted(used, key=lambda column: is_middle_name(column.heading))
        self.unread = unread
        self.single_column = len(columns) == 1
        self.has_headings = bool(section.headings)
        # Under this heading the site's own export holds names as they are meant, however odd.
        self.as_written = section.headings[:4] in _AS_WRITTEN_HEADINGS
        names = [name for row in section.rows if (name := self._text(row, "name"))]
        last_first = sum(first_name_first(name, expected=True) != name for name in names)
        self.few_digits = sum(bool(re.search(r"\d", name)) for name in names) <= len(names) / 2
        self.mostly_last_first = last_first > len(names) / 2
        self.may_reorder = not is_exported(section) or (
            not self.as_written and last_first == len(names) > 1
        )

    def read(self, row: Row) -> Entrant | Skipped:
        text = partial(self._text, row)
        name = text("name") or join_name(text("first_name"), text("last_name"))
        club, category, digits = text("club"), text("category"), text("number")
        number = parse_integer(_NUMBER_DECORATION.sub("", digits).strip())
        as_written = self.as_written and bool(number and name)
        if not as_written:
            if self.single_column or not self.has_headings:
                line = parse_line(name)
                name, club = line.name, club or line.club
                number = number or (line.number if self.single_column else None)
            club, category = _group(club), _group(category)
        valid = 0 < (number or 0) <= limits.START_NUMBER
        person = Entrant(row.number, name, club, category, number if valid else None, text("paid"))
        if skipped := self._garbled(row, person) or (
            None if as_written else self._not_one_name(row, person)
        ):
            return skipped
        person = replace(person, name=self._in_order(name))
        if digits and digits not in EMPTY_VALUES and not valid:
            reason = _(
                "%(name)s has the start number “%(text)s”, which is not a whole number from 1 to "
                "%(most)d."
            )
            return doubt(person, say(reason, name=name, text=digits, most=limits.START_NUMBER))
        return person

    def _garbled(self, row: Row, person: Entrant) -> Skipped | None:
        for index in filter(row.is_garbled, self._indexes(*NAME_ROLES, "club", "category")):
            if "\ufffd" in row.cell(index):
                reason = _(
                    "The row of “%(text)s” has letters that were lost when the file was saved."
                )
                reason = say(reason, text=person.name)
            else:
                reason = _(
                    "“%(text)s” looks garbled. Choose the file's encoding, or correct the row."
                )
                reason = say(reason, text=row.text(index))
            name = self._in_order(person.name) or _unnamed(row)
            return replace(doubt(person, reason, [name]), garbled=True)
        return None

    def _not_one_name(self, row: Row, person: Entrant) -> Skipped | None:
        name = person.name
        if not name:
            beside = self._text(row, "club") or self._text(row, "number")
            reason = _("No name beside “%(text)s”.") if beside else _("The row has no name.")
            skipped = doubt(person, say(reason, text=beside), [_unnamed(row)])
            # A form may have numbered lines that nobody has filled in.
            return replace(skipped, doubtful=bool(person.club))
        for index in self._indexes("name"):
            if lines := _names_on_lines(row.cell(index)):
                reason = _("“%(text)s” runs over several lines. Give each player a row.")
                return doubt(person, say(reason, text=name), map(self._in_order, lines))
        if names := name_cells.several_names(name, last_first=self.mostly_last_first):
            reason = say(_("“%(text)s” looks like more than one person."), text=name)
            skipped = doubt(person, reason, map(self._in_order, names))
            return replace(skipped, absent=mentions_absence(name))
        bare = name_cells.without_remark(name)
        labelled = row.has_one_cell and self.few_digits and YEAR_OR_LABEL.search(bare)
        if labelled or name_cells.is_no_name(bare):
            reason = say(_("“%(text)s” does not look like a name."), text=name)
            if name_cells.is_placeholder(bare):
                bare = name_cells.name_in_address(bare) or _unnamed(row)
            return replace(doubt(person, reason, [bare]), doubtful=not name_cells.is_total(name))
        if bare != name or mentions_absence(name):
            reason = say(_("“%(text)s” has more in it than a name."), text=name)
            return replace(doubt(person, reason, [self._in_order(bare)]), absent=True)
        if self.unread:
            reason = _("“%(text)s” may be half a name, with the rest in %(column)s.")
            halves = [row.text(self.unread.index), name]
            whole = join_name(*(halves if self._indexes("last_name") else halves[::-1]))
            return doubt(person, say(reason, text=name, column=label(self.unread)), [whole])
        return None

    def _in_order(self, name: str) -> str:
        return first_name_first(name, expected=self.mostly_last_first) if self.may_reorder else name

    def _indexes(self, *roles: Role) -> list[int]:
        return [column.index for column in self.columns if column.role in roles]

    def _text(self, row: Row, role: Role) -> str:
        return " ".join(filter(None, map(row.text, self._indexes(role))))


def _group(text: str) -> str:
    """A club or a class, without a word that the player is not coming."""
    if mentions_absence(text):
        text = name_cells.without_remark(text)
    return "" if text in EMPTY_VALUES or mentions_absence(text) else text


def _unnamed(row: Row) -> str:
    return _("Player in row %(row)d") % {"row": row.number}


def _names_on_lines(cell: str) -> list[str]:
    """Nothing for one name, which may be broken over two lines, as in a narrow cell."""
    lines = [line for line in map(tidy, cell.splitlines()) if line]
    return lines if len(lines) > 2 or sum(" " in line for line in lines) > 1 else []
