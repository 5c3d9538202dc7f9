"""An event's rules and statistics."""

from collections import defaultdict

from django.utils.translation import gettext as _

from tournaments.common import names
from tournaments.common.formatting import stage_name
from tournaments.core.access import VisibleScores
from tournaments.draws.progress import progress
from tournaments.standings.measure_names import MEASURE_NAMES
from tournaments.standings.statistics import event_statistics
from tournaments.views.public.page_cache import Page, PageRequest, public_page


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
