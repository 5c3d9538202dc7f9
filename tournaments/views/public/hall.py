"""The hall's screens: the frame around whatever scene is shown."""

from collections.abc import Sequence
from functools import lru_cache

from django.http import Http404
from django.urls import reverse
from django.utils import timezone

from tournaments.common.addresses import qr_image, site_address
from tournaments.common.lanes import Lane, in_lane
from tournaments.core import access
from tournaments.draws.progress import Progress, progress
from tournaments.events import screens
from tournaments.events.programme import Item, Programme, by_day, programme_of
from tournaments.models.tables import BEGUN
from tournaments.views.forms import number_in
from tournaments.views.public.hall_scenes import Scene, Scenes
from tournaments.views.public.page_cache import Page, PageRequest, public_page

_ITEMS_TO_COME = 3
# Making a code takes longer than most scenes.
_qr_image = lru_cache(maxsize=32)(qr_image)


@in_lane(Lane.OTHER)
@public_page
def screen(visit: PageRequest) -> Page:
    event, state, query = visit.event, progress(visit.event), visit.request.GET
    number = number_in(query.get("screen", str(screens.MAIN)))
    if number is None or number not in screens.NUMBERS:
        raise Http404
    # The projector is often on the organiser's own laptop, so being signed in shows no more.
    scores, programme = access.public_scores(event), programme_of(event)
    scenes = Scenes(event, state, scores, programme, seen=number_in(query.get("seen", "")))
    scene = scenes.for_screen(screens.screens_of(event)[number - 1])
    route = "sign_up" if scene["scene"] == "sign-up" else "public"
    address = site_address(visit.request) + reverse(route, args=[event.slug])
    to_come = [] if event.finished_at else _to_come(programme, state, scene)
    return "public/hall.html", scene | {
        "state": state,
        "scores": scores.value,
        "privileged": False,
        "to_come": by_day(to_come),
        "holds_until": to_come[0].ends_at if to_come and not to_come[0].sitting else None,
        "address": address.partition("://")[2].rstrip("/").rsplit("/", 1),
        "qr": _qr_image(address),
    }


def _to_come(programme: Programme, state: Progress, scene: Scene) -> Sequence[Item]:
    """What follows the latest sitting. Until people have sat down to it, that one is to come."""
    sitting = state.current
    if sitting is None or (item := programme.reached_by(sitting.number)) is None:
        return []
    begun, items, now = sitting.tables.filter(BEGUN).exists(), programme.items, timezone.now()
    included = (scene.get("finding_seats") or not begun) and programme.item_for(sitting.number)
    first = items.index(item) + (not included)
    if included and not begun and not (sitting.starts_at and sitting.starts_at <= now):
        # A sitting is often published before the break that precedes it.
        while first and not items[first - 1].sitting and items[first - 1].ends_at > now:
            first -= 1
    return items[first:][:_ITEMS_TO_COME]
