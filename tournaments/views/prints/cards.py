"""Score cards to play on, filled in and blank."""

from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from tournaments.models import Event, Table
from tournaments.printing import cards
from tournaments.printing.orders import cards_order
from tournaments.printing.press import Order
from tournaments.refusals import Conflict
from tournaments.selectors.caching import Version
from tournaments.services.printing import note_printed
from tournaments.site.addresses import reaches_phones, site_address
from tournaments.views.guards import MemberRequest, for_members
from tournaments.views.prints.forms import BlankForm, CardsForm, chosen, rules_asked_for
from tournaments.views.prints.handing_out import asked_at, hand_out

# What an address has room for. Any others keep their mark, and are offered next.
_MOST_REPRINTED = 400


@for_members()
def score_cards(request: MemberRequest, event: Event, sitting: int) -> HttpResponse:
    tables = _tables(request, event, sitting)
    if chosen(CardsForm, request)["reprint"]:
        return _to_changed_cards(request, tables)
    site = site_address(request)
    if not reaches_phones(site) and "anyway" not in request.GET:
        return render(request, "prints/no_phones.html", {"event": event, "site": site})
    return hand_out(
        request,
        cards_order(event, tables, site, asked_at(request)),
        f"score-cards-{sitting}",
        then=lambda: note_printed(event, tables, site, seen=Version.of(event), by=request.actor),
    )


def _to_changed_cards(request: MemberRequest, tables: QuerySet[Table]) -> HttpResponse:
    """Printing clears the marks, so the cards are named in an address that can be opened again."""
    changed = tables.filter(reprint=True).values_list("pk", flat=True)[:_MOST_REPRINTED]
    if not changed:
        raise Conflict(_("No cards have changed since they were printed."), code="no_cards")
    query = request.GET.copy()
    del query["reprint"]
    query["only"] = "-".join(map(str, changed))
    return redirect(f"{request.path}?{query.urlencode()}")


@for_members()
def filled_cards(request: MemberRequest, event: Event, sitting: int) -> HttpResponse:
    tables = _tables(request, event, sitting)
    subject = ("filled", tuple(tables.values_list("pk", flat=True)))
    order = Order(event, subject, lambda: cards.filled_cards(event, tables), asked_at(request))
    return hand_out(request, order, f"sheets-{sitting}")


@for_members()
def blank_card(request: MemberRequest, event: Event) -> HttpResponse:
    stage, rules = rules_asked_for(request, event)
    game = rules, chosen(BlankForm, request)["players"] or stage.preferred_size
    order = Order(event, ("blank", game), lambda: cards.blank_card(event, *game), asked_at(request))
    return hand_out(request, order, "blank-card")


def _tables(request: MemberRequest, event: Event, number: int) -> QuerySet[Table]:
    choice = chosen(CardsForm, request)
    sitting = get_object_or_404(event.sittings, number=number)
    tables = sitting.tables.all()
    if choice["ahead"]:
        tables = event.tables.filter(sitting__number__gte=number)
    if choice["table"]:
        tables = tables.filter(number=choice["table"])
    if choice["only"]:
        tables = tables.filter(pk__in=choice["only"].split("-")[:_MOST_REPRINTED])
    if not tables.exists():
        raise Conflict(_("This sitting has no such table."), code="no_cards")
    return tables
