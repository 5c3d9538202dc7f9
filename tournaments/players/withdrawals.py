"""Players who leave the event, and who come back."""

from django.db.models import Max
from django.utils.translation import gettext as _

from tournaments.common.exceptions import Conflict
from tournaments.core import history
from tournaments.core.access import Actor
from tournaments.core.transactions import changes_event
from tournaments.draws import reseating
from tournaments.draws.progress import progress
from tournaments.models import Action, Player, facts
from tournaments.models.tables import BEGUN
from tournaments.players import waiting_list


@changes_event
def set_withdrawn(player: Player, withdrawn: bool, *, by: Actor) -> None:
    if player.withdrawn != withdrawn:
        player.withdrawn = withdrawn
        player.save(update_fields=["withdrawn"])
        history.add(
            player.event,
            by,
            Action.WITHDREW if withdrawn else Action.RETURNED,
            facts.OfPlayer(player=player.number),
        )
        reseating.reseat_ahead(player.event, by=by)
        waiting_list.move_up(player.event, by=by)


@changes_event
def set_going_home(player: Player, goes_home: bool, *, by: Actor) -> None:
    """The player plays out their stage, passes no further cut, and is not marked for it."""
    if player.goes_home == goes_home:
        return
    event, played = player.event, None
    if goes_home:
        begun = event.tables.filter(BEGUN, seats__player=player)
        played = begun.aggregate(last=Max("sitting__stage__number", default=1))["last"]
        if not event.stages.filter(number__gt=played, cut__isnull=False).exists():
            sentence = _("%(name)s has no further stage to go home from. Withdraw the player.")
            raise Conflict(sentence % {"name": player.label}, code="already_played")
    player.home_after = played
    player.save(update_fields=["home_after"])
    action = Action.GOES_HOME if goes_home else Action.PLAYS_ON
    history.add(event, by, action, facts.OfPlayer(player=player.number))
    reseating.reseat_ahead(event, by=by)


@changes_event
def set_disqualified(player: Player, disqualified: bool, *, reason: str = "", by: Actor) -> None:
    if player.disqualified == disqualified:
        return
    player.disqualified_in = _stage_reached(player) if disqualified else None
    player.save(update_fields=["disqualified_in"])
    action = Action.DISQUALIFIED if disqualified else Action.REINSTATED
    history.add(player.event, by, action, facts.OfPlayer(player=player.number), reason=reason)
    reseating.reseat_ahead(player.event, by=by)


def _stage_reached(player: Player) -> int:
    seated = set(player.seats.values_list("sitting", flat=True))
    return max(
        (s.stage.number for s in progress(player.event).sittings if s.pk in seated), default=1
    )
