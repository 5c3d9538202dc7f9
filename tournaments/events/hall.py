"""What the organiser puts on the hall screen."""

from django.utils.translation import gettext as _

from tournaments.common import names
from tournaments.common.exceptions import Conflict
from tournaments.core import history
from tournaments.core.access import Actor
from tournaments.core.transactions import changes_event
from tournaments.events.screens import follow_ceremony, tell_screens
from tournaments.models import Action, Event, facts
from tournaments.standings.ceremony import ceremony, step_at


@changes_event
def announce(event: Event, text: str, *, by: Actor) -> None:
    """An empty text takes the announcement down."""
    text = names.tidy(text)
    if text != event.announcement:
        event.announcement = text
        event.save(update_fields=["announcement"])
        # The text may name a player, which the history never does.
        history.add(event, by, Action.ANNOUNCED)


@changes_event
def show_podium(event: Event, step: int | None, *, by: Actor) -> None:
    """Shows the ceremony at the step with this number, or with None takes it down.

    The step is given and not counted, so that a double click reveals one place.
    """
    if step is not None:
        if not event.finished_at:
            raise Conflict(_("Finish the event before the ceremony."), code="event_unfinished")
        steps = ceremony(event)
        step = step_at(steps, step).number
        follow_ceremony(event, complete=step == steps[-1].number, by=by)
    if step != event.podium_step:
        # A season's table holds the night back while its ceremony is on. The steps move no phone.
        goes_on = None not in (step, event.podium_step)
        event.podium_step = step
        event.save(update_fields=["podium_step"])
        tell_screens(event)
        history.add(event, by, Action.PODIUM, facts.Podium(step=step), private=goes_on)
