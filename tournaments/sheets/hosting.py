"""What a table does besides entering rounds."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import timedelta

from django.db import OperationalError
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.common.exceptions import Conflict, Refused
from tournaments.core import history
from tournaments.core.access import Actor
from tournaments.core.transactions import changes_event, write_transaction
from tournaments.models import Action, Table, facts
from tournaments.sheets import confirming
from tournaments.sheets.disagreements import check_agreed
from tournaments.sheets.replace_sheet import stale_sheet
from tournaments.sheets.table_sheet import sheet_of

_HEARD_LATELY = timedelta(seconds=30)


@changes_event
def name_first_dealer(table: Table, seat: int, *, epoch: int = 0, by: Actor) -> None:
    if seat == table.first_dealer:
        return
    if epoch != table.epoch:
        raise stale_sheet()
    if table.has_begun:
        raise Conflict(
            _("The game has begun, so the first dealer can no longer be changed."),
            code="table_started",
        )
    if not 1 <= seat <= table.seats.count():
        raise Refused(
            _("This table has no seat %(seat)d.") % {"seat": seat}, code="out_of_range", attr="seat"
        )
    before, table.first_dealer = table.first_dealer, seat
    history.add_to_sheet(
        table, by, Action.FIRST_DEALER, facts.FirstDealer(before=before, after=seat)
    )


@changes_event
def confirm_totals(table: Table, totals: Sequence[int], *, by: Actor) -> None:
    """Confirms the sheet only if it still has the totals that the players agreed to."""
    check_agreed(game := sheet_of(table))
    if table.finished and not table.confirmed and game.totals != list(totals):
        raise stale_sheet()
    confirming.confirm(table, by=by)


@changes_event
def call_organiser(table: Table, *, by: Actor) -> None:
    """Calling again keeps the table's place in the queue."""
    if table.calling_since is None:
        table.calling_since = timezone.now()
        history.add_to_sheet(table, by, Action.CALLED)


@changes_event
def end_call(table: Table, *, by: Actor) -> None:
    if table.calling_since is not None:
        table.calling_since = None
        history.add_to_sheet(table, by, Action.CALL_ENDED)


def note_contact(table: Table) -> None:
    """The table's phone was heard from. That is no change to the event, so nobody is told."""
    now = timezone.now()
    if table.heard_at is None or now - table.heard_at > _HEARD_LATELY:
        # A sheet can still be read when the disk is full.
        with suppress(OperationalError), write_transaction():
            Table.objects.filter(pk=table.pk).update(heard_at=now)
