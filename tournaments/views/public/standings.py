"""An event's first page: where do I sit, and how am I doing?"""

from typing import Any

from django.http import Http404

from tournaments.common import names
from tournaments.common.formatting import stage_name
from tournaments.core.access import VisibleScores
from tournaments.draws.progress import progress
from tournaments.live.board import board, board_mark, compact, mark_of
from tournaments.players.waiting_list import open_terms
from tournaments.standings.games import shown_adjustments
from tournaments.standings.ranking import standings
from tournaments.standings.rows import sections
from tournaments.standings.settled_ties import ties_under_list
from tournaments.views.public import invitation, sharing, tables
from tournaments.views.public.page_cache import Page, PageRequest, public_page


@public_page
def standings_page(visit: PageRequest) -> Page:
    event, state = visit.event, progress(visit.event)
    terms = open_terms(event)
    context: dict[str, Any] = {
        "state": state,
        "preview": sharing.link_preview(visit),
        "sign_up_open": bool(terms),
        "holds_until": terms and terms.closes_at,
        "has_sign_ups": not event.finished_at and event.sign_ups.exists(),
    }
    if not state.sittings:
        return "public/event_front.html", context | invitation.front_of(event)
    if visit.scores is VisibleScores.NONE:
        return "public/standings.html", context | {"players": tables.players_by_name(event)}

    found, query = standings(event, visit.scores), visit.request.GET
    stages = {str(n): stage_name(n, len(found.stages)) for n in range(1, len(found.by_stage) + 1)}
    stage, club, category = (query.get(name, "") for name in ("stage", "club", "class"))
    if stage and stage not in stages:
        raise Http404
    number = int(stage) if stage else None
    shown = number or len(found.by_stage)
    people = [
        (one.number, one.label, one.club, one.category, one.withdrawn, one.disqualified_in)
        for one in found.players.values()
    ]
    mark = mark_of(board_mark(event, visit.scores), people, len(state.stages), found.finished)
    context |= visit.standings_unless_kept(mark)
    if not context["kept"]:
        context["board"] = compact(board(event, visit.scores))
        context["sections"] = sections(
            event, visit.scores, stage=number, club=club, category=category
        )
        context["starred"] = any(
            row.figures.provisional for section in context["sections"] for row in section.rows
        )
    context |= sharing.beside_the_standings(event, found, whole=not (stage or club or category))
    clubs = names.distinct(player.club for player in found.players.values())
    categories = names.classes_in(player.category for player in found.players.values())
    return "public/standings.html", context | {
        "narrowed_to": [*_spelt(club, clubs), *_spelt(category, categories)],
        "chosen": {"stage": stage, "club": club, "category": category},
        "sittings_left": state.has_sittings_left(found.stages[shown - 1]),
        "groups_next": any(one.groups for one in found.stages[shown : shown + 1]),
        "filtered": bool(club or category),
        "stages": stages if len(stages) > 1 else {},
        "clubs": clubs,
        "categories": categories,
        "settled": ties_under_list(event, found, number),
        "adjustments": shown_adjustments(event, visit.scores).select_related("player", "sitting"),
    }


def _spelt(asked: str, known: list[str]) -> list[str]:
    """As the event has it, so that an address cannot put its own words in the heading."""
    return [name for name in known if names.comparable(name) == names.comparable(asked)]
