"""The PDFs that both the pages and the API ask for."""

from django.db.models import QuerySet

from tournaments.core.access import VisibleScores
from tournaments.models import Event, Table
from tournaments.printing import cards, results
from tournaments.printing.document import Document
from tournaments.printing.pdf_cache import PdfRequest


def cards_request(event: Event, tables: QuerySet[Table], site: str, asked_at: float) -> PdfRequest:
    subject = ("score-cards", tuple(tables.values_list("pk", flat=True)), site)
    return PdfRequest(event, subject, lambda: cards.score_cards(event, tables, site), asked_at)


def results_request(event: Event, scores: VisibleScores, asked_at: float) -> PdfRequest:
    def build() -> Document:
        return results.results(event, scores)

    return PdfRequest(event, ("results", scores), build, asked_at, public=True)
