"""Confirming a finished sheet, which locks it."""

from collections.abc import Iterable

from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.common.exceptions import Conflict
from tournaments.core import history
from tournaments.core.access import Actor
from tournaments.core.transactions import changes_event
from tournaments.models import Action, Event, Table
from tournaments.sheets.disagreements import check_agreed
from tournaments.sheets.table_sheet import sheet_of


@changes_event
def confirm(table: Table, *, by: Actor) -> None:
    """Locks a finished sheet, unless its rounds and its signed totals differ."""
    if table.confirmed:
        return
    if not table.finished:
        raise unfinished()
    check_agreed(sheet_of(table))
    table.confirmed_at = timezone.now()
    history.add_to_sheet(table, by, Action.CONFIRMED)


@changes_event
def confirm_many(event: Event, finished: Iterable[Table], *, by: Actor) -> None:
    """Locks many finished sheets in a few queries."""
    tables = list(finished)
    for table in tables:
        table.confirmed_at = timezone.now()
    history.add_to_sheets(
        event, by, Action.CONFIRMED, {t: {} for t in tables}, fields=["confirmed_at"]
    )


def unfinished() -> Conflict:
    sentence = _("The sheet cannot be confirmed until every round has its tricks.")
    return Conflict(sentence, code="sheet_unfinished")


def check_unlocked(table: Table, reason: str, by: Actor) -> None:
    if table.confirmed and not (reason and by.organises):
        raise Conflict(
            _("The sheet is confirmed. Only the organiser can change it, with a reason."),
            code="sheet_confirmed",
        )
