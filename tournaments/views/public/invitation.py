"""The event's front before the first draw, and its programme after it."""

from typing import Any

from tournaments.draws.progress import progress
from tournaments.events.logos import logo_address, logo_of
from tournaments.models import Event
from tournaments.players.waiting_list import places_left, waiting
from tournaments.views.public import tables
from tournaments.views.public.page_cache import Page, PageRequest, public_page


def front_of(event: Event) -> dict[str, Any]:
    """Those who wait are only counted, and those who have withdrawn are left out."""
    logo = logo_of(event)
    return {
        "logo": logo and logo_address(event, logo),
        "players": [player for player in tables.players_by_name(event) if not player.out],
        "waiting": waiting(event).count(),
        "places": places_left(event),
    }


@public_page
def programme(visit: PageRequest) -> Page:
    state = progress(visit.event)
    current = state.unfinished[0].number if state.unfinished else None
    return "public/programme.html", {"state": state, "current": current}
