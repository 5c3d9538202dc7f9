"""Typing a paper card: its signed totals, or the keyboard grid, which saves through the API."""

from django.core.exceptions import NON_FIELD_ERRORS
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from tournaments.common import limits
from tournaments.common.formatting import figure
from tournaments.models import Event, Role
from tournaments.sheets import paper
from tournaments.sheets.disagreements import undecided
from tournaments.sheets.state import card_data, state_of
from tournaments.sheets.table_sheet import sheet_of
from tournaments.standings.waiting_ties import waiting_ties
from tournaments.views.decorators import MemberRequest, member_required
from tournaments.views.desk.addresses import address, game_at, undo_address
from tournaments.views.desk.forms import JumpForm, TotalsForm
from tournaments.views.forms import number_in, numbers_in, post_data
from tournaments.views.responses import errors_on, report_success


@member_required(Role.DESK)
def card(request: MemberRequest, event: Event, sitting: int, table: int) -> HttpResponse:
    game = game_at(event, sitting, table)
    context = {
        "event": event,
        "game": game,
        "table": game.table,
        "card": card_data(game),
        "checking": "check" in request.GET,
        "reason_length": limits.REASON_LENGTH,
    }
    return render(request, "desk/card.html", context)


@member_required(Role.DESK)
def saved(request: MemberRequest, event: Event, sitting: int, table: int) -> HttpResponse:
    """Says what the grid saved, and goes on to the next card."""
    game, number = game_at(event, sitting, table), request.GET.get("change", "")
    change = game.table.changes.filter(pk__in=numbers_in([number])).first()
    facts = {"table": table, "totals": ", ".join(map(figure, game.totals))}
    if change:
        untouched = change.facts.get("after") == state_of(game)
        undo = undo_address(game.table, change if untouched else None, request.actor)
        report_success(request, _("Table %(table)d is saved: %(totals)s.") % facts, undo=undo)
    elif "part" in request.GET:
        text = _("Table %(table)d: the rounds that you typed match. The others were not checked.")
        report_success(request, text % facts)
    else:
        report_success(request, _("Table %(table)d matches what was saved: %(totals)s.") % facts)
    return redirect("sitting_desk", event.slug, sitting)


@member_required(Role.DESK)
def next_card(request: MemberRequest, event: Event, sitting: int) -> HttpResponse:
    shown = get_object_or_404(event.sittings, number=sitting)
    jump = JumpForm(shown, request.GET)
    if jump.is_valid():
        return redirect(address("table_totals", jump.cleaned_data["table"]))
    missing = shown.tables.filter(finished=False)
    context = {"event": event, "sitting": shown, "jump": jump, "missing": missing}
    return render(request, "desk/next_card.html", context)


@member_required(Role.DESK)
def totals(request: MemberRequest, event: Event, sitting: int, table: int) -> HttpResponse:
    game, by = game_at(event, sitting, table), request.actor
    tied = number_in(request.GET.get("tie", ""))
    form = TotalsForm(game, post_data(request), tied)
    if form.is_valid():
        with errors_on(form):
            points, seen = form.typed("points"), form.cleaned_data
            change = paper.enter_totals(
                game.table,
                points,
                form.typed("made"),
                reason=seen["reason"],
                version=seen["version"],
                despite_rounds=seen["despite_rounds"],
                by=by,
            )
            if undecided(sheet_of(game.table)):
                return redirect(address("table", game.table))
            text = _("Table %(table)d is saved: %(totals)s.")
            if change is None:
                text = _("Table %(table)d already has these totals: %(totals)s.")
            facts = {"table": table, "totals": ", ".join(map(figure, points))}
            report_success(request, text % facts, undo=undo_address(game.table, change, by))
            if tied:
                return redirect("bids_made", event.slug)
            return redirect("quick_totals", event.slug, sitting)
    form.renew()
    context = {"event": event, "game": game, "table": game.table, "form": form}
    context["contradicted"] = form.has_error(NON_FIELD_ERRORS, "rounds_differ")
    context["lacks_made"] = None in game.made
    return render(request, "desk/totals.html", context)


@member_required(Role.DESK)
def bids_made(request: MemberRequest, event: Event) -> HttpResponse:
    """The ties that wait for this figure, and the cards to count it on."""
    return render(request, "desk/bids_made.html", {"event": event, "ties": waiting_ties(event)})
