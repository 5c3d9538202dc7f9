"""One player's page: table and seat, rank and games. The stream keeps all three current."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from django.http import Http404
from django.utils.translation import gettext as _

from scoring.ranking import Standing
from tournaments.common.formatting import figure, stage_name
from tournaments.core.access import VisibleScores
from tournaments.core.cache import Cache, Version
from tournaments.draws.progress import Progress, progress
from tournaments.live.board import board, board_mark, compact, stream_head
from tournaments.models import Event, Player
from tournaments.standings.games import OwnGame, TableGame, all_games, own_game
from tournaments.standings.ranking import Standings, measured, standings
from tournaments.standings.rows import HEADINGS, MEASURE_NAMES, cut_to_show
from tournaments.views.public import tables
from tournaments.views.public.page_cache import Page, PageRequest, public_page


class _Game(NamedTuple):
    table: TableGame
    seat: int
    own: OwnGame | None


@dataclass(frozen=True)
class _Field:
    """What all players' pages are made from, so that one of them needs no query of its own."""

    head: dict[str, int]
    state: Progress
    players: Mapping[int, Player]
    tables: Iterable[TableGame]
    standings: Standings | None = None
    board: str = ""
    mark: str = ""


_fields = Cache[_Field](4)


@public_page
def player_page(visit: PageRequest, number: int) -> Page:
    event, scores = visit.event, visit.scores
    field = _fields.get(
        Version.of(event), scores, partial(_field, event, scores), visit.takes
    ).value
    if number not in field.players:
        raise Http404
    games = [
        _Game(table, table.players.index(number) + 1, own_game(table, number))
        for table in field.tables
        if number in table.players
    ]
    coming = [sitting.number for sitting in tables.now_and_next(field.state)]
    context: dict[str, Any] = {
        "stream_head": field.head,
        "state": field.state,
        "player": field.players[number],
        "games": games,
        "coming": [game for game in games if game.table.sitting in coming],
    }
    if not (found := field.standings):
        return "public/player.html", context

    standing = next((row for row in found.result if row.player == number), None)
    if standing and not found.is_disqualified(standing):
        stage = found.stages[standing.stage - 1]
        context |= {
            "standing": standing,
            "stage_name": stage_name(stage.number, len(found.stages)),
            "figures": [(m, HEADINGS[m], measured(standing.figures, m)) for m in stage.measures],
            "to_cut": _distance_to_cut(found, standing),
            "awaiting_card": number in found.awaiting_card,
        }
    context |= visit.standings_unless_kept(field.mark)
    return "public/player.html", context | {"board": "" if context["kept"] else field.board}


def _field(event: Event, scores: VisibleScores) -> _Field:
    head, state, games = stream_head(event), progress(event), all_games(event, scores)
    if scores is VisibleScores.NONE:
        return _Field(head, state, {player.number: player for player in event.players.all()}, games)
    found, rows = standings(event, scores), compact(board(event, scores))
    return _Field(head, state, found.players, games, found, rows, board_mark(event, scores))


def _distance_to_cut(found: Standings, standing: Standing) -> str:
    """To the nearest player across the line, on the first measure that tells them apart."""
    if standing.rank is None:
        return _("No game that counts")
    stage = len(found.by_stage)
    cut = cut_to_show(found, stage)
    able = [row for row in found.by_stage[-1] if row.rank and not found.players[row.player].out]
    if cut is None or all(row.player != standing.player for row in able):
        return ""
    if standing.player in cut.tied:
        return _("Level at the cut")
    places = len(cut.safe) + cut.places
    if len(able) <= places:
        return ""
    above = standing.player in cut.safe
    other = able[places if above else places - 1]
    for measure in found.stages[stage - 1].measures:
        if gap := abs(getattr(standing.figures, measure) - getattr(other.figures, measure)):
            break
    else:
        return ""
    sentence = (
        _("Above the cut by %(gap)s on %(measure)s")
        if above
        else _("Below the cut by %(gap)s on %(measure)s")
    )
    return sentence % {"gap": figure(gap), "measure": MEASURE_NAMES[measure]}
