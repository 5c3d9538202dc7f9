from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from tournaments.common.exceptions import Conflict
from tournaments.core.access import Actor
from tournaments.core.transactions import changes_event
from tournaments.core.undo_log import remember
from tournaments.draws import reseating
from tournaments.draws.progress import Progress, progress
from tournaments.events.chairs import chairs
from tournaments.models import Event, Player, Sitting
from tournaments.models.tables import BEGUN
from tournaments.players import stamps
from tournaments.standings.podium import winners
from tournaments.views.decorators import MemberRequest, member_action, member_required
from tournaments.views.forms import number_in, numbers_in
from tournaments.views.incidents.game_forms import Adjust, Leave, TimeUp
from tournaments.views.incidents.in_force import in_force
from tournaments.views.incidents.incident import Incident, Outcome, Question
from tournaments.views.incidents.player_forms import (
    Disqualify,
    FirstPlace,
    GoHome,
    LateEntry,
    Withdraw,
)
from tournaments.views.incidents.scope import Scope
from tournaments.views.incidents.seating_forms import Move, Swap
from tournaments.views.made_for import if_outdated_go_to, made_for, player_for
from tournaments.views.responses import errors_on, redirect_back, report_success
from tournaments.views.undo import offer_undo

INCIDENTS = (FirstPlace, Adjust, Move, Swap, Leave, TimeUp, LateEntry, GoHome, Withdraw, Disqualify)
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
    player = None if number is None else player_for(request, event, number)
    # The next sitting may become the current one while the form is being filled in.
    if sitting is None:
        sitting = number_in(request.POST.get("sitting") or request.GET.get("sitting", ""))
    if request.method == "POST" and sitting and sitting > len(state.sittings):
        sentence = _("Nothing was changed. The draw for sitting %(number)d has been taken back.")
        messages.error(request, sentence % {"number": sitting})
        return redirect("incidents", event.slug)
    shown = (
        _usual_sitting(event, state, player)
        if sitting is None
        else get_object_or_404(event.sittings, number=sitting)
    )
    at_table = (
        None if table is None else get_object_or_404(event.tables, sitting=shown, number=table)
    )
    scope = Scope(event, shown, at_table, player, request.GET.get("q", ""))
    sent = request.POST.get("incident")
    chosen = (request.POST.get(f"{sent}-{field}", "") for field in _NAME_A_PLAYER)
    stamps.check(event, made_for(request, numbers_in(chosen)))
    forms = [kind(scope, request.POST if kind.prefix == sent else None) for kind in INCIDENTS]
    for form in forms:
        if form.is_valid():
            with errors_on(form):
                try:
                    outcome = _perform(event, form, by=request.actor)
                except Question as question:
                    form.question = question
                    break
                kind, subject = outcome.kind, outcome.subject
                undo = remember(event, kind, subject.pk) if kind and subject else None
                offer_undo(request, outcome.text, undo)
                return redirect(scope.address)
    if sent:
        # What was rolled back may still show in the rows that the form has worked on.
        event.refresh_from_db()
        scope = Scope(event, shown, at_table, player, request.GET.get("q", ""))
    context = {
        "event": event,
        "scope": scope,
        "sittings": state.sittings,
        "chairs": chairs(event, state),
        "forms": [form for form in forms if form.applies or form.is_bound],
        "in_force": in_force(scope),
    }
    return render(request, "incidents/page.html", context)


def _usual_sitting(event: Event, state: Progress, player: Player | None) -> Sitting | None:
    """What happens to a player concerns their latest game, and not one that is published ahead."""
    if player is None:
        return state.current
    games = (
        event.tables.filter(seats__player=player)
        .select_related("sitting")
        .order_by("sitting__number")
    )
    if game := games.filter(BEGUN).last():
        is_under_way = state.current and state.current.tables.filter(BEGUN).exists()
        if not (
            is_under_way and games.filter(sitting=state.current, sitting__gt=game.sitting).exists()
        ):
            return game.sitting
    return state.current


@changes_event
def _perform(event: Event, form: Incident, *, by: Actor) -> Outcome:
    """What would give a finished event another winner is done only after a yes."""
    if not event.finished_at or form.names_the_winner:
        return form.perform(by, **form.cleaned_data)
    before, outcome = winners(event), form.perform(by, **form.cleaned_data)
    if (after := winners(event)) != before:
        sentence = _(
            "The event is finished, and this would move first place from %(old)s to %(new)s."
        )
        form.ask(sentence % {"old": before or "–", "new": after or "–"})
    return outcome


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
    return redirect_back(request, "control", event.slug)
