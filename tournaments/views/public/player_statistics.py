"""One player's charts and bidding figures. They need every round, so they have their own page."""

from django.shortcuts import get_object_or_404

from tournaments.core.access import VisibleScores
from tournaments.players.roster import announced
from tournaments.sheets.table_sheet import sheets_of
from tournaments.standings.games import all_games, own_game
from tournaments.standings.statistics import player_bidding, ranks_by_sitting
from tournaments.views.public import charts
from tournaments.views.public.page_cache import Page, PageRequest, public_page

_TEMPLATE = "public/player_statistics.html"


@public_page
def statistics_page(visit: PageRequest, number: int) -> Page:
    event, scores = visit.event, visit.scores
    player = get_object_or_404(announced(event), number=number)
    if scores is VisibleScores.NONE:
        return _TEMPLATE, {"player": player}
    sheets = sheets_of(event.tables.filter(seats__player=player, complete__gt=0, unchecked=False))
    played = [sheet for sheet in sheets if scores.shows(sheet.table.confirmed)]
    tables = [table for table in all_games(event, scores) if number in table.players]
    games = (own_game(table, number) for table in tables)
    ranks = ranks_by_sitting(event, scores).items()
    return _TEMPLATE, {
        "player": player,
        "bidding": player_bidding(player, played),
        "has_signed_games": any(table.unchecked for table in tables),
        "best_game": max((g.points for g in games if g and g.state == "finished"), default=None),
        "race": charts.race(played[-1]) if played else None,
        "ranks": charts.ranks([(n, rank) for n, own in ranks if (rank := own.get(number))]),
    }
