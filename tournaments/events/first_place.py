"""Settling a shared first place."""

from django.utils.translation import gettext as _

from tournaments.common.exceptions import Conflict, Refused
from tournaments.common.lots import by_lot, new_seed
from tournaments.core import history
from tournaments.core.access import Actor
from tournaments.core.transactions import changes_event
from tournaments.events.attention import shared_first_place
from tournaments.models import Action, Event
from tournaments.models.values import FirstPlace


@changes_event
def settle(event: Event, winner: int | None, *, by: Actor) -> int:
    """Records the winner of a play-off, or with None draws one by lot. Returns the winner.

    It holds for as long as the same players share first place.
    """
    among = [player.number for player in shared_first_place(event)]
    if not among:
        raise Conflict(_("There is no shared first place to settle."), code="no_tie")
    if winner is None:
        seed = new_seed()
        winner = by_lot(among, seed)[0]
        event.first_place = FirstPlace(winner=winner, among=among, how="lot", seed=seed)
    elif winner in among:
        event.first_place = FirstPlace(winner=winner, among=among, how="play_off")
    else:
        raise Refused(_("The winner must be one of those who share first place."), attr="winner")
    event.save(update_fields=["first_place"])
    history.add(event, by, Action.FIRST_PLACE_SETTLED, event.first_place)
    return winner


@changes_event
def share_again(event: Event, *, by: Actor) -> None:
    if event.first_place:
        event.first_place = None
        event.save(update_fields=["first_place"])
        history.add(event, by, Action.FIRST_PLACE_SHARED)
