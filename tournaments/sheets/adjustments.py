"""Points given or taken by the organiser, for a revoke or another offence."""

from django.utils.translation import gettext as _

from scoring.house_rules import MOST_POINTS
from tournaments.common import names
from tournaments.common.exceptions import Refused
from tournaments.core import history
from tournaments.core.access import Actor
from tournaments.core.transactions import changes_event
from tournaments.models import Action, Adjustment, Player, Sitting, Table, facts


@changes_event
def adjust(sitting: Sitting, player: Player, points: int, reason: str, *, by: Actor) -> Adjustment:
    if not 0 < abs(points) <= MOST_POINTS:
        raise Refused(
            _("Give 1 to %(most)d points, with a minus sign to take them away.")
            % {"most": MOST_POINTS},
            attr="points",
        )
    if not (reason := names.tidy(reason)):
        raise Refused(_("An adjustment needs a reason."), code="blank", attr="reason")
    if not sitting.seats.filter(player=player).exists():
        raise Refused(
            _("%(name)s has no seat in sitting %(sitting)d.")
            % {"name": player.label, "sitting": sitting.number},
            attr="player",
        )
    adjustment = Adjustment.objects.create(
        event=sitting.event, sitting=sitting, player=player, points=points, reason=reason
    )
    _record(adjustment, Action.ADJUSTED, by)
    return adjustment


@changes_event
def remove_adjustment(adjustment: Adjustment, *, by: Actor) -> None:
    adjustment.delete()
    _record(adjustment, Action.ADJUSTMENT_REMOVED, by)


def _record(adjustment: Adjustment, action: Action, by: Actor) -> None:
    event, player, reason = adjustment.event, adjustment.player, adjustment.reason
    adjusted = facts.Adjusted(player=player.number, points=adjustment.points)
    table: Table | None = event.tables.filter(
        sitting=adjustment.sitting_id, seats__player=player
    ).first()
    if table:
        history.add_to_sheet(table, by, action, adjusted, reason=reason)
    else:
        history.add(event, by, action, adjusted, reason=reason)
