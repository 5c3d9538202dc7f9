"""Keeping a sheet: entering rounds and confirming it."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from scoring.errors import NoSuchRound, RoundFault
from scoring.sheet import Entry
from tournaments.access import Actor
from tournaments.models import Event, Round, Table, prepared
from tournaments.refusals import Conflict, Refused
from tournaments.selectors import totals
from tournaments.selectors.sheet_states import round_facts
from tournaments.selectors.sheets import TableSheet, sheet_of
from tournaments.sentences import explain
from tournaments.services import history
from tournaments.services.writing import changes_event


@changes_event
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
    before = sheet_of(table)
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

    was = round_facts(stored)
    row = store_round(table, number, entry, ruling, stored)
    after = replace(before, rounds=[*before.rounds[: number - 1], row, *before.rounds[number:]])
    recount(after)
    if by.role is None:
        table.heard_at = timezone.now()
    history.add_to_sheet(
        table, by, "round", reason=reason, round=number, before=was, after=round_facts(row)
    )
    return after


@changes_event
def confirm(table: Table, *, by: Actor) -> None:
    """Locks a finished sheet."""
    if table.confirmed:
        return
    if not table.finished:
        raise unfinished()
    table.confirmed_at = timezone.now()
    history.add_to_sheet(table, by, "confirmed")


@changes_event
def confirm_together(event: Event, finished: Iterable[Table], *, by: Actor) -> None:
    """Locks many finished sheets in a few queries."""
    facts: dict[Table, dict[str, Any]] = {table: {} for table in finished}
    for table in facts:
        table.confirmed_at = timezone.now()
    history.add_to_sheets(event, facts, by, "confirmed", fields=["confirmed_at"])


def unfinished() -> Conflict:
    sentence = _("The sheet cannot be confirmed until every round has its tricks.")
    return Conflict(sentence, code="sheet_unfinished")


def with_names(fault: RoundFault, game: TableSheet) -> Refused:
    """The rules engine knows seats only."""
    return Refused(explain(fault, game.labels), code=fault.code, **vars(fault))


def check_unlocked(table: Table, reason: str, by: Actor) -> None:
    if table.confirmed and not (reason and by.organises):
        raise Conflict(
            _("The sheet is confirmed. Only the organiser can change it, with a reason."),
            code="sheet_confirmed",
        )


def kept_ruling(stored: Round | None, entry: Entry) -> str:
    """A ruling lasts as long as the bids that it was about."""
    return stored.ruling if stored and stored.entry.bids == entry.bids else ""


def store_round(
    table: Table, number: int, entry: Entry, ruling: str, stored: Round | None
) -> Round:
    """Writes a checked entry, over the stored round if there is one."""
    row = stored or Round(table=table, number=number, revision=0)
    row.bids = list(entry.bids)
    row.tricks = None if entry.tricks is None else list(entry.tricks)
    row.trump, row.ruling = str(entry.trump), ruling
    row.revision += 1
    prepared.save(row)
    return row


def recount(game: TableSheet) -> None:
    """Brings the stored totals in line with the rounds. The history line then saves the table."""
    for seat in totals.count(game.table, game.seats, game.sheet):
        prepared.save(seat, "points", "made", "kept_points")
    if not game.table.finished and game.table.event.finished_at:
        raise Conflict(
            _("The event is finished. Take it up again before making a game unfinished."),
            code="event_finished",
        )


def _is_known(entry: Entry, stored: Round, base_revision: int) -> bool:
    """Whether a save says nothing new: it is what is stored, or the bids that led to it."""
    known = stored.entry
    if (entry.bids, entry.trump) != (known.bids, known.trump):
        return False
    return entry.tricks == known.tricks or (
        entry.tricks is None and base_revision < stored.revision
    )
