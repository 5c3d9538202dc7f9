"""Finishing an event, taking it up again, and deleting it."""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.backups.folder import Trigger
from tournaments.backups.local import backed_up_first
from tournaments.common.exceptions import Conflict
from tournaments.core import history
from tournaments.core.access import Actor
from tournaments.core.transactions import changes_event, wipe_free_space
from tournaments.draws.progress import progress
from tournaments.models import Action, Draft, Event
from tournaments.sheets.confirming import confirm_many


@changes_event
def finish(event: Event, *, by: Actor) -> None:
    """Makes the standings the result, and locks every sheet. Undrawn sittings are not played."""
    if event.finished_at:
        return
    state = progress(event)
    if not state.sittings or state.unfinished:
        raise Conflict(
            _("The event can be finished when every game has been played or ended."),
            code="sitting_unfinished",
        )
    confirm_many(event, event.tables.filter(confirmed_at=None), by=by)
    Draft.objects.filter(event=event).delete()
    event.finished_at = timezone.now()
    event.save(update_fields=["finished_at"])
    history.add(event, by, Action.FINISHED)


@changes_event
def resume(event: Event, *, by: Actor) -> None:
    """Undoes `finish`. The sheets stay confirmed."""
    if event.finished_at:
        event.finished_at = event.podium_step = None
        event.save(update_fields=["finished_at", "podium_step"])
        history.add(event, by, Action.RESUMED)


@backed_up_first(Trigger.DELETION)
@changes_event
def delete_event(event: Event) -> None:
    history.delete_with_event(event)
    transaction.on_commit(wipe_free_space)
