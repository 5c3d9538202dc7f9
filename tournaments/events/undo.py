"""Every undo: of a change to the entry list, of an incident, or of a change at the desk."""

from typing import Any

from django.core.exceptions import ObjectDoesNotExist
from django.utils.translation import gettext as _

from tournaments.common.exceptions import Conflict
from tournaments.core.access import Actor
from tournaments.core.transactions import changes_event
from tournaments.draws import reseating
from tournaments.events import finishing
from tournaments.models import Action, Event, Role, Seat, Undo
from tournaments.players import entry_list_undo, withdrawals
from tournaments.sheets import adjustments, corrections, interruptions


@changes_event
def undo(event: Event, number: int, *, by: Actor) -> None:
    """Takes back an action that was remembered. It works once."""
    found = event.undos.filter(pk=number).first()
    if found is None or not by.may(Role(found.role)):
        raise _too_late()
    found.delete()
    take_back(event, Undo.Kind(found.kind), found.data, by=by)


@changes_event
def take_back(event: Event, kind: Undo.Kind, data: Any, *, by: Actor) -> None:
    try:
        match kind:
            case Undo.Kind.ENTRY_LIST:
                entry_list_undo.take_back(event, data, by=by)
            case Undo.Kind.ENTRY:
                entry_list_undo.take_back(event, {"added": [event.players.get(pk=data).pk]}, by=by)
            case Undo.Kind.WITHDRAWAL:
                withdrawals.set_withdrawn(event.players.get(pk=data), False, by=by)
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
                finishing.share_first_place(event, by=by)
            case Undo.Kind.SHEET:
                line = event.changes.get(pk=data[0])
                table = event.tables.get(changes=line)
                why = _("Undone")
                if not corrections.put_back(table, line, reason=why, version=data[1], by=by):
                    raise _too_late()
    except ObjectDoesNotExist:
        raise _too_late() from None


def _too_late() -> Conflict:
    return Conflict(_("This has already been undone, or is too old to undo."), code="no_undo")
