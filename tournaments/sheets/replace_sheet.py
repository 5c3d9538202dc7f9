"""Replacing a whole sheet at once."""

from collections.abc import Collection
from dataclasses import replace

from django.utils import timezone
from django.utils.translation import gettext as _

from scoring.cards import Trump
from scoring.errors import NoSuchRound, RoundFault
from scoring.sheet import Entry, Sheet
from tournaments.common.exceptions import Conflict, Refused
from tournaments.core import history
from tournaments.core.access import Actor
from tournaments.models import Action, Change, facts
from tournaments.models.values import SheetState
from tournaments.sheets.confirming import check_unlocked
from tournaments.sheets.disagreements import undecided
from tournaments.sheets.recount import recount
from tournaments.sheets.removals import check_named, removed_rounds
from tournaments.sheets.rounds import next_revision, with_names
from tournaments.sheets.state import round_state, state_of, version_of
from tournaments.sheets.table_sheet import TableSheet


def stale_sheet() -> Conflict:
    return Conflict(
        _("The sheet has changed since you saw it. Look it over again."), code="stale_revision"
    )


def replace_sheet(
    game: TableSheet,
    wanted: SheetState,
    action: Action,
    *,
    version: str | None,
    reason: str,
    removing: Collection[int] | None = None,
    open_if_disputed: bool = False,
    despite_lock: bool = False,
    by: Actor,
) -> Change | None:
    """Makes the sheet say `wanted`, from a service that holds the lock. None if it already does.

    `version` is what the sender last saw, or None to replace whatever is there. `removing`, if
    it is given, holds the only rounds that may go.
    """
    table, before = game.table, state_of(game)
    if wanted == before:
        return None
    if version is not None and version != version_of(game):
        raise stale_sheet()
    if not despite_lock:
        check_unlocked(table, reason, by)
    if wanted["players"] != before["players"]:
        raise Conflict(_("Other players sit at this table now."), code="seating_changed")
    entries = _checked(game, wanted)
    if removing is not None:
        check_named(removed_rounds(before, wanted), removing)

    rows = []
    for number, (entry, state) in enumerate(zip(entries, wanted["rounds"], strict=True), 1):
        row = game.rounds[number - 1] if number <= len(game.rounds) else None
        if row is None or round_state(row) != state:
            row = next_revision(table, number, entry, state["ruling"], row)
            row.save()
        rows.append(row)
    if len(rows) < len(game.rounds):
        table.rounds.filter(number__gt=len(rows)).delete()
    # A phone may hold rounds that build on what is gone.
    table.epoch += len(rows) < len(game.rounds) or action == Action.RESET

    signed = wanted["signed"]
    if signed != before["signed"]:
        for index, seat in enumerate(game.seats):
            seat.signed_points = signed["points"][index] if signed else None
            seat.signed_made = signed["made"][index] if signed else None
            seat.save(update_fields=["signed_points", "signed_made"])
    table.first_dealer, table.ended_after = wanted["first_dealer"], wanted["ended_after"]
    table.unchecked = wanted.get("signed_stands", False)
    confirmed_at, table.confirmed_at = table.confirmed_at or timezone.now(), None
    after = replace(game, rounds=rows)
    recount(after)
    if wanted["confirmed"] and table.finished and not (open_if_disputed and undecided(after)):
        table.confirmed_at = confirmed_at
    if state_of(after) == before:
        return None
    return history.add_to_sheet(
        table, by, action, facts.WholeSheet(before=before, after=state_of(after)), reason=reason
    )


def _checked(game: TableSheet, wanted: SheetState) -> tuple[Entry, ...]:
    players, dealer = len(game.seats), wanted["first_dealer"]
    if not 1 <= dealer <= players:
        raise Refused(
            _("The first dealer must be a seat from 1 to %(most)d.") % {"most": players},
            code="out_of_range",
            attr="first_dealer",
        )
    sheet = Sheet(game.sheet.rules, players, dealer)
    try:
        for number, state in enumerate(wanted["rounds"], 1):
            tricks = None if state["tricks"] is None else tuple(state["tricks"])
            trump = Trump(state["trump"]) if state["trump"] else None
            entry = Entry(tuple(state["bids"]), tricks, trump, bool(state["ruling"]))
            sheet = sheet.record(number, entry)
        if (last := wanted["ended_after"]) is not None and sheet.complete > last:
            raise NoSuchRound(last + 1, last)
    except RoundFault as fault:
        raise with_names(fault, game) from fault
    return sheet.entries
