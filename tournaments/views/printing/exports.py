"""The event as files to keep."""

from django.http import Http404, HttpResponse
from django.utils import translation

from tournaments.core.downloads import download
from tournaments.exporting.lists import LISTS
from tournaments.exporting.spreadsheets import WRITERS
from tournaments.exporting.web_page import web_page
from tournaments.models import Event
from tournaments.views.decorators import MemberRequest, member_required


@member_required()
def spreadsheet(request: MemberRequest, event: Event, name: str, kind: str) -> HttpResponse:
    if name not in LISTS or kind not in WRITERS:
        raise Http404
    with translation.override(event.language):
        return download(event, name, kind, WRITERS[kind](LISTS[name](event)))


@member_required()
def results_page(request: MemberRequest, event: Event) -> HttpResponse:
    with translation.override(event.language):
        return download(event, "results", "html", web_page(event))
