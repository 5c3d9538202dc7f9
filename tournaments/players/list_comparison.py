"""Compares an entry list with the event's players, as the organiser has ticked its rows."""

import hashlib
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from django.db.models import Exists, OuterRef
from django.utils.translation import gettext as _

from tournaments.common import limits, names
from tournaments.importing.entry_list import Entrant, EntryList, Skipped
from tournaments.models import Adjustment, Event, Player, Seat
from tournaments.players.entering import already_entered, number_taken


@dataclass(frozen=True)
class Decisions:
    """What the organiser has changed in the preview. Rows are known by `Line.key`."""

    renumber: bool = False
    ticks: Mapping[str, bool] = field(default_factory=dict)
    # In place of the names that a doubtful row proposes.
    names: Mapping[str, Sequence[str]] = field(default_factory=dict)
    # Primary keys of the players to take out.
    leavers: Collection[int] = ()
    # The unclear cells of the payment column that mean that the player has paid.
    means_paid: Collection[str] = ()

    def has_paid(self, person: Entrant) -> bool:
        return person.payment in self.means_paid if person.paid is None else person.paid


AS_PROPOSED = Decisions()


@dataclass(frozen=True)
class Leaver:
    """An entered player whom the organiser may take out. One with something to lose is kept."""

    player: Player
    withdraws: bool
    ticked: bool


@dataclass
class Line:
    """A row of the list. `source` has the reason, if any, for leaving it out."""

    source: Skipped
    proposed: bool = False
    ticked: bool = False
    # The names as the organiser has left them, beside those that were proposed.
    names: Sequence[tuple[str, str]] = ()
    # Whom the row enters, and the players who are entered already.
    new: list[Entrant] = field(default_factory=list)
    known: list[Player] = field(default_factory=list)
    leavers: list[Leaver] = field(default_factory=list)
    # Everyone in the row is entered, so there is nobody to tick in.
    present: bool = False

    @property
    def key(self) -> str:
        return f"{self.source.sheet}-{self.source.row}"

    @property
    def person(self) -> Entrant:
        return (self.new or self.source.people)[0]

    @property
    def is_cancelled(self) -> bool:
        return self.source.absent and bool(self.leavers)

    @property
    def is_renumbered(self) -> bool:
        return bool(self.source.people[0].number) and not self.person.number


@dataclass(frozen=True)
class Comparison:
    """Every line is in exactly one of `doubtful`, `cancelled`, `coming`, `left_out`, `present`."""

    lines: Sequence[Line]
    # How many newcomers have a start number that is someone else's.
    clashes: int
    # The newcomers who have the name of a player in the event.
    namesakes: Sequence[Entrant]
    decisions: Decisions

    @property
    def new_and_paid(self) -> list[Entrant]:
        return [person for person in self.new if self.decisions.has_paid(person)]

    @property
    def now_paid(self) -> list[Player]:
        """Entered before, and paid according to the list. A list never takes a payment away."""
        return [player for person, player in self._owing if self.decisions.has_paid(person)]

    @property
    def unclear_payments(self) -> list[tuple[str, list[str]]]:
        """Each cell that the organiser is asked about, with the names beside it."""
        named = defaultdict(list)
        for person in (*self.new, *(person for person, _player in self._owing)):
            if person.paid is None:
                named[person.payment].append(person.name)
        return list(named.items())

    @property
    def _owing(self) -> list[tuple[Entrant, Player]]:
        return [
            (line.source.people[0], line.known[0])
            for line in self.present
            if len(line.source.people) == len(line.known) == 1
            and not (line.source.absent or line.known[0].paid)
        ]

    @property
    def new(self) -> list[Entrant]:
        return [person for line in self.lines for person in line.new]

    @property
    def leaving(self) -> list[Leaver]:
        return [one for line in self.lines for one in line.leavers if one.ticked]

    @property
    def doubtful(self) -> list[Line]:
        return [line for line in self._not_entered if line.source.doubtful]

    @property
    def coming(self) -> list[Line]:
        return [line for line in self._not_entered if line.proposed]

    @property
    def left_out(self) -> list[Line]:
        return [line for line in self._not_entered if not (line.proposed or line.source.doubtful)]

    @property
    def cancelled(self) -> list[Line]:
        return [line for line in self.lines if line.is_cancelled]

    @property
    def present(self) -> list[Line]:
        return [line for line in self.lines if line.present and not line.is_cancelled]

    @property
    def _not_entered(self) -> list[Line]:
        return [line for line in self.lines if not line.present]

    @property
    def digest(self) -> str:
        """Changes with who comes and who goes, so that what is stored is what was seen."""
        leaving = [(one.player.pk, one.player.name, one.withdraws) for one in self.leaving]
        paid = self.new_and_paid, [player.pk for player in self.now_paid]
        return hashlib.sha256(repr((self.new, leaving, paid)).encode()).hexdigest()


def compare(event: Event, listed: EntryList, decisions: Decisions = AS_PROPOSED) -> Comparison:
    """A newcomer whose start number is taken is left out, or gets a new one if ticked in."""
    players = {player.number: player for player in event.players.all()}
    entrants: Sequence[Entrant] = listed.entrants
    if not listed.exported:
        entrants = _with_clubs_spelt_alike(entrants, players.values())
    entrants = _with_merged_clubs(entrants, players.values())
    known = _match(entrants, players)
    lines = [_line_of(one, known.get(one), players, decisions) for one in entrants]
    clashes = sum(one not in known and one.number in players for one in entrants)
    others = _OtherRows(players.values(), lines, decisions)
    lines += map(others.line_of, listed.skipped)
    lines.sort(key=lambda line: (line.source.sheet, line.source.row))
    if not event.finished_at:
        _offer_to_take_out(event, lines, decisions)
    new = [person for line in lines for person in line.new]
    keys = {player.name_key for player in players.values()}
    namesakes = [one for one in new if names.identity(one.name, "") in keys]
    return Comparison(lines, clashes, namesakes, decisions)


def _line_of(
    entrant: Entrant, player: Player | None, players: Mapping[int, Player], decisions: Decisions
) -> Line:
    row = Skipped(entrant.row, "", people=(entrant,))
    if player:
        return Line(replace(row, reason=_entered(player)), known=[player], present=True)
    line = Line(row, proposed=True)
    if holder := players.get(entrant.number or 0):
        if not decisions.renumber:
            line = Line(replace(row, reason=f"{entrant.name}: {number_taken(holder)}"))
        entrant = replace(entrant, number=None)
    line.ticked = decisions.ticks.get(line.key, line.proposed)
    line.new = [entrant] if line.ticked else []
    return line


class _OtherRows:
    """Makes lines of the rows that the reader left out, once those of its entrants are made."""

    def __init__(self, players: Iterable[Player], lines: list[Line], decisions: Decisions) -> None:
        self.decisions = decisions
        self.by_name = defaultdict(list)
        new = [person for line in lines for person in line.new]
        self.numbers = {person.number for person in new}
        for player in players:
            self.by_name[player.name_key].append(player)
            self.numbers.add(player.number)
        self.claimed = {player.pk for line in lines for player in line.known}
        self.coming = {_particulars(person) for person in new}

    def line_of(self, row: Skipped) -> Line:
        line = Line(row)
        line.ticked = self.decisions.ticks.get(line.key, False)
        proposed = [person.name[: limits.NAME_LENGTH].strip() for person in row.people]
        typed = self.decisions.names.get(line.key, ())
        if not row.doubtful or len(typed) != len(proposed):
            typed = proposed
        line.names = list(zip(typed, proposed, strict=True))
        unknown = []
        for person, name in zip(row.people, typed, strict=True):
            person = replace(
                person,
                name=names.tidy(name)[: limits.NAME_LENGTH].strip(),
                club=person.club[: limits.NAME_LENGTH].strip(),
                category=person.category[: limits.NAME_LENGTH].strip(),
            )
            if found := self._players(person, row):
                line.known += found
            elif names.comparable(person.name).strip():
                unknown.append(person)
        # A row stays where it is while its name is being typed.
        line.present = bool(line.known) and not unknown and list(typed) == proposed
        if line.present and not row.absent:
            line.source = Skipped(row.row, " ".join(map(_entered, line.known)), sheet=row.sheet)
        if line.ticked:
            line.new = [self._numbered(one) for one in unknown if self._is_another(one, row)]
        return line

    def _players(self, person: Entrant, row: Skipped) -> list[Player]:
        """The player whom the row is about, or each of those that a cancellation could mean."""
        alike = self.by_name.get(names.identity(person.name, ""), [])
        if row.absent or row.repeat:
            alike = [player for player in alike if player.pk not in self.claimed]
        club = names.identity("", person.club)
        found = [player for player in alike if names.identity("", player.club) == club]
        if club and not found:
            found = [one for one in alike if names.identity("", one.merged_club) == club]
        if row.absent and not found:
            found = [player for player in alike if not (player.club and person.club)]
        found = [player for player in found if player.number == person.number] or found
        if row.repeat:
            self.claimed.update(player.pk for player in found[:1])
        return found if row.absent else found[:1]

    def _is_another(self, person: Entrant, row: Skipped) -> bool:
        """Two rows that disagree are about one person, however many of them are ticked."""
        again = _particulars(person) in self.coming
        self.coming.add(_particulars(person))
        return row.repeat or not again

    def _numbered(self, person: Entrant) -> Entrant:
        taken = person.number in self.numbers
        self.numbers.add(person.number)
        return replace(person, number=None) if taken else person


def _particulars(person: Entrant) -> tuple[str, str, int | None]:
    return names.identity(person.name, person.club), person.category.casefold(), person.number


def _offer_to_take_out(event: Event, lines: Sequence[Line], decisions: Decisions) -> None:
    """Each player is offered once, by a row that says that they are not coming if there is one."""
    has_played = Exists(Seat.objects.filter(player=OuterRef("pk"))) | Exists(
        Adjustment.objects.filter(player=OuterRef("pk"))
    )
    seated = set(event.players.filter(has_played).values_list("pk", flat=True))
    offered = set()
    for line in sorted(lines, key=lambda line: not line.source.absent):
        for player in line.known if line.present else ():
            if not player.out and player.pk not in offered:
                offered.add(player.pk)
                withdraws = player.pk in seated or player.paid or player.checked_in
                line.leavers.append(Leaver(player, withdraws, player.pk in decisions.leavers))


def _entered(player: Player) -> str:
    if player.out:
        sentence = _("%(name)s is entered with start number %(number)d, but is out of the event.")
        return sentence % {"name": player.label, "number": player.number}
    return already_entered(player)


def _with_clubs_spelt_alike(
    entrants: Sequence[Entrant], players: Iterable[Player]
) -> list[Entrant]:
    """“bergen kk” becomes “Bergen KK” where someone else has written it so."""
    clubs = [one.club for one in entrants] + [one.club for one in players]
    spelt = {club.lower(): club for club in names.distinct(clubs)}
    return [replace(one, club=spelt.get(one.club, one.club)) for one in entrants]


def _with_merged_clubs(entrants: Sequence[Entrant], players: Collection[Player]) -> list[Entrant]:
    """A list from before a player's club was merged into another still means that player."""
    merged = {names.identity(p.name, p.merged_club): p.club for p in players if p.merged_club}
    if not merged:
        return list(entrants)
    for player in players:
        merged.pop(names.identity(player.name, player.club), None)
    return [
        replace(one, club=merged.get(names.identity(one.name, one.club), one.club))
        for one in entrants
    ]


def _match(entrants: Sequence[Entrant], players: dict[int, Player]) -> dict[Entrant, Player]:
    """Pairs rows with players of the same name and club, by start number first."""
    unmatched: defaultdict[str, dict[int | None, Player]] = defaultdict(dict)
    for player in players.values():
        unmatched[names.identity(player.name, player.club)][player.number] = player
    alike = {one: unmatched[names.identity(one.name, one.club)] for one in entrants}
    known = {one: alike[one].pop(one.number) for one in entrants if one.number in alike[one]}
    listed_numbers = {entrant.number for entrant in entrants}
    for entrant in entrants:
        if entrant in known:
            continue
        for player in alike[entrant].values():
            # Two given numbers mean two people, unless the list has been numbered afresh.
            if not (entrant.number and player.number_given) or player.number in listed_numbers:
                known[entrant] = alike[entrant].pop(player.number)
                break
    return known
