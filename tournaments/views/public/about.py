"""The site's list of events, and an event's rules and statistics."""

from collections import defaultdict

from django.core.paginator import Paginator
from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from tournaments.common import names
from tournaments.common.formatting import stage_name
from tournaments.common.lanes import Lane, in_lane
from tournaments.core import access
from tournaments.core.access import VisibleScores
from tournaments.core.cache import Cache, Version
from tournaments.draws.progress import progress
from tournaments.models import Event
from tournaments.standings.podium import in_first_place
from tournaments.standings.ranking import standings
from tournaments.standings.rows import MEASURE_NAMES
from tournaments.standings.statistics import event_statistics
from tournaments.views.public.page_cache import Page, PageRequest, public_page

_PAST_EVENTS_A_PAGE = 20
# Two pages of past events are more than the standings' own cache holds.
_past_winners = Cache[str](512)


@public_page
def rules(visit: PageRequest) -> Page:
    state = progress(visit.event)
    planned = [sitting.game_rules for sitting in state.sittings] + [
        stage.game_rules
        for stage in state.stages
        for _undrawn in range(stage.sitting_count - len(state.drawn(stage)))
    ]
    sittings_by_rules = defaultdict(list)
    for number, game_rules in enumerate(planned, 1):
        sittings_by_rules[game_rules].append(number)
    stages = [
        (stage, stage_name(stage.number, len(state.stages)), map(MEASURE_NAMES.get, stage.measures))
        for stage in state.stages
    ]
    return "public/rules.html", {
        "state": state,
        "rule_sets": list(sittings_by_rules.items()),
        "stages": stages,
    }


@public_page
def statistics(visit: PageRequest) -> Page:
    state = progress(visit.event)
    if visit.scores is VisibleScores.NONE:
        return "public/statistics.html", {"state": state}
    found = event_statistics(visit.event, visit.scores)
    labels = dict(visit.event.players.values_list("number", "label"))
    titled = (
        (_("Best game"), found.best_game),
        (_("Longest run of bids made"), found.longest_run),
        (_("Most bids made"), found.most_made),
        (_("Most zero bids made"), found.most_zero_bids_made),
    )
    records = [
        (title, record.value, sorted((labels[n] for n in record.holders), key=names.sort_key))
        for title, record in titled
        if record
    ]
    return "public/statistics.html", {
        "state": state,
        "bidding": found.bidding,
        "records": records,
        "has_signed_games": found.has_signed_games,
    }


@in_lane(Lane.CROWD)
@require_safe
def front(request: HttpRequest) -> HttpResponse:
    listed = Event.objects.filter(listed=True)
    coming = listed.filter(finished_at=None).order_by(F("date").asc(nulls_last=True), "pk")
    finished = listed.filter(finished_at__isnull=False).order_by("-finished_at", "-pk")
    page = Paginator(finished, _PAST_EVENTS_A_PAGE).get_page(request.GET.get("page"))
    past = [(event, _winners(event)) for event in page]
    return render(request, "public/front.html", {"coming": coming, "past": past, "page": page})


def _winners(event: Event) -> str:
    if (scores := access.public_scores(event)) is VisibleScores.NONE:
        return ""

    def listed() -> str:
        return ", ".join(player.label for player in in_first_place(standings(event, scores)))

    return _past_winners.get(Version.of(event), None, listed).value
