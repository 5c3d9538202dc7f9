"""Hands a document to a person: as a PDF, a page of progress, or pages for the browser to print."""

import time
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.safestring import mark_safe

from tournaments.common.exceptions import Unavailable
from tournaments.core.downloads import download
from tournaments.printing import pdf_available
from tournaments.printing.pdf_cache import NotReady, PdfRequest, pdf_of

_WAIT_SECONDS = 2


def asked_at(request: HttpRequest) -> float:
    """When the person first asked. The progress page passes it on, so that its wait has an end."""
    try:
        return float(request.GET["since"])
    except (KeyError, ValueError):
        return time.time()


def document_response(
    request: HttpRequest, wanted: PdfRequest, name: str, then: Callable[[], None] = lambda: None
) -> HttpResponse:
    """`then` is called if the person gets the document."""
    if (asked_for := "browser" in request.GET) or not pdf_available():
        response = _in_browser(request, wanted, lacks_pango=not asked_for)
    else:
        try:
            response = download(wanted.owner, name, "pdf", pdf_of(wanted, _WAIT_SECONDS))
        except NotReady as progress:
            return _progress(request, wanted, progress)
        except Unavailable:
            response = _in_browser(request, wanted, lacks_pango=False)
    then()
    return response


def _in_browser(request: HttpRequest, wanted: PdfRequest, *, lacks_pango: bool) -> HttpResponse:
    document = wanted.build()
    # Pages come from templates, which have escaped all text in them.
    pages = mark_safe("".join(page.html() for page in document.pages))
    facts = {"document": document, "pages": pages, "lacks_pango": lacks_pango}
    return render(request, "printing/in_browser.html", facts)


def _progress(request: HttpRequest, wanted: PdfRequest, progress: NotReady) -> HttpResponse:
    query = request.GET.copy()
    query["since"] = str(wanted.asked_at)
    response = render(request, "printing/progress.html", {"progress": progress}, status=202)
    response["Refresh"] = f"0; url={request.path}?{query.urlencode()}"
    return response
