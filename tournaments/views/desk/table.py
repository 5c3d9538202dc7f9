"""One table's page: its sheet, its history, and what an organiser can do to it."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from tournaments.common.addresses import qr_image, site_address
from tournaments.models import Change, Event, Role, SharedCode, Table
from tournaments.sheets import corrections, paper
from tournaments.sheets.disagreements import undecided
from tournaments.sheets.earlier_values import earlier_sheet
from tournaments.sheets.removals import rounds_in_words
from tournaments.sheets.replace_sheet import stale_sheet
from tournaments.sheets.state import state_of, version_of
from tournaments.sheets.table_sheet import TableSheet, sheet_of
from tournaments.views.decorators import MemberRequest, member_required
from tournaments.views.desk.addresses import address, game_at, undo_address
from tournaments.views.desk.forms import ChangeForm, PutBackForm
from tournaments.views.desk.history import Line, history_of
from tournaments.views.forms import error_text
from tournaments.views.responses import errors_on, report_success

_WITHOUT_REASON = ("confirm", "signed_count", "rounds_count", "replace_key")
_ACTIONS = (*_WITHOUT_REASON, "reopen", "remove_totals", "reset")


@member_required(Role.DESK)
def table_page(request: MemberRequest, event: Event, sitting: int, table: int) -> HttpResponse:
    game, sent = game_at(event, sitting, table), request.POST.get("action")
    lines = history_of(game)
    # A line that is no longer offered may still be sent, from a page that was open.
    earlier = {
        name: line.change
        for line in lines
        if (name := f"back{line.change.pk}") == sent or line.can_put_back
    }
    forms = {
        action: (PutBackForm if action in earlier else ChangeForm)(
            game, request.POST if action == sent else None, prefix=action
        )
        for action in (*_ACTIONS, *earlier)
    }
    for action in _WITHOUT_REASON:
        del forms[action].fields["reason"]
    if sent is not None:
        if sent not in forms:
            raise stale_sheet()
        if (form := forms[sent]).is_valid():
            with errors_on(form):
                _act(request, game.table, earlier.get(sent, sent), form.cleaned_data)
                return redirect(request.path)
        # The form may be far down the page, or no longer on it.
        messages.error(request, error_text(form))
        form.renew()

    counted = zip(game.sheet.totals(), game.sheet.made(), strict=True)
    context = {
        "event": event,
        "game": game,
        "table": game.table,
        "forms": forms,
        "history": [(line, forms.get(f"back{line.change.pk}")) for line in lines],
        "undecided": undecided(game),
        "saved_rounds": [row.number for row in game.rounds],
        "signed": state_of(game)["signed"] and list(zip(game.seats, counted, strict=True)),
    }
    if request.actor.organises:
        link = site_address(request) + reverse("host", args=[game.table.key])
        context |= {"host_link": link, "qr": qr_image(link)}
        context["by_phone"] = SharedCode.of(event) is not None
        context["undoing"] = _undo_to_ask_about(game, lines, request.GET.get("undo", ""))
    return render(request, "desk/table.html", context)


def _undo_to_ask_about(game: TableSheet, lines: list[Line], asked: str) -> dict[str, Any] | None:
    """An undo that would remove rounds leads here first, and holds while the sheet is the same."""
    version = version_of(game)
    for line in lines:
        if asked == f"{line.change.pk}-{version}" and line.offer and line.offer.removed:
            undo = address("undo_sheet_change", game.table, line.change.pk, version)
            return {"address": undo, "rounds": line.offer.removed}
    return None


def _act(request: MemberRequest, table: Table, action: Change | str, given: dict[str, Any]) -> None:
    by, change = request.actor, None
    match action:
        case Change():
            change = corrections.put_back(table, action, **given, by=by)
            text = _("The earlier value has been put back.")
            if kept := earlier_sheet(state_of(sheet_of(table)), action).kept:
                text = _("The earlier value has been put back, except in %(rounds)s.")
                text %= {"rounds": rounds_in_words(kept)}
        case "signed_count":
            change = paper.decide(table, "signed", **given, by=by)
            text = _("The signed totals count, and the sheet is confirmed.")
        case "rounds_count":
            change = paper.decide(table, "rounds", **given, by=by)
            text = _("The rounds count, and the sheet is confirmed.")
            if not table.confirmed:
                text = _("The signed totals have been removed.")
        case "confirm":
            paper.confirm_as_seen(table, **given, by=by)
            text = _("The sheet is confirmed.")
        case "reopen":
            corrections.reopen(table, reason=given["reason"], by=by)
            text = _("The sheet is open again.")
        case "remove_totals":
            change = paper.remove_totals(table, **given, by=by)
            text = _("The signed totals have been removed.")
        case "reset":
            change = corrections.reset_sheet(table, **given, by=by)
            text = _("The sheet has been reset.")
        case _replace_key:
            corrections.replace_key(table, by=by)
            text = _("The table has a new link and code. Print its card again.")
    if change or action in ("confirm", "reopen", "replace_key"):
        report_success(request, text, undo=undo_address(table, change, by))
    else:
        messages.warning(request, _("Nothing was changed: the sheet already reads so."))
