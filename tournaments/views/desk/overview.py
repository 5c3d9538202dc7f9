"""A sitting's tables, as the score desk sees them."""

from django.contrib import messages
from django.db.models import Prefetch
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import ngettext

from tournaments.common.formatting import joined_by_and
from tournaments.draws.progress import progress
from tournaments.models import Event, Role, Seat, Table
from tournaments.sheets import paper
from tournaments.sheets.disagreements import open_disagreements
from tournaments.views.decorators import MemberRequest, member_action, member_required
from tournaments.views.desk.addresses import address
from tournaments.views.desk.forms import JumpForm
from tournaments.views.forms import number_in
from tournaments.views.responses import redirect_back, report_success


@member_required(Role.DESK)
def desk(request: MemberRequest, event: Event, sitting: int | None = None) -> HttpResponse:
    state = progress(event)
    if sitting is None:
        # The page is live, and must not turn to the next sitting under the typist's hands.
        if state.current:
            return redirect("sitting_desk", event.slug, state.current.number)
        return render(request, "desk/overview.html", {"event": event})
    shown = get_object_or_404(event.sittings, number=sitting)
    jump = JumpForm(shown, request.GET)
    if jump.is_valid():
        route = "table" if "sheet" in request.GET else "type_card"
        return redirect(address(route, jump.cleaned_data["table"]))
    seats = Prefetch("seats", Seat.objects.select_related("player"))
    tables = list(shown.tables.prefetch_related(seats))
    playing = [table for table in tables if not table.finished]
    disputed = {found.game.table.pk for found in open_disagreements(event)}
    context = {
        "disputed": disputed,
        "event": event,
        "sitting": shown,
        "sittings": state.sittings,
        "jump": jump,
        "tables": tables,
        "playing": playing,
        "awaited": [table for table in playing if table.on_paper],
        "unchecked": [table for table in tables if table.unchecked and _lacks_rounds(table)],
        "to_confirm": {
            "signed" if table.unchecked else "typed": True
            for table in tables
            if table.finished and not table.confirmed and table.pk not in disputed
        },
    }
    return render(request, "desk/overview.html", context)


def _lacks_rounds(table: Table) -> bool:
    length = len(table.sitting.game_rules.ladder(len(table.seats.all())))
    return table.complete < (table.ended_after or length)


@member_action(Role.DESK)
def mark_on_paper(request: MemberRequest, event: Event, sitting: int) -> HttpResponse:
    """`on` or `off` holds a table's number, or “all”."""
    found = get_object_or_404(event.sittings, number=sitting)
    on_paper = "on" in request.POST
    which = request.POST.get("on" if on_paper else "off", "")
    if which == "all":
        paper.set_all_on_paper(found, on_paper, by=request.actor)
    else:
        table = get_object_or_404(found.tables, number=number_in(which))
        paper.set_on_paper(table, on_paper, by=request.actor)
    return redirect_back(request, "sitting_desk", event.slug, sitting)


@member_action(Role.DESK)
def confirm_all(request: MemberRequest, event: Event, sitting: int) -> HttpResponse:
    """`typed` or `signed` holds the event's revision as the desk saw it."""
    found, signed = get_object_or_404(event.sittings, number=sitting), "signed" in request.POST
    seen = number_in(request.POST.get("signed" if signed else "typed", "")) or 0
    count = paper.confirm_all(found, unchecked=signed, seen=seen, by=request.actor)
    text = ngettext(
        "%(count)d sheet has been confirmed.", "%(count)d sheets have been confirmed.", count
    )
    report_success(request, text % {"count": count})
    still_open = found.tables.filter(finished=True, confirmed_at=None, unchecked=signed)
    if numbers := [table.number for table in still_open]:
        text = ngettext(
            "Table %(tables)s stays open, since it has a warning or has just changed.",
            "Tables %(tables)s stay open, since they have a warning or have just changed.",
            len(numbers),
        )
        messages.warning(request, text % {"tables": joined_by_and(numbers)})
    return redirect_back(request, "sitting_desk", event.slug, sitting)
