"""Score cards to play on, filled in and blank."""

from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from tournaments.common.addresses import reaches_phones, site_address
from tournaments.common.exceptions import Conflict
from tournaments.core.cache import Version
from tournaments.models import Event, Table
from tournaments.printing import cards
from tournaments.printing.pdf_cache import PdfRequest, cards_request
from tournaments.printing.printed_cards import note_printed
from tournaments.views.decorators import MemberRequest, member_required
from tournaments.views.printing.forms import BlankForm, CardsForm, query_options, rules_asked_for
from tournaments.views.printing.responses import asked_at, document_response

# What an address has room for. Any others keep their mark, and are offered next.
MOST_REPRINTED = 400


@member_required()
def score_cards(request: MemberRequest, event: Event, sitting: int) -> HttpResponse:
    tables = _tables(request, event, sitting)
    choice = query_options(CardsForm, request)
    if choice["reprint"]:
        return _to_changed_cards(request, tables)
    site = site_address(request)
    if not reaches_phones(site) and "anyway" not in request.GET:
        return render(request, "printing/no_phones.html", {"event": event, "site": site})
    return document_response(
        request,
        cards_request(event, tables, site, asked_at(request), choice["large"]),
        f"score-cards-{sitting}",
        then=lambda: note_printed(event, tables, site, seen=Version.of(event), by=request.actor),
    )


def _to_changed_cards(request: MemberRequest, tables: QuerySet[Table]) -> HttpResponse:
    """Printing clears the marks, so the cards are named in an address that can be opened again."""
    changed = tables.filter(reprint=True).values_list("pk", flat=True)[:MOST_REPRINTED]
    if not changed:
        raise Conflict(_("No cards have changed since they were printed."), code="no_cards")
    query = request.GET.copy()
    del query["reprint"]
    query["only"] = "-".join(map(str, changed))
    return redirect(f"{request.path}?{query.urlencode()}")


@member_required()
def filled_cards(request: MemberRequest, event: Event, sitting: int) -> HttpResponse:
    tables = _tables(request, event, sitting)
    subject = ("filled", tuple(tables.values_list("pk", flat=True)))
    wanted = PdfRequest(
        event, subject, lambda: cards.filled_cards(event, tables), asked_at(request)
    )
    return document_response(request, wanted, f"sheets-{sitting}")


@member_required()
def blank_card(request: MemberRequest, event: Event) -> HttpResponse:
    stage, rules = rules_asked_for(request, event)
    choice = query_options(BlankForm, request)
    game = rules, choice["players"] or stage.preferred_size, choice["large"]
    wanted = PdfRequest(
        event, ("blank", game), lambda: cards.blank_card(event, *game), asked_at(request)
    )
    return document_response(request, wanted, "blank-card")


def _tables(request: MemberRequest, event: Event, number: int) -> QuerySet[Table]:
    choice = query_options(CardsForm, request)
    sitting = get_object_or_404(event.sittings, number=number)
    tables = sitting.tables.all()
    if choice["ahead"]:
        tables = event.tables.filter(sitting__number__gte=number)
    if choice["table"]:
        tables = tables.filter(number=choice["table"])
    if choice["only"]:
        tables = tables.filter(pk__in=choice["only"].split("-")[:MOST_REPRINTED])
    if not tables.exists():
        raise Conflict(_("This sitting has no such table."), code="no_cards")
    return tables
