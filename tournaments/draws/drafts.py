"""What the organiser does with a draft. Each step names the draft that was seen, by its stamp."""

from typing import Any

from django.utils.translation import gettext as _

from tournaments.common.exceptions import Conflict, Refused
from tournaments.core.access import Actor
from tournaments.core.transactions import changes_event
from tournaments.draws import drawing, parts, publishing
from tournaments.draws.searching import searches_unlocked
from tournaments.models import Draft, Event, Sitting
from tournaments.models.events import new_stamp


@searches_unlocked
@changes_event
def open_draft(event: Event, /, number: int, *, by: Actor, **choices: Any) -> Draft:
    """Draws sitting `number`, unless a sound draft of it is waiting and nothing new is asked for.

    So a second click, or a second organiser, gets the draft that the first one got.
    """
    waiting = Draft.objects.filter(event=event, number=number).first()
    if waiting and not choices and not drawing.is_outdated(waiting):
        return waiting
    return drawing.make_draft(event, number=number, force=True, by=by, **choices)


@changes_event
def swap_players(event: Event, stamp: str, players: list[int]) -> None:
    draft = _seen(event, stamp)
    seated = {number for table in draft.tables for number in table}
    if len(players) != 2 or len(seated.intersection(players)) != 2:
        raise Refused(_("Choose two different players to swap."))
    if not any(set(group) >= set(players) for group in parts.field_of(draft.basis).values()):
        raise Refused(_("The two are in different groups, and each group sits by itself."))
    swapped = dict(zip(players, reversed(players), strict=True))
    draft.tables = [[swapped.get(number, number) for number in table] for table in draft.tables]
    draft.by_hand, draft.stamp = True, new_stamp()
    draft.save()


@searches_unlocked
@changes_event
def publish_draft(
    event: Event, stamp: str, *, whole_stage: bool = False, by: Actor
) -> list[Sitting]:
    """Publishes the draft, and on request the rest of its spread stage."""
    draft = _seen(event, stamp)
    if drawing.is_outdated(draft):
        raise Conflict(
            _("The players or the results have changed since this draw was made. Draw again."),
            code="draft_outdated",
        )
    stage = draft.stage
    sittings = [publishing.publish(draft, by=by)]
    if whole_stage and stage.sittings.count() < stage.sitting_count:
        sittings += drawing.draw_stage(stage, by=by)
    return sittings


def _seen(event: Event, stamp: str) -> Draft:
    draft = Draft.objects.filter(event=event).first()
    if draft is None or draft.stamp != stamp:
        raise Conflict(
            _("This draw has already been published or replaced."), code="draft_replaced"
        )
    return draft
