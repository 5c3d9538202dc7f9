"""The server's application: event streams on the event loop, and Django on pools of threads."""

import os
from typing import Any

from a2wsgi import WSGIMiddleware
from django.core.wsgi import get_wsgi_application

from tournaments.site.request_bodies import with_plain_content_type, with_whole_body

_PAGE_THREADS, _SHEET_THREADS = 32, 8

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tournaments.site.settings")
_django: Any = with_plain_content_type(get_wsgi_application())
_pages = WSGIMiddleware(_django, workers=_PAGE_THREADS)
_sheets = WSGIMiddleware(_django, workers=_SHEET_THREADS)


async def _on_a_thread(scope: Any, receive: Any, send: Any) -> None:
    """Sheets have threads of their own, so that no save waits behind a crowd's pages."""
    threads = _sheets if scope.get("path", "").startswith("/api/v1/sheets/") else _pages
    await threads(scope, receive, send)


from tournaments.live import streams  # noqa: E402  Needs Django set up.
from tournaments.printing.pdf_queue import with_pdf_queue  # noqa: E402

application = streams.with_streams(with_pdf_queue(with_whole_body(_on_a_thread)))
