"""What has happened on the day and still holds."""

from collections.abc import Iterator

from django.db.models import Model
from django.urls import reverse
from django.utils.translation import gettext as _

from tournaments.models import Seat, Undo
from tournaments.views.incidents.scope import Scope


def in_force(scope: Scope) -> list[tuple[str, str]]:
    """What has been done that can be undone: a sentence and an address for each."""
    return [
        (text, reverse("undo_incident", args=[scope.event.slug, kind.value, row.pk]))
        for text, kind, row in _in_force(scope)
    ]


def _in_force(scope: Scope) -> Iterator[tuple[str, Undo.Kind, Model]]:
    event, concerned = scope.event, {player.pk: player for player in scope.players}
    if event.first_place and scope.is_whole_event:
        yield _("First place has been settled."), Undo.Kind.FIRST_PLACE, event
    for adjustment in event.adjustments.select_related("sitting"):
        if player := concerned.get(adjustment.player_id):
            text = _("Sitting %(sitting)d: %(name)s was adjusted by %(points)+d (%(reason)s).")
            facts = vars(adjustment) | {"sitting": adjustment.sitting.number, "name": player}
            yield text % facts, Undo.Kind.ADJUSTMENT, adjustment
    left = Seat.objects.filter(sitting__event=event).exclude(left_after=None)
    for seat in left.select_related("sitting"):
        if player := concerned.get(seat.player_id):
            text = _("Sitting %(sitting)d: %(name)s left after round %(round)d.")
            facts = {"sitting": seat.sitting.number, "name": player, "round": seat.left_after}
            yield text % facts, Undo.Kind.LEAVING, seat
    for table in scope.tables:
        if table.ended_after is not None:
            text = _("The game at table %(number)d was ended after round %(ended_after)d.")
            yield text % vars(table), Undo.Kind.ENDING, table
    for player in scope.players:
        if player.withdrawn:
            yield _("%(name)s has withdrawn.") % {"name": player}, Undo.Kind.WITHDRAWAL, player
        if player.disqualified:
            yield (
                _("%(name)s is disqualified.") % {"name": player},
                Undo.Kind.DISQUALIFICATION,
                player,
            )
