"""What every change to a sheet shares, and confirming it."""

from collections.abc import Iterable

from django.db.models import Model
from django.utils import timezone
from django.utils.translation import gettext as _

from scoring.errors import RoundFault
from scoring.sheet import Entry
from tournaments.access import Actor
from tournaments.models import Action, Event, Round, Table
from tournaments.refusals import Conflict, Refused
from tournaments.selectors import totals
from tournaments.selectors.sheets import TableSheet
from tournaments.sentences import explain
from tournaments.services import history
from tournaments.services.writing import changes_event


@changes_event
def confirm(table: Table, *, by: Actor) -> None:
    """Locks a finished sheet."""
    if table.confirmed:
        return
    if not table.finished:
        raise unfinished()
    table.confirmed_at = timezone.now()
    history.add_to_sheet(table, by, Action.CONFIRMED)


@changes_event
def confirm_together(event: Event, finished: Iterable[Table], *, by: Actor) -> None:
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


def recount(game: TableSheet, save: history.Save = Model.save) -> None:
    """Brings the stored totals in line with the rounds. The history line then saves the table."""
    for seat in totals.count(game.table, game.seats, game.sheet):
        save(seat, update_fields=("points", "made", "kept_points"))
    if not game.table.finished and game.table.event.finished_at:
        raise Conflict(
            _("The event is finished. Take it up again before making a game unfinished."),
            code="event_finished",
        )
