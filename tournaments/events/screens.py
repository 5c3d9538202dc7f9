"""Steering the hall's screens, and holding the result back from them."""

from django.utils.translation import gettext as _

from tournaments.common import limits
from tournaments.common.exceptions import Conflict, Refused
from tournaments.core import history
from tournaments.core.access import Actor
from tournaments.core.transactions import changes_event
from tournaments.draws.progress import progress
from tournaments.models import Action, Event, Screen, facts

NUMBERS = range(1, limits.SCREENS + 1)
MAIN = 1


def screens_of(event: Event) -> list[Screen]:
    """All of them, in order, whether or not they have been steered."""
    steered = {screen.number: screen for screen in event.screens.all()}
    return [steered.get(number) or Screen(event=event, number=number) for number in NUMBERS]


@changes_event
def steer(event: Event, number: int, view: str, table: int | None = None, *, by: Actor) -> Screen:
    """Holds the screen on a view until it is steered again. `table` counts for that view only."""
    if view == Screen.View.TABLE:
        _check_table(event, table)
    else:
        table = None
    screen = screens_of(event)[number - 1]
    if (screen.view, screen.table) != (view, table):
        screen.view, screen.table = view, table
        screen.save()
        tell_screens(event)
        steered = facts.Steered(screen=number, view=view, table=table)
        history.add(event, by, Action.STEERED, steered, private=True)
    return screen


@changes_event
def hold_result(event: Event, held: bool, *, by: Actor) -> None:
    """Lets a finished event's result out on the screens, or makes it wait for the ceremony."""
    if not event.finished_at:
        raise Conflict(
            _("There is no result until the event is finished."), code="event_unfinished"
        )
    if held != event.result_held:
        event.result_held = held
        event.save(update_fields=["result_held"])
        history.add(event, by, Action.RESULT_HELD if held else Action.RESULT_LET_OUT)


def follow_ceremony(event: Event, *, complete: bool, by: Actor) -> None:
    """Each step of the ceremony takes the main screen, and the last one lets the result out."""
    steer(event, MAIN, Screen.View.AUTOMATIC, by=by)
    # A series' night may have been finished without being held.
    if complete or (event.series_id and event.podium_step is None):
        hold_result(event, not complete, by=by)


def _check_table(event: Event, table: int | None) -> None:
    if not (sitting := progress(event).current):
        raise Conflict(_("There are no tables until a draw is published."), code="no_sitting")
    last = sitting.tables.count()
    if table is None or table > last:
        sentence = _("Give a table of sitting %(sitting)d, from 1 to %(last)d.")
        raise Refused(sentence % {"sitting": sitting.number, "last": last}, attr="table")


def tell_screens(event: Event) -> None:
    """Makes the screens fetch for a change that is private to the phones."""
    event.steerings += 1
    event.save(update_fields=["steerings"])
