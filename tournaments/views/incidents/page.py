from collections.abc import Iterator
from datetime import datetime, time, timedelta

from django import forms
from django.db.models import Model
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.common.exceptions import Conflict, Refused
from tournaments.core.undo_log import remember
from tournaments.draws import clocks, reseating
from tournaments.draws.progress import progress
from tournaments.models import Event, Seat, Undo
from tournaments.players import stamps
from tournaments.views.decorators import MemberRequest, member_action, member_required
from tournaments.views.forms import number_in, numbers_in
from tournaments.views.incidents.forms import INCIDENTS
from tournaments.views.incidents.scope import Scope
from tournaments.views.made_for import if_outdated_go_to, made_for, player_for
from tournaments.views.responses import errors_on, redirect_back, report_success
from tournaments.views.undo import offer_undo

_NAME_A_PLAYER = ("player", "one", "other", "winner")


@member_required()
@if_outdated_go_to("incidents")
def incidents(
    request: MemberRequest,
    event: Event,
    sitting: int | None = None,
    table: int | None = None,
    number: int | None = None,
) -> HttpResponse:
    """Everything that can happen on the day, for the event, one table or one player."""
    state = progress(event)
    shown = state.current if sitting is None else get_object_or_404(event.sittings, number=sitting)
    # The next sitting may become the current one while the form is being filled in.
    if sitting is None and (seen := number_in(request.POST.get("sitting", ""))):
        shown = get_object_or_404(event.sittings, number=seen)
    scope = Scope(
        event,
        shown,
        None if table is None else get_object_or_404(event.tables, sitting=shown, number=table),
        None if number is None else player_for(request, event, number),
    )
    sent = request.POST.get("incident")
    chosen = (request.POST.get(f"{sent}-{field}", "") for field in _NAME_A_PLAYER)
    stamps.check(event, made_for(request, numbers_in(chosen)))
    forms = [kind(scope, request.POST if kind.prefix == sent else None) for kind in INCIDENTS]
    for form in forms:
        if form.is_valid():
            with errors_on(form):
                outcome = form.perform(request.actor, **form.cleaned_data)
                kind, subject = outcome.kind, outcome.subject
                undo = remember(event, kind, subject.pk) if kind and subject else None
                offer_undo(request, outcome.text, undo)
                return redirect(request.path)
    context = {
        "event": event,
        "scope": scope,
        "sittings": state.sittings,
        "forms": [form for form in forms if form.applies or form.is_bound],
        "in_force": in_force(scope),
    }
    return render(request, "incidents/page.html", context)


@member_action()
def update_seating(request: MemberRequest, event: Event) -> HttpResponse:
    """Fits a sitting that has not begun, and those after it, to the players in the event."""
    before = event.revision
    first = get_object_or_404(event.sittings, number=number_in(request.POST.get("sitting", "")))
    reseating.reseat_ahead(event, first=first.number, by=request.actor)
    if event.revision == before:
        raise Conflict(_("The seating cannot be mended by itself. Move the players by hand."))
    report_success(
        request, _("The seating has changed. Print new cards for the tables that are marked.")
    )
    return redirect_back(request, reverse("control", args=[event.slug]))


def in_force(scope: Scope) -> list[tuple[str, str]]:
    """What has been done that can be undone: a sentence and an address for each."""
    return [
        (text, reverse("undo_incident", args=[scope.event.slug, kind.value, row.pk]))
        for text, kind, row in _in_force(scope)
    ]


def _in_force(scope: Scope) -> Iterator[tuple[str, Undo.Kind, Model]]:
    event, concerned = scope.event, {player.pk: player for player in scope.players}
    if event.first_place and scope.is_whole_event:
        yield _("First place has been settled."), Undo.Kind.FIRST_PLACE, event
    for adjustment in event.adjustments.select_related("sitting"):
        if player := concerned.get(adjustment.player_id):
            text = _("Sitting %(sitting)d: %(name)s was adjusted by %(points)+d (%(reason)s).")
            facts = vars(adjustment) | {"sitting": adjustment.sitting.number, "name": player}
            yield text % facts, Undo.Kind.ADJUSTMENT, adjustment
    left = Seat.objects.filter(sitting__event=event).exclude(left_after=None)
    for seat in left.select_related("sitting"):
        if player := concerned.get(seat.player_id):
            text = _("Sitting %(sitting)d: %(name)s left after round %(round)d.")
            facts = {"sitting": seat.sitting.number, "name": player, "round": seat.left_after}
            yield text % facts, Undo.Kind.LEAVING, seat
    for table in scope.tables:
        if table.ended_after is not None:
            text = _("The game at table %(number)d was ended after round %(ended_after)d.")
            yield text % vars(table), Undo.Kind.ENDING, table
    for player in scope.players:
        if player.withdrawn:
            yield _("%(name)s has withdrawn.") % {"name": player}, Undo.Kind.WITHDRAWAL, player
        if player.disqualified:
            yield (
                _("%(name)s is disqualified.") % {"name": player},
                Undo.Kind.DISQUALIFICATION,
                player,
            )


class ClockForm(forms.Form):
    starts = forms.TimeField(required=False)
    minutes = forms.IntegerField(min_value=1, max_value=clocks.MOST_MINUTES, required=False)


@member_action()
def change_clock(request: MemberRequest, event: Event, sitting: int) -> HttpResponse:
    row, by = get_object_or_404(event.sittings, number=sitting), request.actor
    match request.POST.get("do"):
        case "pause":
            clocks.pause(row, by=by)
        case "resume":
            clocks.resume(row, by=by)
        case "longer":
            clocks.extend(row, 5, by=by)
        case "shorter":
            clocks.extend(row, -5, by=by)
        case "remove":
            clocks.set_clock(row, None, None, by=by)
        case _set:
            form = ClockForm(request.POST)
            if not form.is_valid() or not any(form.cleaned_data.values()):
                raise Refused(
                    _("Give a start time such as 14:30, a limit of 1 to %(most)d minutes, or both.")
                    % {"most": clocks.MOST_MINUTES}
                )
            starts = form.cleaned_data["starts"]
            starts_at = None if starts is None else _moment(event, starts)
            clocks.set_clock(row, starts_at, form.cleaned_data["minutes"], by=by)
    return redirect_back(request, reverse("control", args=[event.slug]))


def _moment(event: Event, starts: time) -> datetime:
    """That time on the event's day if it is still to come, else the nearest such time."""
    now = timezone.localtime()
    days = [now.date() + timedelta(days=offset) for offset in (-1, 0, 1)]
    if event.date and event.date > now.date():
        days = [event.date]
    moments = (datetime.combine(day, starts, now.tzinfo) for day in days)
    return min(moments, key=lambda moment: abs(moment - now))
