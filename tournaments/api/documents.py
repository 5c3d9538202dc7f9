"""Score cards and results as files."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import path
from django.utils import translation
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.views import APIView

from tournaments import access
from tournaments.api.requests import own_event
from tournaments.downloads import CONTENT_TYPES, download
from tournaments.exporting import lists
from tournaments.exporting.spreadsheets import WRITERS
from tournaments.models import Event
from tournaments.printing.orders import cards_order, results_order
from tournaments.printing.press import pdf_of
from tournaments.printing.waiting_room import arrival
from tournaments.selectors.caching import Version
from tournaments.selectors.standings import standings
from tournaments.services.printing import note_printed
from tournaments.site.addresses import site_address


class _WhateverIsAccepted(DefaultContentNegotiation):
    """The address says what kind the file is, and errors are always JSON."""

    def select_renderer(self, request: Request, renderers: Any, format_suffix: Any = None) -> Any:
        return renderers[0], renderers[0].media_type


def _answers_with(kind: str, operation: str) -> Any:
    media_type = CONTENT_TYPES[kind].partition(";")[0]
    responses = {(200, media_type): OpenApiTypes.BINARY}
    return extend_schema_view(get=extend_schema(operation_id=operation, responses=responses))


@_answers_with("pdf", "score_cards_pdf")
class ScoreCards(APIView):
    content_negotiation_class = _WhateverIsAccepted

    def get(self, request: Request, slug: str, sitting: int) -> HttpResponse:
        """One A4 page a table."""
        event, actor = own_event(request, slug)
        tables = get_object_or_404(event.sittings, number=sitting).tables.all()
        site = site_address(request)
        pdf = pdf_of(cards_order(event, tables, site, arrival(request)))
        note_printed(event, tables, site, seen=Version.of(event), by=actor)
        return download(event, f"score-cards-{sitting}", "pdf", pdf)


class Results(APIView):
    """Everyone, in the order of the final result."""

    content_negotiation_class = _WhateverIsAccepted
    permission_classes = [AllowAny]
    kind = ""

    def get(self, request: Request, slug: str) -> HttpResponse:
        event = get_object_or_404(Event, slug=slug)
        scores = access.scores_for(request.user, event)
        # Hidden standings are refused here, in the reader's language and not the event's.
        standings(event, scores)
        if self.kind == "pdf":
            content = pdf_of(results_order(event, scores, arrival(request)))
        else:
            with translation.override(event.language):
                content = WRITERS[self.kind](lists.results(event, scores))
        return download(event, "results", self.kind, content)


@_answers_with("pdf", "results_pdf")
class ResultsPdf(Results):
    kind = "pdf"


@_answers_with("csv", "results_csv")
class ResultsCsv(Results):
    kind = "csv"


@_answers_with("xlsx", "results_xlsx")
class ResultsXlsx(Results):
    kind = "xlsx"


urlpatterns = [
    path(
        "events/<slug:slug>/sittings/<int:sitting>/score-cards.pdf",
        ScoreCards.as_view(),
        name="score_cards",
    ),
    path("events/<slug:slug>/results.pdf", ResultsPdf.as_view(), name="results_pdf"),
    path("events/<slug:slug>/results.csv", ResultsCsv.as_view(), name="results_csv"),
    path("events/<slug:slug>/results.xlsx", ResultsXlsx.as_view(), name="results_xlsx"),
]
