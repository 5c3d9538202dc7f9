"""One player's page: table and seat, rank, games and statistics."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from scoring.ranking import Standing
from tournaments.common.formatting import figure, stage_name
from tournaments.core import access
from tournaments.core.access import VisibleScores
from tournaments.core.cache import Cache, Entry, Version, until_changed
from tournaments.draws.progress import progress
from tournaments.live.board import board, board_mark, compact, stream_head
from tournaments.models import Player, Seat
from tournaments.sheets.table_sheet import TableSheet, sheets_of
from tournaments.standings.ranking import Standings, standings
from tournaments.standings.rows import HEADINGS, MEASURE_NAMES, cut_to_show
from tournaments.standings.statistics import player_bidding, ranks_by_sitting
from tournaments.views.public import charts, tables
from tournaments.views.public.page_cache import Page, PageRequest, public_page


@dataclass(frozen=True)
class _Game:
    """`points` is None where nothing counts or may be shown, and `place` also for a leaver."""

    sheet: TableSheet
    seat: Seat
    shown: bool
    points: int | None
    place: int | None


_progress = until_changed(progress)


@public_page
def player_page(visit: PageRequest, number: int) -> Page:
    event, scores, state = visit.event, visit.scores, _progress(visit.event)
    player = get_object_or_404(event.players, number=number)
    sheets = sheets_of(event.tables.filter(seats__player=player))
    games = [_game(sheet, player, scores) for sheet in sheets]
    coming = tables.now_and_next(state)
    context: dict[str, Any] = {
        "state": state,
        "player": player,
        "games": games,
        "coming": [game for game in games if game.sheet.table.sitting in coming],
        "watched": [sheet.table.pk for sheet in sheets],
    }
    if scores is VisibleScores.NONE:
        return "public/player.html", context

    field = player_standings(visit)
    found = field.standings
    standing = next((row for row in found.result if row.player == number), None)
    if standing and not found.is_disqualified(standing):
        stage = found.stages[standing.stage - 1]
        context |= {
            "standing": standing,
            "stage_name": stage_name(stage.number, len(found.stages)),
            "figures": [(m, HEADINGS[m], getattr(standing.figures, m)) for m in stage.measures],
            "to_cut": _distance_to_cut(found, standing),
            "awaiting_card": number in found.awaiting_card,
        }
    history = [(n, r) for n, ranks in field.ranks_by_sitting.items() if (r := ranks.get(number))]
    played = [game for game in games if game.shown and game.sheet.table.complete]
    finished = (game for game in games if game.place and game.sheet.table.finished)
    context |= visit.standings_unless_kept(field.mark)
    return "public/player.html", context | {
        "board": "" if context["kept"] else field.board,
        "bidding": player_bidding(player, (game.sheet for game in played)),
        "best_game": max((game.points or 0 for game in finished), default=None),
        "race": charts.race(played[-1].sheet) if played else None,
        "ranks": charts.ranks(history),
    }


def _game(sheet: TableSheet, player: Player, scores: VisibleScores) -> _Game:
    index = [seat.player_id for seat in sheet.seats].index(player.pk)
    seat, table = sheet.seats[index], sheet.table
    shown = scores.shows(table.confirmed)
    if not shown or not table.counts:
        return _Game(sheet, seat, shown, None, None)
    if seat.kept_points is not None:
        return _Game(sheet, seat, shown, seat.kept_points + sheet.adjusted[index], None)
    return _Game(sheet, seat, shown, sheet.totals[index], sheet.places[index])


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


_RECENT_SECONDS = 10


@dataclass(frozen=True)
class PlayerStandings:
    standings: Standings
    board: str
    mark: str
    ranks_by_sitting: Mapping[int, Mapping[int, int | None]]


_cache = Cache[PlayerStandings](4)


def player_standings(visit: PageRequest) -> PlayerStandings:
    """A live page that fetches for its own table's sake gets a recent one.

    The stream completes it. Otherwise every save in the hall would cost a ranking of the field.
    """
    event, scores, version = visit.event, visit.scores, Version.of(visit.event)
    follows_stream = "X-Revision" in visit.request.headers and scores is access.public_scores(event)

    def make() -> PlayerStandings:
        found = standings(event, scores)
        return PlayerStandings(
            found,
            compact(board(event, scores)),
            board_mark(event, scores),
            ranks_by_sitting(event, scores),
        )

    def accept(entry: Entry[PlayerStandings]) -> bool:
        return entry.begun > visit.asked or (
            follows_stream and entry.is_recent(version, _RECENT_SECONDS)
        )

    key = scores, stream_head(event)["layout"], stream_head(event)["sitting"]
    return _cache.get(version, key, make, accept).value
