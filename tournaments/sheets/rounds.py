"""Saving a round. It is what a hall does all day, so it alone uses the prepared statements."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeVar, cast

from django.http import Http404
from django.utils import timezone
from django.utils.translation import gettext as _

from scoring.errors import NoSuchRound, RoundFault
from scoring.sheet import Entry
from tournaments.common.error_messages import explain
from tournaments.common.exceptions import Conflict, Refused
from tournaments.core import history
from tournaments.core.access import Actor
from tournaments.core.transactions import changes_event
from tournaments.models import Action, Adjustment, Event, Round, Seat, Table, facts, prepared
from tournaments.sheets.confirming import check_unlocked
from tournaments.sheets.recount import recount
from tournaments.sheets.state import round_state
from tournaments.sheets.table_sheet import TableSheet

_Service = TypeVar("_Service", bound=Callable[..., Any])
_ADJUSTED_AT_TABLE = (
    f"sitting_id = %s AND player_id IN (SELECT player_id FROM {Seat._meta.db_table} "
    "WHERE table_id = %s) ORDER BY id"
)


def _read_again(row: Event | Table, *, lock: bool = False) -> None:
    prepared.refresh(row, lock=lock, joined=("sitting",) if isinstance(row, Table) else ())


def _changes_event(service: _Service) -> _Service:
    return cast(_Service, changes_event(service, _read_again))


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

    was = round_state(stored) if stored else None
    prepared.save(row := next_revision(table, number, entry, ruling, stored))
    after = replace(before, rounds=[*before.rounds[: number - 1], row, *before.rounds[number:]])
    recount(after, prepared.save)
    if by.role is None:
        table.heard_at = timezone.now()
    saved = facts.Round(round=number, before=was, after=round_state(row))
    history.add_to_sheet(table, by, Action.ROUND, saved, reason=reason, save=prepared.save)
    return after


def _sheet_of(table: Table) -> TableSheet:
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


def with_names(fault: RoundFault, game: TableSheet) -> Refused:
    """The rules engine knows seats only."""
    return Refused(explain(fault, game.labels), code=fault.code, **vars(fault))


def kept_ruling(stored: Round | None, entry: Entry) -> str:
    """A ruling lasts as long as the bids that it was about."""
    return stored.ruling if stored and stored.entry.bids == entry.bids else ""


def next_revision(
    table: Table, number: int, entry: Entry, ruling: str, stored: Round | None
) -> Round:
    """The row to save for a checked entry: the stored round if there is one."""
    row = stored or Round(table=table, number=number, revision=0)
    row.bids = list(entry.bids)
    row.tricks = None if entry.tricks is None else list(entry.tricks)
    row.trump, row.ruling = str(entry.trump), ruling
    row.revision += 1
    return row
