"""On the new home: adds to one sheet what only a former home's has."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import NamedTuple

from django.db.models import QuerySet
from msgspec.structs import replace

from scoring.cards import Trump
from scoring.errors import Refusal
from scoring.sheet import Entry
from tournaments.archiving import format as archive
from tournaments.common import limits
from tournaments.common.error_messages import explain
from tournaments.copies import applying
from tournaments.copies.offer import LeftOut, OfASheet, Taken, tricks_cleared_in
from tournaments.core.access import Actor, public_scores
from tournaments.core.transactions import changes_event
from tournaments.models import Action, Change, Event, Table
from tournaments.sheets import confirming, hosting, interruptions, paper
from tournaments.sheets.disagreements import undecided
from tournaments.sheets.rounds import record_round
from tournaments.sheets.state import version_of
from tournaments.sheets.table_sheet import sheet_of


class _Lack(NamedTuple):
    """Something that the sheet does not say. Without `add`, it says something else."""

    what: OfASheet
    add: Callable[[], object] | None = None
    player: int | None = None
    number: int | None = None


# The lines that show that someone here has taken such a thing back.
_TAKEN_BACK_BY = {
    "dealer": {Action.FIRST_DEALER},
    "stand_in": {Action.STAYED},
    "ending": {Action.GAME_RESUMED, Action.CARD, Action.PUT_BACK},
    "totals": {Action.TOTALS_REMOVED, Action.DECIDED, Action.PUT_BACK},
    "confirmation": {Action.REOPENED, Action.GAME_RESUMED, Action.PUT_BACK},
    "round": {Action.PUT_BACK},
}


def has_play(table: archive.Table) -> bool:
    marked = any((seat.signed_points, seat.left_after) != (None, None) for seat in table.seats)
    return marked or bool(table.rounds) or table.ended_after is not None


@changes_event
def fill_in(
    event: Event,
    sitting: int,
    offered: archive.Table,
    numbers: Mapping[int, int],
    since: QuerySet[Change],
    by: Actor,
    in_doubt: bool,
) -> Taken | None:
    """None unless the same people sit there, under rules that allow the offered rounds.

    A sheet `in_doubt` may have been emptied on a later home, of which only public scores are here.
    """
    if not _fits(event, sitting, offered, numbers):
        return None
    table = event.tables.get(sitting__number=sitting, number=offered.number)
    lines = list(since.filter(table=table))
    done_here = {line.action for line in lines}
    cleared = {number for line in lines for number in tricks_cleared_in(line)}
    is_emptied, taken = table.epoch > offered.epoch, Taken()
    is_emptied |= in_doubt and public_scores(event).shows(table.confirmed)
    for part in (_rounds, _stand_ins, _ending, _totals, _confirmation):
        table.refresh_from_db()
        for what, add, player, number in part(table, offered, by):
            thing = LeftOut(what, "differs", sitting, offered.number, player, number)
            # Nothing that closes a game is put on a sheet that is in doubt.
            if not add or (taken.left_out and what in ("ending", "confirmation")):
                taken.left_out.append(thing)
            elif is_emptied or number in cleared or done_here & _TAKEN_BACK_BY[what]:
                taken.left_out.append(replace(thing, why="changed"))
            elif words := _refusal_of(add):
                taken.left_out.append(replace(thing, why="refused", words=words))
            else:
                taken.rounds += what == "round"
                taken.others += what != "round"
                continue
            if part is _rounds:
                break
    table.refresh_from_db()
    is_kept_here = Action.OFF_PAPER in done_here or table.rounds.count() > len(offered.rounds)
    if offered.on_paper and not (table.on_paper or is_kept_here):
        paper.set_on_paper(table, True, by=by)
        taken.others += 1
    return taken


def _refusal_of(add: Callable[[], object]) -> str:
    try:
        add()
    except Refusal as refusal:
        return explain(refusal)[: limits.REASON_LENGTH]
    return ""


def _fits(event: Event, sitting: int, offered: archive.Table, numbers: Mapping[int, int]) -> bool:
    seats = [replace(seat, player=numbers.get(seat.player, 0)) for seat in offered.seats]
    try:
        return applying.checked_games(event, [(sitting, replace(offered, seats=seats))]) is not None
    except Refusal:
        return False


def _rounds(table: Table, offered: archive.Table, by: Actor) -> Iterator[_Lack]:
    """In order, since each builds on the one before."""
    stored = {row.number: row for row in table.rounds.all()}
    is_chosen = has_play(offered) or offered.first_dealer != 1
    if is_chosen and table.first_dealer != offered.first_dealer:
        seat, epoch = offered.first_dealer, table.epoch
        name = partial(hosting.name_first_dealer, table, seat, epoch=epoch, by=by)
        if not table.has_begun:
            yield _Lack("dealer", name)
        elif offered.rounds:
            yield _Lack("dealer")
    for row in offered.rounds:
        here = stored.get(row.number)
        same_bids = here and (here.entry.bids, here.trump) == (tuple(row.bids), row.trump)
        if here and same_bids and row.tricks in (None, here.entry.tricks):
            continue
        if here and not (same_bids and here.tricks is None):
            yield _Lack("round", number=row.number)
            continue
        save = partial(
            record_round,
            table,
            row.number,
            Entry(row.bids, row.tricks, Trump(row.trump), bool(row.ruling)),
            base_revision=here.revision if here else 0,
            epoch=table.epoch,
            # A reason would also open a confirmed sheet.
            reason="" if table.confirmed else row.ruling,
            by=by,
        )
        yield _Lack("round", save, number=row.number)


def _stand_ins(table: Table, offered: archive.Table, by: Actor) -> Iterator[_Lack]:
    for seat, theirs in zip(sheet_of(table).seats, offered.seats, strict=True):
        if theirs.left_after not in (None, seat.left_after):
            leave = partial(interruptions.leave_game, table, seat.player, theirs.left_after, by=by)
            yield _Lack("stand_in", leave if seat.left_after is None else None, theirs.player)


def _ending(table: Table, offered: archive.Table, by: Actor) -> Iterator[_Lack]:
    if offered.ended_after in (None, table.ended_after):
        return
    game = sheet_of(table)
    went_on = table.complete != offered.ended_after or len(game.rounds) > len(offered.rounds)
    if table.ended_after is not None or went_on:
        yield _Lack("ending")
    elif table.on_paper or table.finished:
        entries, version = game.sheet.entries, version_of(game)
        end = partial(paper.save_card, table, entries, version=version, ended=True, by=by)
        yield _Lack("ending", end)
    else:
        yield _Lack("ending", partial(interruptions.end_game, table, by=by))


def _totals(table: Table, offered: archive.Table, by: Actor) -> Iterator[_Lack]:
    if offered.seats[0].signed_points is None:
        return
    game = sheet_of(table)
    is_signed = game.seats[0].signed_points is not None
    points = [seat.signed_points or 0 for seat in offered.seats]
    made = [seat.signed_made for seat in offered.seats]
    if is_signed or game.has_every_round:
        known = [seat.signed_made for seat in game.seats] if is_signed else game.sheet.made()
        sums = [seat.signed_points for seat in game.seats] if is_signed else game.sheet.totals()
        both = list(zip(made, known, strict=True))
        agree = list(sums) == points and all(None in two or two[0] == two[1] for two in both)
        if agree and all(theirs in (None, own) for theirs, own in both):
            return
        if is_signed and not agree:
            yield _Lack("totals")
            return
        if is_signed:
            made = [own if theirs is None else theirs for theirs, own in both]
    # The desk has already said yes to a card that differs from these very rounds.
    own = [(row.entry.bids, row.entry.tricks) for row in game.rounds]
    despite = own == [(row.bids, row.tricks) for row in offered.rounds]
    yield _Lack(
        "totals", partial(paper.enter_totals, table, points, made, despite_rounds=despite, by=by)
    )


def _confirmation(table: Table, offered: archive.Table, by: Actor) -> Iterator[_Lack]:
    """It holds for the points that were confirmed, and for no others."""
    if not offered.confirmed_at:
        return
    game = sheet_of(table)
    agree = [seat.points for seat in game.seats] == [seat.points for seat in offered.seats]
    # Only a desk that had both the card and these rounds has decided between them.
    had_card = offered.seats[0].signed_points is not None
    if undecided(game) and had_card and len(game.rounds) == len(offered.rounds):
        decide = partial(paper.decide, table, version=version_of(game), by=by)
        yield _Lack("confirmation", partial(decide, "signed" if offered.unchecked else "rounds"))
    elif not agree:
        yield _Lack("confirmation")
    elif not table.confirmed:
        yield _Lack("confirmation", partial(confirming.confirm, table, by=by))
