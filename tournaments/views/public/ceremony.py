"""The ceremony: what the hall screen shows of it, and the buttons that run it."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect

from tournaments.events import hall
from tournaments.models import Event
from tournaments.standings.ceremony import ceremony, step_at
from tournaments.standings.podium import PODIUM
from tournaments.standings.prizes import Place, prize_list
from tournaments.views.decorators import MemberRequest, member_action
from tournaments.views.forms import number_in

# Of the places below the podium, the screen has room for the last few that were revealed.
_RUNNERS_UP = 7


def scene(event: Event) -> dict[str, Any]:
    """The context of public/ceremony.html, for a finished event whose ceremony has begun."""
    step = step_at(ceremony(event), event.podium_step or 0)
    shown, prize = step.shown[::-1], step.award.prize
    # From the prize's terms and what is shown, so that the empty steps give no tie away.
    to_come = range(1, min([prize.places + 1, PODIUM + 1, *(place.rank for place in shown)]))
    below = [winner for place in shown if place.rank > PODIUM for winner in place.winners]
    return {
        "scene": "podium",
        "prize": prize,
        "places": [Place(rank, ()) for rank in to_come] + [p for p in shown if p.rank <= PODIUM],
        "runners_up": below[:_RUNNERS_UP],
        "winner_shown": bool(shown) and shown[0].rank == 1,
    }


def controls(event: Event) -> dict[str, Any]:
    """The context of public/podium_controls.html."""
    context: dict[str, Any] = {"has_prizes": bool(prize_list(event))}
    if not event.finished_at or event.podium_step is None:
        return context
    steps = ceremony(event)
    step = step_at(steps, event.podium_step)
    index = [one.number for one in steps].index(step.number)
    return context | {
        "step": step,
        "step_before": steps[index - 1] if index else None,
        "next_step": next(iter(steps[index + 1 :]), None),
        "prize_number": sum(not one.revealed for one in steps[: index + 1]),
        "prize_count": sum(not one.revealed for one in steps),
    }


@member_action()
def podium_step(request: MemberRequest, event: Event) -> HttpResponse:
    hall.show_podium(event, number_in(request.POST.get("step", "")), by=request.actor)
    return redirect("hall_controls", event.slug)
