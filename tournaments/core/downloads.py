"""How a file is sent."""

from typing import Protocol

from django.http import HttpResponse
from django.utils import translation
from django.utils.http import content_disposition_header
from django.utils.translation import pgettext_lazy

CONTENT_TYPES = {
    "pdf": "application/pdf",
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "json": "application/json",
    "ics": "text/calendar; charset=utf-8",
    "html": "text/html; charset=utf-8",
}
_NAMES = {
    "archive": pgettext_lazy("file name", "archive"),
    "blank-card": pgettext_lazy("file name", "blank-card"),
    "clubs": pgettext_lazy("file name", "clubs"),
    "diplomas": pgettext_lazy("file name", "diplomas"),
    "for-the-hall": pgettext_lazy("file name", "for-the-hall"),
    "players": pgettext_lazy("file name", "players"),
    "programme": pgettext_lazy("file name", "programme"),
    "prizes": pgettext_lazy("file name", "prizes"),
    "public-archive": pgettext_lazy("file name", "public-archive"),
    "results": pgettext_lazy("file name", "results"),
    "rounds": pgettext_lazy("file name", "rounds"),
    "rules": pgettext_lazy("file name", "rules"),
    "score-cards": pgettext_lazy("file name", "score-cards"),
    "season": pgettext_lazy("file name", "season"),
    "seating": pgettext_lazy("file name", "seating"),
    "seating-by-name": pgettext_lazy("file name", "seating-by-name"),
    "seating-by-table": pgettext_lazy("file name", "seating-by-table"),
    "sheets": pgettext_lazy("file name", "sheets"),
    "slips": pgettext_lazy("file name", "slips"),
    "standings": pgettext_lazy("file name", "standings"),
    "table-signs": pgettext_lazy("file name", "table-signs"),
}


class _Owner(Protocol):
    """An event, or a season of a series."""

    @property
    def slug(self) -> str: ...

    @property
    def language(self) -> str: ...


def download(owner: _Owner, name: str, kind: str, content: bytes) -> HttpResponse:
    """The file is named by the owner's slug, which is safe whatever the owner is called.

    `name` may end in numbers, such as a sitting's. The rest is put in the owner's language.
    """
    words = name.rstrip("-0123456789")
    with translation.override(owner.language):
        name = f"{_NAMES[words]}{name.removeprefix(words)}"
    disposition = content_disposition_header(kind != "pdf", f"{owner.slug}-{name}.{kind}")
    headers = {
        "Content-Disposition": disposition,
        "Cache-Control": "private, no-store",
        "X-Robots-Tag": "noindex",
    }
    if kind == "pdf":
        # The pages' policy forbids embedded objects, and a browser's PDF viewer may count as one.
        headers["Content-Security-Policy"] = "frame-ancestors 'none'"
    return HttpResponse(content, CONTENT_TYPES[kind], headers=headers)
