"""How a file is sent."""

from django.http import HttpResponse
from django.utils.http import content_disposition_header

from tournaments.models import Event

CONTENT_TYPES = {
    "pdf": "application/pdf",
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "json": "application/json",
    "html": "text/html; charset=utf-8",
}


def download(event: Event, name: str, kind: str, content: bytes) -> HttpResponse:
    """The file is named by the event's slug, which is safe whatever the event is called."""
    disposition = content_disposition_header(kind != "pdf", f"{event.slug}-{name}.{kind}")
    headers = {
        "Content-Disposition": disposition,
        "Cache-Control": "private, no-store",
        "X-Robots-Tag": "noindex",
    }
    if kind == "pdf":
        # The pages' policy forbids embedded objects, and a browser's PDF viewer may count as one.
        headers["Content-Security-Policy"] = "frame-ancestors 'none'"
    return HttpResponse(content, CONTENT_TYPES[kind], headers=headers)
