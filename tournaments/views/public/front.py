"""The site's list of events."""

from django.core.paginator import Paginator
from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from tournaments.common.lanes import Lane, in_lane
from tournaments.core import access
from tournaments.core.access import VisibleScores
from tournaments.core.cache import Cache, Version
from tournaments.models import Event
from tournaments.standings.podium import in_first_place
from tournaments.standings.ranking import standings

_PAST_EVENTS_A_PAGE = 20
# Two pages of past events are more than the standings' own cache holds.
_past_winners = Cache[str](512)


@in_lane(Lane.CROWD)
@require_safe
def front(request: HttpRequest) -> HttpResponse:
    listed = Event.objects.filter(listed=True)
    coming = listed.filter(finished_at=None).order_by(F("date").asc(nulls_last=True), "pk")
    finished = listed.filter(finished_at__isnull=False).order_by("-finished_at", "-pk")
    page = Paginator(finished, _PAST_EVENTS_A_PAGE).get_page(request.GET.get("page"))
    past = [(event, _winners(event)) for event in page]
    return render(request, "public/front.html", {"coming": coming, "past": past, "page": page})


def _winners(event: Event) -> str:
    if (scores := access.public_scores(event)) is VisibleScores.NONE:
        return ""

    def listed() -> str:
        return ", ".join(player.label for player in in_first_place(standings(event, scores)))

    return _past_winners.get(Version.of(event), None, listed).value
