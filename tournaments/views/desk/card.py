"""The keyboard grid. Its script saves through the API."""

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from tournaments.common import limits
from tournaments.common.formatting import figure
from tournaments.models import Event, Role
from tournaments.sheets.state import card_data, state_of
from tournaments.views.decorators import MemberRequest, member_required
from tournaments.views.desk.addresses import game_at, undo_address
from tournaments.views.forms import numbers_in
from tournaments.views.responses import report_success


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
    else:
        report_success(request, _("Table %(table)d matches what was saved: %(totals)s.") % facts)
    return redirect("sitting_desk", event.slug, sitting)
