"""The ceremony: what the hall screen shows of it, and the buttons that run it."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect

from tournaments.events import hall
from tournaments.models import Event
from tournaments.standings.podium import PODIUM, podium, revealed
from tournaments.views.decorators import MemberRequest, member_action


def scene(event: Event) -> dict[str, Any]:
    """The context of public/ceremony.html, for a finished event whose ceremony has begun."""
    shown = {place.rank: place.players for place in revealed(event)}
    to_come = range(1, min(shown, default=PODIUM + 1))
    return {"scene": "podium", "steps": sorted((dict.fromkeys(to_come, ()) | shown).items())}


def controls(event: Event) -> dict[str, Any]:
    """The context of public/podium_controls.html."""
    places = podium(event) if event.finished_at else ()
    return {
        "shown": revealed(event),
        "next_place": next(iter(places[event.podium_step or 0 :]), None),
    }


@member_action()
def podium_step(request: MemberRequest, event: Event) -> HttpResponse:
    steps = {str(step): step for step in range(PODIUM + 1)}
    hall.show_podium(event, steps.get(request.POST.get("step", "")), by=request.actor)
    return redirect("hall_controls", event.slug)
