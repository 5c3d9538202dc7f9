"""One player's page: table and seat, rank, games and statistics."""

from dataclasses import dataclass
from typing import Any

from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from scoring.ranking import Standing
from tournaments.common.formatting import figure, stage_name
from tournaments.core.access import VisibleScores
from tournaments.draws.progress import progress
from tournaments.models import Player, Seat
from tournaments.sheets.table_sheet import TableSheet, sheets_of
from tournaments.standings.games import may_show
from tournaments.standings.ranking import Standings
from tournaments.standings.rows import HEADINGS, MEASURE_NAMES, cut_to_show
from tournaments.standings.statistics import player_bidding
from tournaments.views.public import charts, seats
from tournaments.views.public.page_cache import Page, PageRequest, public_page
from tournaments.views.public.player_standings import player_standings


@dataclass(frozen=True)
class _Game:
    """`points` is None where nothing counts or may be shown, and `place` also for a leaver."""

    sheet: TableSheet
    seat: Seat
    shown: bool
    points: int | None
    place: int | None


@public_page
def player_page(visit: PageRequest, number: int) -> Page:
    event, scores, state = visit.event, visit.scores, progress(visit.event)
    player = get_object_or_404(event.players, number=number)
    sheets = sheets_of(event.tables.filter(seats__player=player))
    games = [_game(sheet, player, scores) for sheet in sheets]
    coming = seats.now_and_next(state)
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
    if standing := next((row for row in found.result if row.player == number), None):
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
    return "public/player.html", context | {
        "board": field.board,
        "bidding": player_bidding(player, (game.sheet for game in played)),
        "best_game": max((game.points or 0 for game in finished), default=None),
        "race": charts.race(played[-1].sheet) if played else None,
        "ranks": charts.ranks(history),
    }


def _game(sheet: TableSheet, player: Player, scores: VisibleScores) -> _Game:
    index = [seat.player_id for seat in sheet.seats].index(player.pk)
    seat, table = sheet.seats[index], sheet.table
    shown = may_show(table, scores)
    if not shown or not table.counts:
        return _Game(sheet, seat, shown, None, None)
    if seat.kept_points is not None:
        return _Game(sheet, seat, shown, seat.kept_points + sheet.adjusted[index], None)
    return _Game(sheet, seat, shown, sheet.totals[index], sheet.places[index])


def _distance_to_cut(found: Standings, standing: Standing) -> str:
    """To the nearest player across the line, on the first measure that tells them apart."""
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
