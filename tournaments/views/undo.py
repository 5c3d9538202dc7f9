"""The Undo button. Its address names a remembered undo, or on a page that only reads, the thing."""

from collections.abc import Callable
from functools import partial

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path, reverse
from django.utils.translation import gettext as _

from tournaments.events.undo import take_back, undo
from tournaments.models import Event, Role, Undo
from tournaments.sheets.state import state_of, version_of
from tournaments.sheets.table_sheet import sheet_of
from tournaments.standings.podium import winners
from tournaments.views.decorators import MemberRequest, member_action
from tournaments.views.desk.addresses import address
from tournaments.views.desk.history import offer_for
from tournaments.views.forms import numbers_in
from tournaments.views.responses import redirect_back, report_success

_INCIDENTS = set(Undo.Kind) - {
    Undo.Kind.SHEET,
    Undo.Kind.ENTRY_LIST,
    Undo.Kind.PROGRAMME,
    Undo.Kind.PRIZE,
}


def offer_undo(request: HttpRequest, text: str, undo: Undo | None) -> None:
    """Says on the next page what was done, with a button if it can be undone."""
    report_success(
        request, text, undo=reverse("undo", args=[undo.event.slug, undo.pk]) if undo else ""
    )


@member_action(Role.DESK)
def remembered(request: MemberRequest, event: Event, number: int) -> HttpResponse:
    return _undone(request, event, partial(undo, event, number))


@member_action()
def incident(request: MemberRequest, event: Event, kind: str, pk: int) -> HttpResponse:
    if kind not in _INCIDENTS:
        raise Http404
    return _undone(request, event, partial(take_back, event, Undo.Kind(kind), pk))


@member_action()
def sheet_change(
    request: MemberRequest, event: Event, change: int, version: str, **_table: int
) -> HttpResponse:
    """Rounds go only after a yes that names them, which the table's page asks for."""
    line = event.changes.filter(pk=change).select_related("table").first()
    if line and line.table and version == version_of(game := sheet_of(line.table)):
        offer = offer_for(line, state_of(game))
        named = numbers_in(request.POST.get("removing", "").split())
        if offer and not set(offer.removed) <= set(named):
            return redirect(f"{address('table', game.table)}?undo={change}-{version}")
    return _undone(request, event, partial(take_back, event, Undo.Kind.SHEET, [change, version]))


def _undone(request: MemberRequest, event: Event, action: Callable[..., list[str]]) -> HttpResponse:
    before = winners(event) if event.finished_at else None
    if not_restored := action(by=request.actor):
        messages.warning(request, " ".join([_("Not all of it could be undone."), *not_restored]))
    else:
        report_success(request, _("That has been undone."))
    if before is not None and (after := winners(event)) != before:
        sentence = _("The event is finished, and first place has moved from %(old)s to %(new)s.")
        messages.warning(request, sentence % {"old": before or "–", "new": after or "–"})
    return redirect_back(request, "control", event.slug)


urlpatterns = [
    path("o/<slug:slug>/undo/<int:number>/", remembered, name="undo"),
    # An earlier release's address for the same.
    path("o/<slug:slug>/players/undo/<int:number>/", remembered, name="undo_entry_change"),
    path("o/<slug:slug>/incidents/undo/<slug:kind>/<int:pk>/", incident, name="undo_incident"),
    path(
        "o/<slug:slug>/desk/<int:sitting>/<int:table>/undo/<int:change>/<slug:version>/",
        sheet_change,
        name="undo_sheet_change",
    ),
]
