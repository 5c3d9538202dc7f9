"""The site's front page."""

from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from tournaments.core import access
from tournaments.core.access import VisibleScores
from tournaments.models import Event
from tournaments.standings.podium import podium


@require_safe
def front(request: HttpRequest) -> HttpResponse:
    listed = Event.objects.filter(listed=True)
    coming = listed.filter(finished_at=None).order_by(F("date").asc(nulls_last=True), "pk")
    past = [
        (event, podium(event)[-1:] if access.public_scores(event) is not VisibleScores.NONE else ())
        for event in listed.exclude(finished_at=None).order_by("-finished_at")
    ]
    return render(request, "public/front.html", {"coming": coming, "past": past})
