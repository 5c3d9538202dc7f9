"""The door: finding people, ticking them off, and the small changes that come with it."""

from collections import Counter
from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from scoring.errors import Refusal
from tournaments.common import limits
from tournaments.common.error_messages import explain
from tournaments.common.formatting import some_names
from tournaments.common.names import sort_key
from tournaments.draws import next_draw
from tournaments.draws.progress import Progress, progress
from tournaments.models import Event, Player, Role, Seat
from tournaments.models.players import IN_PLAY
from tournaments.players import editing
from tournaments.players.attendance import take_attendance
from tournaments.views.decorators import MemberRequest, member_action, member_required
from tournaments.views.forms import numbers_in, post_data
from tournaments.views.made_for import if_outdated_go_to, made_for, player_for
from tournaments.views.registration.forms import CheckInForm, PersonForm, WalkInForm
from tournaments.views.registration.listing import counts, listing
from tournaments.views.registration.saving import save_player
from tournaments.views.responses import errors_on, redirect_back, report_success
from tournaments.views.series.asking import ask, walk_in_as
from tournaments.views.undo import offer_undo

# Every phone at the door fetches the page at each change, so it holds only this many rows.
_PER_PAGE = 80


@member_required(Role.DESK)
def check_in(request: MemberRequest, event: Event) -> HttpResponse:
    state, counted = progress(event), counts(event)
    listed = listing(event, request.GET, _PER_PAGE)
    tables = _tables_of(listed.players, state)
    context = {
        "event": event,
        "listing": listed,
        "rows": [(player, tables.get(player.pk)) for player in listed.players],
        "counts": counted,
        "state": state,
        "drawn": bool(state.sittings),
        "sizes": list(Counter(next_draw.first_sizes(state, counted["present"])).items()),
    }
    return render(request, "registration/check_in.html", context)


@member_action(Role.DESK)
def tick(request: MemberRequest, event: Event, number: int) -> HttpResponse:
    """Sets and never toggles, so that two phones with the same intent agree."""
    sent = {field: request.POST.get(field) for field in ("checked_in", "paid")}
    values: dict[str, Any] = {field: sent[field] == "1" for field in sent if sent[field]}
    # Until the page's script has come, the browser sends the form itself.
    wants_a_page = "text/html" in request.headers.get("Accept", "")
    try:
        player = player_for(request, event, number)
        editing.edit(player, **values, made_for=made_for(request, [number]), by=request.actor)
    except Refusal as refusal:
        if wants_a_page:
            raise
        return HttpResponse(explain(refusal), "text/plain; charset=utf-8", 409)
    if wants_a_page:
        return redirect_back(request, "check_in", event.slug)
    return HttpResponse(status=204)


@member_required(Role.DESK)
@if_outdated_go_to("everyone_is_here")
def everyone_is_here(request: MemberRequest, event: Event) -> HttpResponse:
    """It speaks only of those whom the page showed, and leaves ticks made at another door."""
    if request.method != "POST":
        players = sorted(event.players.filter(IN_PLAY), key=lambda one: sort_key(one.label))
        context = {"event": event, "players": players}
        return render(request, "registration/everyone_is_here.html", context)
    expected = set(numbers_in(request.POST.get("expected", "").split()[: limits.PLAYERS]))
    missing = set(numbers_in(request.POST.getlist("missing")))
    taken = take_attendance(
        event, expected - missing, missing - expected, made_for=made_for(request), by=request.actor
    )
    count = len(taken.arrived)
    sentence = ngettext(
        "%(count)d player is checked in.", "%(count)d players are checked in.", count
    )
    said = [sentence % {"count": count}] if count else [_("Nobody new is checked in.")]
    if away := event.players.filter(IN_PLAY, checked_in=False).values_list("label", flat=True):
        said.append(_("Not here: %(names)s.") % {"names": some_names(list(away))})
    offer_undo(request, " ".join(said), taken.undo)
    return redirect("check_in", event.slug)


@member_required(Role.DESK)
def walk_in(request: MemberRequest, event: Event) -> HttpResponse:
    typed = request.GET.get("q", "")
    initial = {"name": typed.title() if typed.islower() else typed}
    form = WalkInForm(post_data(request), initial=initial)
    asked = ask(event, form.cleaned_data, request.POST, request.user) if form.is_valid() else None
    if asked and not asked.is_open:
        with errors_on(form):
            player = walk_in_as(event, asked, form.cleaned_data, by=request.actor)
            report_success(
                request,
                _("%(name)s is checked in, with start number %(number)d.")
                % {"name": player.label, "number": player.number},
            )
            return redirect("check_in", event.slug)
    form.focus()
    return render(
        request, "registration/walk_in.html", {"event": event, "form": form, "asked": asked}
    )


@member_required(Role.DESK)
@if_outdated_go_to("check_in")
def edit_player(request: MemberRequest, event: Event, number: int) -> HttpResponse:
    player = player_for(request, event, number)
    replacing = "replace" in request.POST
    form = CheckInForm(player, None if replacing else post_data(request))
    other = PersonForm(request.POST if replacing else None, prefix="other")
    if form.is_valid():
        with errors_on(form):
            save_player(request, player, form)
            return redirect("check_in", event.slug)
    if other.is_valid():
        with errors_on(other):
            old = player.label
            undo = editing.replace(
                player, **other.cleaned_data, made_for=made_for(request), by=request.actor
            )
            text = _("%(new)s has taken the place of %(old)s.") % {"new": player.label, "old": old}
            offer_undo(request, text, undo)
            return redirect("check_in", event.slug)
    context = {"event": event, "player": player, "form": form, "other": other}
    return render(request, "registration/check_in_player.html", context)


def _tables_of(players: list[Player], state: Progress) -> dict[int, int]:
    if not state.unfinished:
        return {}
    seats = Seat.objects.filter(sitting=state.current, player__in=players)
    return dict(seats.values_list("player", "table__number"))
