"""Bringing an event to its end, and taking it up again."""

from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.access import Actor
from tournaments.models import Action, Draft, Event
from tournaments.refusals import Conflict
from tournaments.selectors.progress import progress
from tournaments.services import history
from tournaments.services.sheets import confirm_together
from tournaments.services.writing import changes_event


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
    confirm_together(event, event.tables.filter(confirmed_at=None), by=by)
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
