"""Every print besides the score cards, and the exports."""

from collections.abc import Callable, Hashable

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import translation
from django.views.decorators.cache import never_cache

from tournaments.common.addresses import reaches_phones, site_address
from tournaments.common.exceptions import Refused
from tournaments.core import access
from tournaments.core.access import VisibleScores
from tournaments.core.downloads import download
from tournaments.exporting.lists import LISTS
from tournaments.exporting.spreadsheets import WRITERS
from tournaments.exporting.web_page import web_page
from tournaments.models import Event
from tournaments.printing import prizes, results, seating
from tournaments.printing.cards import rule_sheet
from tournaments.printing.diplomas import for_the_best, for_the_prizes
from tournaments.printing.document import Document
from tournaments.printing.pdf_cache import PdfRequest, results_request
from tournaments.standings.podium import PODIUM
from tournaments.standings.prizes import prize_list
from tournaments.standings.ranking import standings
from tournaments.views.decorators import MemberRequest, member_required
from tournaments.views.printing.forms import (
    DiplomasForm,
    SignsForm,
    StandingsForm,
    query_options,
    rules_asked_for,
)
from tournaments.views.printing.responses import asked_at, document_response


def _print(
    request: HttpRequest, name: str, build: Callable[..., Document], event: Event, *facts: Hashable
) -> HttpResponse:
    wanted = PdfRequest(event, (name, facts), lambda: build(event, *facts), asked_at(request))
    return document_response(request, wanted, name)


@member_required()
def seating_by_name(request: MemberRequest, event: Event, sitting: int) -> HttpResponse:
    found = get_object_or_404(event.sittings, number=sitting)
    return _print(request, f"seating-by-name-{sitting}", seating.by_name, event, found)


@member_required()
def seating_by_table(request: MemberRequest, event: Event, sitting: int) -> HttpResponse:
    found = get_object_or_404(event.sittings, number=sitting)
    return _print(request, f"seating-by-table-{sitting}", seating.by_table, event, found)


@member_required()
def slips(request: MemberRequest, event: Event, sitting: int) -> HttpResponse:
    found = get_object_or_404(event.sittings, number=sitting)
    return _print(request, "slips", seating.slips, event, found)


@member_required()
def table_signs(request: MemberRequest, event: Event) -> HttpResponse:
    tables, site = query_options(SignsForm, request)["tables"], site_address(request)
    reachable = site if reaches_phones(site) else ""
    return _print(request, "table-signs", seating.table_signs, event, tables, reachable)


@member_required()
def stage_standings(request: MemberRequest, event: Event) -> HttpResponse:
    choice = query_options(StandingsForm, request)
    shown = choice["stage"] or len(standings(event).by_stage), choice["category"]
    return _print(request, "standings", results.results, event, VisibleScores.ALL, *shown)


@member_required()
def rules(request: MemberRequest, event: Event) -> HttpResponse:
    _stage, game_rules = rules_asked_for(request, event)
    return _print(request, "rules", rule_sheet, event, game_rules)


@member_required()
def diplomas(request: MemberRequest, event: Event) -> HttpResponse:
    choice = query_options(DiplomasForm, request)
    if prize_list(event) and not (choice["places"] or choice["category"]):
        return _print(request, "diplomas", for_the_prizes, event)
    places = choice["places"] or PODIUM
    return _print(request, "diplomas", for_the_best, event, places, choice["category"])


@member_required()
def hand_out_list(request: MemberRequest, event: Event) -> HttpResponse:
    return _print(request, "prizes", prizes.hand_out_list, event)


@member_required()
def club_table(request: MemberRequest, event: Event) -> HttpResponse:
    return _print(request, "clubs", prizes.clubs, event)


@never_cache
def result_list(request: HttpRequest, slug: str) -> HttpResponse:
    """Open to anyone who may see the standings."""
    event = get_object_or_404(Event, slug=slug)
    scores = access.scores_for(request.user, event)
    try:
        # Hidden standings are refused here, in the reader's language and not the event's.
        standings(event, scores)
        return document_response(
            request, results_request(event, scores, asked_at(request)), "results"
        )
    except Refused as refusal:
        facts = {"event": event, "reason": refusal.detail}
        return render(request, "printing/refused.html", facts, status=refusal.status)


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
