"""Every undo: of a change to the entry list, of an incident, or of a change at the desk."""

from collections.abc import Iterator
from typing import Any

from django.core.exceptions import ObjectDoesNotExist
from django.utils.translation import gettext as _

from tournaments.common.exceptions import Conflict
from tournaments.core.access import Actor
from tournaments.core.transactions import changes_event
from tournaments.draws import reseating
from tournaments.draws.progress import progress
from tournaments.events import finishing, prizes, scheduling
from tournaments.events.chairs import chairs
from tournaments.models import Action, Event, Role, Seat, Undo
from tournaments.models.players import IN_PLAY
from tournaments.players import entry_list_undo, waiting_list, withdrawals
from tournaments.sheets import adjustments, corrections, interruptions

_RETURNS = (Action.RETURNED, Action.REINSTATED, Action.PLAYS_ON)


@changes_event
def undo(event: Event, number: int, *, by: Actor) -> list[str]:
    """Takes back an action that was remembered. It works once."""
    found = event.undos.filter(pk=number).first()
    if found is None or not by.may(Role(found.role)):
        raise _too_late()
    found.delete()
    return take_back(event, Undo.Kind(found.kind), found.data, by=by)


@changes_event
def take_back(event: Event, kind: Undo.Kind, data: Any, *, by: Actor) -> list[str]:
    """Returns a sentence on each thing that could not be restored."""
    revision, last_line = event.revision, event.changes.latest("pk").pk
    left: list[str] = []
    try:
        match kind:
            case Undo.Kind.ENTRY_LIST:
                left = entry_list_undo.take_back(event, data, by=by)
            case Undo.Kind.ENTRY:
                late = event.players.get(pk=data)
                left = entry_list_undo.take_back(event, {"added": [late.pk]}, by=by)
            case Undo.Kind.WITHDRAWAL:
                withdrawals.set_withdrawn(event.players.get(pk=data), False, by=by)
            case Undo.Kind.GOING_HOME:
                withdrawals.set_going_home(event.players.get(pk=data), False, by=by)
            case Undo.Kind.DISQUALIFICATION:
                withdrawals.set_disqualified(event.players.get(pk=data), False, by=by)
            case Undo.Kind.ADJUSTMENT:
                adjustments.remove_adjustment(event.adjustments.get(pk=data), by=by)
            case Undo.Kind.LEAVING | Undo.Kind.LEAVING_FOR_GOOD:
                seat = Seat.objects.get(sitting__event=event, pk=data)
                interruptions.stay_in_game(seat.table, seat.player, by=by)
                if kind == Undo.Kind.LEAVING_FOR_GOOD:
                    withdrawals.set_withdrawn(seat.player, False, by=by)
            case Undo.Kind.ENDING:
                interruptions.resume_game(event.tables.get(pk=data), by=by)
            case Undo.Kind.ENDINGS:
                interruptions.resume_games(event.changes.get(action=Action.TIME_UP, pk=data), by=by)
            case Undo.Kind.RESEATING:
                reseating.undo_reseating(event.changes.get(action=Action.RESEATED, pk=data), by=by)
            case Undo.Kind.FIRST_PLACE:
                # An old page must not undo a later play-off than the one that it showed.
                if data in [line.pk for line in finishing.settlings(event)][:-1]:
                    raise _too_late()
                finishing.share_first_place(event, by=by)
            case Undo.Kind.PROGRAMME:
                scheduling.put_back(event, data, by=by)
            case Undo.Kind.PRIZE:
                prizes.put_back(event, data, by=by)
            case Undo.Kind.SHEET:
                line = event.changes.get(pk=data[0])
                table = event.tables.get(changes=line)
                why = _("Undone")
                if not corrections.put_back(table, line, reason=why, version=data[1], by=by):
                    raise _too_late()
    except ObjectDoesNotExist:
        raise _too_late() from None
    if event.revision == revision and not left:
        raise _too_late()
    return [*left, *_not_restored(event, last_line)]


def _not_restored(event: Event, last_line: int) -> Iterator[str]:
    """Read from the lines that the undo itself has added to the history."""
    lines = list(event.changes.filter(pk__gt=last_line, table=None))
    for line in lines:
        if line.action == Action.RESEATED and not line.facts["restored"]:
            sentence = _("Sitting %(sitting)d has changed meanwhile. Print its marked cards again.")
            yield sentence % line.facts
    returned = {line.facts["player"] for line in lines if line.action in _RETURNS}
    if not returned:
        return
    if (cap := waiting_list.terms_of(event).cap) and event.players.filter(IN_PLAY).count() > cap:
        yield _("Those who came in meanwhile stay, so the event has more than %d players.") % cap
    if (found := chairs(event, progress(event))) is None:
        return
    for player in found.unseated:
        if player.number in returned:
            sentence = _("%(name)s has no seat in sitting %(number)d, which may be under way.")
            yield sentence % {"name": player, "number": found.sitting.number}


def _too_late() -> Conflict:
    return Conflict(_("This has already been undone, or is too old to undo."), code="no_undo")
