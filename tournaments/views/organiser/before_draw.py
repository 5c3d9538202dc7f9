"""What the control page and the draft both ask of the organiser."""

from collections.abc import Sequence
from typing import Any

from tournaments.draws import next_draw
from tournaments.draws.progress import Progress
from tournaments.models import Draft, Event, Stage
from tournaments.models.players import IN_PLAY
from tournaments.views.organiser.descriptions import tables_in_words


def questions_before_draw(event: Event, state: Progress) -> dict[str, Any]:
    """What the organiser must answer first: who is to play, or who wins a tie at the cut."""
    if turnouts := next_draw.turnouts(event, state):
        absent = event.players.filter(IN_PLAY, checked_in=False).order_by("number")
        return {
            "turnouts": [(turnout, tables_in_words(turnout.sizes)) for turnout in turnouts],
            "absent": [player.label for player in absent],
        }
    cut = next_draw.cut_into(event, state.next_stage, state) if state.next_stage else None
    if cut is None:
        return {}
    waiting = Draft.objects.filter(event=event, number=state.next_number).first()
    return {
        "places": cut.places,
        "tied": event.players.filter(number__in=cut.tied).order_by("number"),
        "settled": waiting and next_draw.settles(waiting.tie, cut),
    }


def favours_small_tables(
    event: Event, state: Progress, stage: Stage, sizes: Sequence[int]
) -> Stage | None:
    """The stage, when it ranks mixed tables by points and that can still be changed."""
    can_change = not event.finished_at and not state.is_closed(stage)
    return stage if can_change and stage.measures[0] == "points" and len(set(sizes)) > 1 else None
