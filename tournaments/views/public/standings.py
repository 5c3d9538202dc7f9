"""An event's first page: where do I sit, and how am I doing?"""

from django.http import Http404

from tournaments.common import names
from tournaments.common.formatting import stage_name
from tournaments.core.access import VisibleScores
from tournaments.draws.progress import progress
from tournaments.live.board import board, compact
from tournaments.players.waiting_list import open_terms
from tournaments.standings.games import shown_adjustments
from tournaments.standings.ranking import standings
from tournaments.standings.rows import sections, settled_by_hand
from tournaments.views.public import tables
from tournaments.views.public.page_cache import Page, PageRequest, public_page


@public_page
def standings_page(visit: PageRequest) -> Page:
    event, state = visit.event, progress(visit.event)
    where = [
        [sitting.number, {c.number: [c.table, c.seat] for c in tables.seat_rows(sitting)}]
        for sitting in tables.now_and_next(state)
    ]
    terms = open_terms(event)
    context = {
        "state": state,
        "seats": compact(where),
        "sign_up_open": bool(terms),
        "holds_until": terms and terms.closes_at,
        "has_sign_ups": not event.finished_at and event.sign_ups.exists(),
    }
    if visit.scores is VisibleScores.NONE:
        return "public/standings.html", context | {"players": tables.players_by_name(event)}

    found, query = standings(event, visit.scores), visit.request.GET
    stages = {str(n): stage_name(n, len(found.stages)) for n in range(1, len(found.by_stage) + 1)}
    stage, club, category = (query.get(name, "") for name in ("stage", "club", "class"))
    if stage and stage not in stages:
        raise Http404
    return "public/standings.html", context | {
        "board": compact(board(event, visit.scores)),
        "sections": sections(
            event, visit.scores, stage=int(stage) if stage else None, club=club, category=category
        ),
        "chosen": {"stage": stage, "club": club, "category": category},
        "filtered": bool(club or category),
        "stages": stages if len(stages) > 1 else {},
        "clubs": names.distinct(player.club for player in found.players.values()),
        "categories": names.distinct(player.category for player in found.players.values()),
        "settled": settled_by_hand(event, found),
        "adjustments": shown_adjustments(event, visit.scores).select_related("player", "sitting"),
    }
