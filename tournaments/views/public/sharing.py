"""The top of a finished event's result, and what a link to the event shows in a preview."""

from typing import Any
from zlib import crc32

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.cache import get_conditional_response
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from tournaments.common.addresses import site_address
from tournaments.common.formatting import some_names
from tournaments.common.lanes import Lane, in_lane
from tournaments.core import access
from tournaments.events.letterhead import date_and_venue
from tournaments.models import Event
from tournaments.printing import share_picture
from tournaments.standings.clubs import has_club_table
from tournaments.standings.podium import in_first_place, is_result_out, podium
from tournaments.standings.prizes import prize_list
from tournaments.standings.ranking import Standings, standings
from tournaments.views.public.page_cache import PageRequest


def beside_the_standings(event: Event, found: Standings, *, whole: bool) -> dict[str, Any]:
    """The winners head the `whole` result, and not one narrowed to a stage, club or class."""
    return {
        "champions": podium(found).places if event.finished_at and whole else (),
        "has_prizes": bool(prize_list(event)),
        "has_clubs": has_club_table(event),
        "shares_winners": is_result_out(event),
    }


def link_preview(visit: PageRequest) -> dict[str, Any]:
    """The context of public/link_preview.html. It holds only what anyone may see."""
    event, description = visit.event, date_and_venue(visit.event)
    # Previews keep a picture by its address, so that changes whenever the picture may.
    version = event.structure_revision
    if is_result_out(event):
        version = event.revision
        if first := in_first_place(standings(event, access.public_scores(event))):
            won = _("Won by %(names)s") % {"names": some_names([one.label for one in first])}
            description = " · ".join(filter(None, [won, description]))
    address = site_address(visit.request) + reverse("share_picture", args=[event.slug])
    image = f"{address}?v={version}"
    return {"description": description or "Bondebridge", "image": image, "size": share_picture.SIZE}


@in_lane(Lane.CROWD)
@require_safe
def picture(request: HttpRequest, slug: str) -> HttpResponse:
    """The same for everyone, since whoever fetches it is about to pass it on."""
    png = share_picture.png_of(get_object_or_404(Event, slug=slug))
    headers = {
        "ETag": (etag := f'"{crc32(png):x}"'),
        # The organiser may hide the standings again.
        "Cache-Control": "no-cache",
        "Content-Disposition": content_disposition_header(False, f"{slug}.png"),
    }
    reply = HttpResponse(png, "image/png", headers=headers)
    return get_conditional_response(request, etag, response=reply) or reply
