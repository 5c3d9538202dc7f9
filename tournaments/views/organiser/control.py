"""The control page: the next step, and how the tables are getting on."""

from typing import Literal

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from scoring.rules import FEWEST_PLAYERS
from tournaments.common.addresses import reaches_phones, site_address
from tournaments.common.formatting import stage_name
from tournaments.core.access import table_at
from tournaments.draws import next_draw, publishing
from tournaments.draws.pace import paces
from tournaments.draws.progress import (
    Progress,
    TableTally,
    last_begun,
    last_played_unseen,
    progress,
    table_tallies,
)
from tournaments.events import finishing
from tournaments.events.usual_prizes import split_clubs
from tournaments.models import Draft, Event, Role, SharedCode, Sitting
from tournaments.models.players import IN_PLAY
from tournaments.sheets import hosting
from tournaments.standings.podium import in_first_place
from tournaments.standings.prizes import prize_list
from tournaments.standings.ranking import standings
from tournaments.views.decorators import MemberRequest, member_action, member_required
from tournaments.views.forms import numbers_in
from tournaments.views.one_game import offers_copies
from tournaments.views.organiser.draft import favours_small_tables, questions_before_draw
from tournaments.views.organiser.stages import telling_of_released_rankings
from tournaments.views.organiser.tiles import tiles
from tournaments.views.public import steering
from tournaments.views.responses import redirect_back, redirect_with, report_success

# More tables than this leave their players' names to a tooltip.
_MOST_WITH_NAMES = 12

# Each has a template in organiser/steps/.
_Step = Literal["players", "draw", "print", "cards", "play", "finish", "results"]


@member_required(Role.DESK)
def control(request: MemberRequest, event: Event) -> HttpResponse:
    state = progress(event)
    tallies = {str(tally.sitting.number): tally for tally in table_tallies(event, state)}
    current = tallies[str(state.current.number)] if state.current else None
    shown = tallies.get(request.GET.get("sitting", ""), current)
    sitting = shown.sitting if shown else None
    tables = paces(sitting, timezone.now()) if sitting else []
    players = event.players.filter(IN_PLAY).count()
    address = site_address(request)
    unseen = last_played_unseen(event)
    step = _step(event, state, current, players, unseen)
    context = {
        "event": event,
        "state": state,
        "step": step,
        "players": players,
        "can_draw_early": state.next_stage and not next_draw.needs_results(state.next_stage, state),
        "tallies": tallies.values(),
        "current": state.current,
        "sitting": sitting,
        "tally": shown,
        "stage_name": sitting and stage_name(sitting.stage.number, len(state.stages)),
        "can_take_back": sitting and sitting.number > max(last_begun(event), unseen),
        "tables": tables,
        "tiles": tiles(tables, _protested(request, event, sitting)),
        "with_names": len(tables) <= _MOST_WITH_NAMES,
        "single_game": state.planned == len(tables) == 1,
        "offers_copies": offers_copies(event, state, players),
        "last_finish": max((pace.finish for pace in tables if pace.finish), default=None),
        "calls": event.tables.exclude(calling_since=None)
        .select_related("sitting")
        .order_by("calling_since"),
        "unconfirmed": sum(tally.unconfirmed for tally in tallies.values()),
        "draft": Draft.objects.filter(event=event, number=state.next_number).only("number").first(),
        "by_phone": SharedCode.of(event) is not None,
        "site": address,
        "reaches_phones": reaches_phones(address),
        "mixed_stage": sitting
        and favours_small_tables(
            event, state, sitting.stage, ((t.table.group, len(t.players)) for t in tables)
        ),
    }
    if request.actor.organises:
        context |= steering.buttons(event)
    if step == "draw":
        context |= questions_before_draw(event, state)
    elif step == "print":
        context["unplayed"] = finishing.unplayed_at_the_end(event, state)
    elif step == "results":
        context["winners"] = [player.label for player in in_first_place(standings(event))]
        context |= {"has_prizes": bool(prize_list(event)), "split_clubs": split_clubs(event)}
    context["warned_in_step"] = step == "finish" or "places" in context
    return render(request, "organiser/control.html", context)


def _protested(request: MemberRequest, event: Event, sitting: Sitting | None) -> set[int | None]:
    """Only organisers see the cases."""
    if sitting is None or not request.actor.organises:
        return set()
    cases = event.protests.filter(closed_at=None, sitting=sitting.number)
    return set(cases.values_list("table", flat=True))


@member_action()
def finish(request: MemberRequest, event: Event) -> HttpResponse:
    """`drop` holds the keys of the sittings that the organiser agreed to drop."""
    agreed = numbers_in(request.POST.getlist("drop"))
    unplayed = [sitting.pk for sitting in finishing.unplayed_at_the_end(event, progress(event))]
    dropping = bool(unplayed) and unplayed == agreed
    with telling_of_released_rankings(request, event):
        finishing.finish(event, drop_unplayed=dropping, by=request.actor)
    if dropping:
        report_success(request, _("The unplayed sittings are dropped, and the event is finished."))
    else:
        report_success(
            request, _("The event is finished."), undo=reverse("resume", args=[event.slug])
        )
    return redirect("control", event.slug)


@member_action()
def resume(request: MemberRequest, event: Event) -> HttpResponse:
    finishing.resume(event, by=request.actor)
    return redirect_with(
        request, _("The event is open again. Its sheets stay confirmed."), "control", event.slug
    )


@member_action()
def take_back(request: MemberRequest, event: Event, sitting: int) -> HttpResponse:
    """`drawn` is the key of the sitting that the page showed, since a new draw gets its number."""
    if published := event.sittings.filter(number=sitting).first():
        if request.POST.get("drawn", str(published.pk)) != str(published.pk):
            sentence = _(
                "Nothing was taken back. Sitting %(number)d has been drawn anew since the page "
                "was opened."
            )
            messages.warning(request, sentence % {"number": sitting})
            return redirect("control", event.slug)
        with telling_of_released_rankings(request, event):
            publishing.take_back(published, by=request.actor)
    report_success(request, _("The draw is taken back. Cards printed for it no longer work."))
    return redirect("control", event.slug)


def _step(
    event: Event, state: Progress, current: TableTally | None, players: int, unseen: int
) -> _Step:
    if event.finished_at:
        return "results"
    if state.unfinished and current:
        if current.sitting.number <= unseen:
            return "cards"
        return "play" if current.begun else "print"
    if not state.next_stage:
        return "finish"
    return "draw" if state.sittings or players >= FEWEST_PLAYERS else "players"


@member_action(Role.DESK)
def answer_call(request: MemberRequest, event: Event, sitting: int, table: int) -> HttpResponse:
    calling = table_at(event, sitting, table)
    hosting.end_call(calling, by=request.actor)
    return redirect_back(request, "control", event.slug)
