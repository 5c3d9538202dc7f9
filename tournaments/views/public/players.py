"""One player's page: table and seat, rank and games. The stream keeps all three current."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from django.http import Http404

from tournaments.common.formatting import stage_name
from tournaments.core.access import VisibleScores
from tournaments.core.cache import Cache, Version
from tournaments.draws.progress import Progress, progress
from tournaments.live.board import board, board_mark, compact, stream_head
from tournaments.models import Event, Player
from tournaments.players.roster import announced, unannounced
from tournaments.standings.games import TableGame, all_games, own_game
from tournaments.standings.measure_names import HEADINGS
from tournaments.standings.outlook import outlook
from tournaments.standings.ranking import Standings, measured, standings
from tournaments.views.public import tables
from tournaments.views.public.game_rows import Game, rows_of
from tournaments.views.public.page_cache import Page, PageRequest, public_page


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
        Game(table, table.players.index(number) + 1, own_game(table, number))
        for table in field.tables
        if number in table.players
    ]
    coming = [sitting.number for sitting in tables.now_and_next(field.state)]
    context: dict[str, Any] = {
        "stream_head": field.head,
        "state": field.state,
        "player": field.players[number],
        "games": rows_of(event, games),
        "coming": [game for game in games if game.table.sitting in coming],
    }
    if not (found := field.standings):
        return "public/player.html", context

    standing = next((row for row in found.result if row.player == number), None)
    if standing and not found.is_disqualified(standing):
        stage = found.stages[standing.stage - 1]
        context |= {
            "standing": standing,
            "stage_name": stage_name(stage.number, len(found.stages), found.group_of(standing)),
            "figures": [(m, HEADINGS[m], measured(standing.figures, m)) for m in stage.measures],
            "to_cut": outlook(found, standing),
            "awaiting_card": number in found.awaiting_card,
        }
    context |= visit.standings_unless_kept(field.mark)
    return "public/player.html", context | {"board": "" if context["kept"] else field.board}


def _field(event: Event, scores: VisibleScores) -> _Field:
    head, state, games = stream_head(event), progress(event), all_games(event, scores)
    if scores is VisibleScores.NONE:
        return _Field(head, state, {player.number: player for player in announced(event)}, games)
    found, rows = standings(event, scores), compact(board(event, scores))
    private = set(unannounced(event).values_list("number", flat=True))
    players = {number: one for number, one in found.players.items() if number not in private}
    return _Field(head, state, players, games, found, rows, board_mark(event, scores))
