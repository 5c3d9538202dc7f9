"""Importing an entry list."""

from collections.abc import Iterator
from typing import Any, cast

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from tournaments.common import limits
from tournaments.common.exceptions import Refused
from tournaments.common.limits import body_limit
from tournaments.importing.entry_list import ColumnsUnclear, Role, read_entry_list
from tournaments.models import Event
from tournaments.players.entry_lists import Imported, import_list
from tournaments.players.list_comparison import Decisions, compare
from tournaments.views.decorators import MemberRequest, member_required
from tournaments.views.forms import numbers_in
from tournaments.views.responses import report_success
from tournaments.views.series.asking import ask_of_list, note_new_people
from tournaments.views.undo import offer_undo
from tournaments.views.uploads import uploaded

_MOST_NAMED = 10
_ROLES = {
    "name": gettext_lazy("Name"),
    "first_name": gettext_lazy("First name"),
    "last_name": gettext_lazy("Last name"),
    "club": gettext_lazy("Club"),
    "category": gettext_lazy("Class"),
    "number": gettext_lazy("Start number"),
    "status": gettext_lazy("Coming or not"),
    "paid": gettext_lazy("Paid"),
    "ignored": gettext_lazy("Not used"),
}


@body_limit(limits.ENTRY_LIST_BYTES)
@member_required()
def import_players(request: MemberRequest, event: Event) -> HttpResponse:
    decisions = _decisions(request)
    context: dict[str, Any] = {"event": event, "roles": _ROLES, "decisions": decisions}
    if request.method == "POST":
        try:
            if (upload := uploaded(request)) is None:
                raise Refused(_("Choose a file, or paste some names."))
            context |= upload.choice_of_encoding
            roles = _chosen_roles(request)
            listed = read_entry_list(upload.data, columns=roles, encoding=upload.encoding)
            listed, asked = ask_of_list(event, listed, request.POST, request.user)
            context |= {"columns": listed.columns, "has_payments": listed.has_payments}
            context |= {"asked": asked}
            context |= {"found": compare(event, listed, decisions)}
            context |= {"garbled": any(row.garbled for row in listed.skipped)}
            if seen := request.POST.get("agree"):
                imported = import_list(event, listed, decisions, seen=seen, by=request.actor)
                note_new_people(event, asked, imported.players)
                return _finish_import(request, event, imported)
        except ColumnsUnclear as refusal:
            context |= {"problem": refusal.detail, "columns": refusal.columns}
        except Refused as refusal:
            context |= {"problem": refusal.detail}
    return render(request, "registration/import.html", context)


def _chosen_roles(request: HttpRequest) -> dict[int, Role]:
    """The columns that the organiser has changed. Each choice is sent as `index:role`."""
    sent = (choice.partition(":") for choice in request.POST.getlist("column"))
    return {
        int(index): cast(Role, role)
        for index, _colon, role in sent
        if index.isdecimal() and len(index) < 5 and role in _ROLES
    }


def _decisions(request: HttpRequest) -> Decisions:
    """A browser sends only the boxes that are ticked, so `rows` names those that it had."""
    sent = request.POST
    taken = set(sent.getlist("take"))
    return Decisions(
        renumber="renumber" in sent,
        ticks={key: key in taken for key in (*sent.get("rows", "").split(), *taken)},
        names={key[5:]: typed for key, typed in sent.lists() if key.startswith("name-")},
        leavers=set(numbers_in(sent.getlist("leave"))),
        means_paid=set(sent.getlist("means_paid")),
    )


def _finish_import(request: HttpRequest, event: Event, imported: Imported) -> HttpResponse:
    if imported.undo:
        offer_undo(request, " ".join(_what_happened(imported)), imported.undo)
    else:
        report_success(request, _("The list has nobody new."))
    return redirect("players" if event.sittings.exists() else "control", event.slug)


def _what_happened(imported: Imported) -> Iterator[str]:
    if count := len(imported.players):
        text = ngettext("%(count)d player entered.", "%(count)d players entered.", count)
        yield text % {"count": count}
    if count := len(imported.marked_paid) + sum(player.paid for player in imported.players):
        text = ngettext("%(count)d is marked as paid.", "%(count)d are marked as paid.", count)
        yield text % {"count": count}
    for sentence, players in (
        (_("Removed: %(names)s."), [one.player for one in imported.left if not one.withdraws]),
        (_("Withdrawn: %(names)s."), [one.player for one in imported.left if one.withdraws]),
        (_("Moved up from the waiting list: %(names)s."), imported.moved_up),
    ):
        if players:
            named = ", ".join(player.label for player in players[:_MOST_NAMED])
            more = len(players) - _MOST_NAMED
            yield sentence % {"names": f"{named} (+{more})" if more > 0 else named}
