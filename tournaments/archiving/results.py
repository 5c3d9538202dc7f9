"""Standings as an archive states them."""

from collections.abc import Sequence

from scoring.ranking import Standing
from tournaments.archiving.format import Results, Row
from tournaments.common.formatting import decimal
from tournaments.standings.ranking import Standings


def results_of(standings: Standings) -> Results:
    return Results(_rows(standings.result), [_rows(stage) for stage in standings.by_stage])


def _rows(standings: Sequence[Standing]) -> list[Row]:
    return [
        Row(
            rank=row.rank,
            number=row.player,
            stage=row.stage,
            points=row.figures.points,
            placement=decimal(row.figures.placement),
            wins=decimal(row.figures.wins),
            made=row.figures.made,
            best_game=row.figures.best_game,
            provisional=row.figures.provisional,
        )
        for row in standings
    ]
