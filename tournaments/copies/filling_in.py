"""On the new home: takes what a former home offers, by the services that a person would use.

Only what is missing is added, and nothing that has been taken back here since the two parted.
So the same offer can come any number of times.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from django.db.models import Q, QuerySet
from msgspec.structs import replace

from scoring.errors import Refusal
from tournaments.archiving import export
from tournaments.archiving import format as archive
from tournaments.common import limits
from tournaments.common.error_messages import explain
from tournaments.copies import filling_sheets
from tournaments.copies.matching import same_people
from tournaments.copies.offer import (
    EDITED_TICKS,
    NEW_HOME,
    LeftOut,
    Offer,
    Taken,
    Tick,
    name_of,
    players_in,
    ticks_in,
)
from tournaments.core.access import Actor
from tournaments.core.transactions import changes_event
from tournaments.models import Action, Change, Event, Player, Role
from tournaments.players import editing, entering, withdrawals
from tournaments.sheets import adjustments

_ENTERED_WITH = (
    *("name", "club", "category", "note", "checked_in", "paid", "keeps_score", "withdrawn"),
    *("qualified_from", "qualified_rank"),
)
_TAKE_A_NAME_AWAY = Action.REMOVED, Action.REPLACED, Action.ANONYMISED, Action.UNDID_ENTRY_CHANGE


@dataclass
class _Work:
    offer: Offer
    by: Actor
    # The lines of the history since the two parted.
    since: QuerySet[Change]
    # A home between the two has left no history here, so what it took back cannot be told.
    has_gap: bool
    taken: Taken = field(default_factory=Taken)

    def leave_out(self, one: LeftOut) -> None:
        self.taken.left_out.append(one)

    @contextmanager
    def trying(self, *things: LeftOut) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            words = explain(refusal)[: limits.REASON_LENGTH]
            self.taken.left_out += [replace(one, why="refused", words=words) for one in things]
        else:
            self.taken.others += len(things)


def take_offer(event: Event, offer: Offer, *, has_gap: bool = False) -> Taken:
    offer = _news_in(event, offer)
    work = _Work(offer, Actor(offer.by, Role.ORGANISER), _since_parting(event, offer), has_gap)
    # Sheets go first, since a change of players reseats the tables that have not begun.
    unfit = _fill_sheets(event, work, offer.tables)
    _enter(event, work)
    _set_ticks(event, work)
    for sitting, table in _fill_sheets(event, work, unfit):
        if filling_sheets.has_play(table):
            work.leave_out(LeftOut("sheet", "absent", sitting, table.number))
    _adjust(event, work)
    return work.taken


def _news_in(event: Event, offer: Offer) -> Offer:
    """A thing whose last line is here has arrived, and differs only by what was done here since."""
    lines = set(event.changes.values_list("at", flat=True))

    def is_news(what: str, *numbers: int) -> bool:
        return offer.sent.get(name_of(what, *numbers)) not in lines

    return replace(
        offer,
        tables=[(n, table) for n, table in offer.tables if is_news("sheet", n, table.number)],
        entered=[number for number in offer.entered if is_news(Action.ENTERED, number)],
        ticks=[one for one in offer.ticks if is_news(one[1], one[0])],
        adjustments=[row for row in offer.adjustments if is_news(Action.ADJUSTED, row.player)],
    )


def _since_parting(event: Event, offer: Offer) -> QuerySet[Change]:
    """A former home that has gone back to a backup knows nothing of what came after that."""
    parts = Q(action__in=NEW_HOME) & ~Q(at__in=offer.homes)
    shared = set(event.changes.filter(action=Action.RESTORED).values_list("at", flat=True))
    if backups := [backed_up for at, backed_up in offer.restores if at not in shared]:
        parts |= Q(at__gt=min(backups))
    parting = event.changes.filter(parts).first()
    return event.changes.filter(pk__gte=parting.pk) if parting else event.changes.none()


def _numbers(event: Event, work: _Work) -> dict[int, int]:
    """The start number here of each offered player who is surely here."""
    same = same_people(work.offer.players, export.players_of(event), _entered_here(work))
    return {number: player.number for number, player in same.items()}


def _entered_here(work: _Work) -> set[int]:
    lines = work.since.filter(table=None, action=Action.ENTERED)
    return {number for line in lines for number in players_in(line)}


def _fill_sheets(
    event: Event, work: _Work, tables: list[tuple[int, archive.Table]]
) -> list[tuple[int, archive.Table]]:
    """A table at a time, so that saves go on. Returns those that fit no table here."""
    numbers, unfit = _numbers(event, work), []
    for sitting, table in tables:
        in_doubt = work.has_gap and name_of("sheet", sitting, table.number) in work.offer.sent
        got = filling_sheets.fill_in(event, sitting, table, numbers, work.since, work.by, in_doubt)
        if got is None:
            unfit.append((sitting, table))
        else:
            work.taken.rounds += got.rounds
            work.taken.others += got.others
            work.taken.left_out += got.left_out
    return unfit


@changes_event
def _enter(event: Event, work: _Work) -> None:
    numbers, entered = _numbers(event, work), set(work.offer.entered)
    offered = {one.number: one for one in work.offer.players if one.number in entered}
    came, gone = _entered_here(work), set[int]()
    alike = same_people(work.offer.players, export.players_of(event))
    for line in work.since.filter(table=None):
        if line.action in _TAKE_A_NAME_AWAY or "name" in line.facts.get("fields", ()):
            gone.update(players_in(line))
    used, wanted = {*event.players.values_list("number", flat=True)}, []
    for number, one in offered.items():
        if number in numbers or one.anonymised:
            continue
        # The history has no names, so any newcomer who has gone may have been this one.
        if number in gone or came & gone or work.has_gap:
            work.leave_out(LeftOut("entry", "changed", player=number))
        elif number in alike:
            work.leave_out(LeftOut("entry", "alike", player=number, number=number))
        else:
            wanted.append(one)
    if wanted:
        with work.trying(*(LeftOut("entry", "refused", player=one.number) for one in wanted)):
            rows = [_newcomer(one, 0 if one.number in used else one.number) for one in wanted]
            rows = entering.enter(event, rows, in_the_hall=False, by=work.by)
            entering.link_sign_ups(event, rows)
        numbers = _numbers(event, work)
    for number in offered:
        if numbers.get(number, number) != number:
            work.leave_out(LeftOut("entry", "renumbered", player=number, number=numbers[number]))


def _newcomer(one: archive.Player, number: int) -> Player:
    entering.checked_name(one.name)
    values = entering.tidied({name: getattr(one, name) for name in _ENTERED_WITH})
    return Player(number=number, number_given=one.number_given and bool(number), **values)


@changes_event
def _set_ticks(event: Event, work: _Work) -> None:
    numbers, offered = _numbers(event, work), {p.number: p for p in work.offer.players}
    players = {player.number: player for player in event.players.all()}
    changed = {one for line in work.since.filter(table=None) for one in ticks_in(line)}
    together = defaultdict(list)
    for number, tick, reason in work.offer.ticks:
        thing = LeftOut(tick, "absent", player=number)
        if number not in numbers:
            work.leave_out(thing)
            continue
        player, value = players[numbers[number]], _tick_of(offered[number], tick)
        if getattr(player, tick) == value:
            continue
        if (player.number, tick) in changed or (work.has_gap and tick not in EDITED_TICKS):
            work.leave_out(replace(thing, why="changed"))
        elif tick == "withdrawn":
            with work.trying(thing):
                withdrawals.set_withdrawn(player, value, by=work.by)
        elif tick == "disqualified":
            with work.trying(thing):
                withdrawals.set_disqualified(player, value, reason=reason, by=work.by)
        elif tick == "goes_home":
            with work.trying(thing):
                withdrawals.set_going_home(player, value, by=work.by)
        else:
            together[tick, value].append(number)
    for (tick, value), theirs in together.items():
        with work.trying(*(LeftOut(tick, "refused", player=number) for number in theirs)):
            editing.set_for_all(event, [numbers[one] for one in theirs], tick, value, by=work.by)


def _tick_of(player: archive.Player, tick: Tick) -> bool:
    name = {"disqualified": "disqualified_in", "goes_home": "home_after"}.get(tick, tick)
    return bool(getattr(player, name))


@changes_event
def _adjust(event: Event, work: _Work) -> None:
    """One that was entered again by hand is known by its points, since the words may differ."""
    numbers, offered = _numbers(event, work), defaultdict(list)
    for row in work.offer.adjustments:
        offered[row.sitting, row.player].append(row)
    removed = work.since.filter(action=Action.ADJUSTMENT_REMOVED)
    taken_back = {(line.facts["player"], line.facts["points"]) for line in removed}
    for (number, who), rows in offered.items():
        thing = LeftOut("adjustment", "absent", number, player=who)
        sitting = event.sittings.filter(number=number).first()
        player = event.players.filter(number=numbers.get(who, 0)).first()
        if not (sitting and player):
            work.leave_out(thing)
            continue
        here = event.adjustments.filter(sitting=sitting, player=player)
        unmatched, missing = Counter(here.values_list("points", flat=True)), []
        for row in rows:
            unmatched[row.points] -= 1
            if unmatched[row.points] < 0:
                missing.append(row)
        for row in missing:
            if unmatched - Counter():
                work.leave_out(replace(thing, why="differs"))
            elif (player.number, row.points) in taken_back or work.has_gap:
                work.leave_out(replace(thing, why="changed"))
            else:
                with work.trying(thing):
                    adjustments.adjust(sitting, player, row.points, row.reason, by=work.by)
