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

from tournaments.api.requests import own_event
from tournaments.common.addresses import site_address
from tournaments.core import access
from tournaments.core.cache import Version
from tournaments.core.downloads import CONTENT_TYPES, download
from tournaments.exporting import lists
from tournaments.exporting.spreadsheets import WRITERS
from tournaments.models import Event
from tournaments.printing.pdf_cache import pdf_of
from tournaments.printing.pdf_queue import arrived_at
from tournaments.printing.pdf_requests import cards_request, results_request
from tournaments.printing.printed_cards import note_printed
from tournaments.standings.ranking import standings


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
        pdf = pdf_of(cards_request(event, tables, site, arrived_at(request)))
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
            content = pdf_of(results_request(event, scores, arrived_at(request)))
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
