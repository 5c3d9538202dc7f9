"""Saving a round. It is what a hall does all day, so it alone uses the prepared statements."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeVar, cast

from django.http import Http404
from django.utils import timezone
from django.utils.translation import gettext as _

from scoring.errors import NoSuchRound, RoundFault
from scoring.sheet import Entry
from tournaments.access import Actor
from tournaments.models import Action, Adjustment, Round, Seat, Sitting, Table, facts, prepared
from tournaments.refusals import Conflict
from tournaments.selectors.sheet_states import round_facts
from tournaments.selectors.sheets import TableSheet
from tournaments.services import history
from tournaments.services.sheets import (
    check_unlocked,
    kept_ruling,
    next_revision,
    recount,
    with_names,
)
from tournaments.services.writing import changes_event

_Service = TypeVar("_Service", bound=Callable[..., Any])
_ADJUSTED_AT_TABLE = (
    f"sitting_id = %s AND player_id IN (SELECT player_id FROM {Seat._meta.db_table} "
    "WHERE table_id = %s) ORDER BY id"
)


def _changes_event(service: _Service) -> _Service:
    return cast(_Service, changes_event(service, prepared.refresh))


def table_to_save(key: str) -> Table:
    if found := prepared.select(Table, "own.key = %s", key, joined=("event", "sitting")):
        return found[0]
    raise Http404


@_changes_event
def record_round(
    table: Table,
    number: int,
    entry: Entry,
    *,
    base_revision: int,
    epoch: int = 0,
    reason: str = "",
    by: Actor,
) -> TableSheet:
    """Adds or corrects a round. Sending the same again is always safe, and changes nothing."""
    before = _sheet_of(table)
    try:
        deal = before.sheet.deal(number)
        stored = before.rounds[number - 1] if number <= len(before.rounds) else None
        entry = replace(entry, trump=entry.trump or deal.trump)
        if stored and _is_known(entry, stored, base_revision):
            return before
        if table.ended_after is not None and number > table.ended_after:
            raise NoSuchRound(number, table.ended_after)
        check_unlocked(table, reason, by)
        if epoch != table.epoch or base_revision != (stored.revision if stored else 0):
            raise Conflict(
                _("Round %(round)d has been changed from somewhere else.") % {"round": number},
                code="stale_revision",
            )
        ruling = kept_ruling(stored, entry)
        if entry.ruling and by.organises and deal.must_change(entry.bids):
            ruling = reason or ruling
        before.sheet.record(number, replace(entry, ruling=bool(ruling)))
    except RoundFault as fault:
        raise with_names(fault, before) from fault

    was = round_facts(stored) if stored else None
    prepared.save(row := next_revision(table, number, entry, ruling, stored))
    after = replace(before, rounds=[*before.rounds[: number - 1], row, *before.rounds[number:]])
    recount(after, prepared.save)
    if by.role is None:
        table.heard_at = timezone.now()
    saved = facts.Round(round=number, before=was, after=round_facts(row))
    history.add_to_sheet(table, by, Action.ROUND, saved, reason=reason, save=prepared.save)
    return after


def _sheet_of(table: Table) -> TableSheet:
    (table.sitting,) = prepared.select(Sitting, "id = %s", table.sitting_id)
    seats = prepared.select(Seat, "table_id = %s ORDER BY position", table.pk, joined=("player",))
    rounds = prepared.select(Round, "table_id = %s ORDER BY number", table.pk)
    adjustments = prepared.select(Adjustment, _ADJUSTED_AT_TABLE, table.sitting_id, table.pk)
    return TableSheet(table, seats, rounds, adjustments)


def _is_known(entry: Entry, stored: Round, base_revision: int) -> bool:
    """Whether a save says nothing new: it is what is stored, or the bids that led to it."""
    known = stored.entry
    if (entry.bids, entry.trump) != (known.bids, known.trump):
        return False
    return entry.tricks == known.tricks or (
        entry.tricks is None and base_revision < stored.revision
    )
