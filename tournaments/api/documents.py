"""Score cards, results and the programme as files."""

import time
from collections.abc import Callable
from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import URLPattern, path, reverse
from django.utils import translation
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view, permission_classes
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.permissions import AllowAny
from rest_framework.request import Request

from tournaments.api.requests import event_view, query
from tournaments.common.addresses import site_address
from tournaments.common.arrival import arrived_at
from tournaments.common.lanes import Lane, in_lane
from tournaments.core import access
from tournaments.core.access import Actor
from tournaments.core.cache import Version
from tournaments.core.downloads import CONTENT_TYPES, download
from tournaments.exporting import lists
from tournaments.exporting.calendar_file import calendar_download
from tournaments.exporting.spreadsheets import WRITERS
from tournaments.models import Event
from tournaments.printing.pdf_cache import cards_request, pdf_of, results_request
from tournaments.printing.printed_cards import note_printed
from tournaments.standings.ranking import standings

_View = Callable[..., Any]


class _WhateverIsAccepted(DefaultContentNegotiation):
    """The address says what kind the file is, and errors are always JSON."""

    def select_renderer(self, request: Request, renderers: Any, format_suffix: Any = None) -> Any:
        return renderers[0], renderers[0].media_type


def _whatever_is_accepted(view: _View) -> _View:
    vars(view)["content_negotiation_class"] = _WhateverIsAccepted
    return view


def _answers_with(kind: str, operation: str) -> Callable[[_View], _View]:
    media_type = CONTENT_TYPES[kind].partition(";")[0]
    return extend_schema(operation_id=operation, responses={(200, media_type): OpenApiTypes.BINARY})


def _asked_at(request: Request) -> float:
    """The request's arrival as a time of day, which is what the cache of PDFs goes by."""
    return time.time() - (time.perf_counter() - arrived_at(request))


class CardsQuerySerializer(serializers.Serializer[Any]):
    large = serializers.BooleanField(default=False, help_text="Large print, on more pages.")


@extend_schema(parameters=[CardsQuerySerializer])
@_answers_with("pdf", "score_cards_pdf")
@event_view(["GET"])
@_whatever_is_accepted
def score_cards(request: Request, event: Event, by: Actor, sitting: int) -> HttpResponse:
    """One A4 page a table."""
    tables = get_object_or_404(event.sittings, number=sitting).tables.all()
    site, large = site_address(request), query(CardsQuerySerializer, request)["large"]
    pdf = pdf_of(cards_request(event, tables, site, _asked_at(request), large))
    note_printed(event, tables, site, seen=Version.of(event), by=by)
    return download(event, f"score-cards-{sitting}", "pdf", pdf)


@in_lane(Lane.CROWD)
@_answers_with("ics", "programme_ics")
@api_view(["GET"])
@permission_classes([AllowAny])
@_whatever_is_accepted
def calendar(request: Request, slug: str) -> HttpResponse:
    """The programme as an iCalendar file, or without one the event's days."""
    event = get_object_or_404(Event, slug=slug)
    return calendar_download(event, site_address(request) + reverse("public", args=[slug]))


def _results_as(kind: str) -> URLPattern:
    @_answers_with(kind, f"results_{kind}")
    @api_view(["GET"])
    @permission_classes([AllowAny])
    @_whatever_is_accepted
    def results(request: Request, slug: str) -> HttpResponse:
        """Everyone, in the order of the final result."""
        event = get_object_or_404(Event, slug=slug)
        scores = access.scores_for(request.user, event)
        # Hidden standings are refused here, in the reader's language and not the event's.
        standings(event, scores)
        if kind == "pdf":
            content = pdf_of(results_request(event, scores, _asked_at(request)))
        else:
            with translation.override(event.language):
                content = WRITERS[kind](lists.results(event, scores))
        return download(event, "results", kind, content)

    return path(f"events/<slug:slug>/results.{kind}", results, name=f"results_{kind}")


urlpatterns = [
    path(
        "events/<slug:slug>/sittings/<int:sitting>/score-cards.pdf", score_cards, name="score_cards"
    ),
    path("events/<slug:slug>/programme.ics", calendar, name="calendar"),
    *map(_results_as, ("pdf", "csv", "xlsx")),
]
