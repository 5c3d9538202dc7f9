"""The standings of each stage, and the final result, from the totals stored with the seats."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter
from typing import Any

from django.utils.translation import gettext as _

from scoring import ranking
from scoring.ranking import Game, Standing
from tournaments.common.exceptions import Forbidden
from tournaments.common.formatting import decimal
from tournaments.core.access import VisibleScores
from tournaments.core.cache import until_changed
from tournaments.models import Event, Player, Stage
from tournaments.standings.games import table_games

# A table's stage, its players, its game if that counts, and whether it is awaited or unchecked.
Played = tuple[int, Sequence[int], Game | None, bool, bool]


@dataclass(frozen=True)
class Standings:
    """`by_stage` has the first stage and every later one that has been drawn, in order."""

    players: Mapping[int, Player]
    stages: Sequence[Stage]
    by_stage: Sequence[Sequence[Standing]]
    result: Sequence[Standing]
    # Start numbers at a table that plays on paper and has not handed in its card.
    awaiting_card: frozenset[int]
    # Those whose figures rest in part on a card's signed totals.
    unchecked: frozenset[int]

    def cut_after(self, stage: int) -> ranking.Cut | None:
        """Who goes on from this stage as things stand. None where nobody is cut."""
        if stage >= len(self.stages) or not (places := self.stages[stage].cut):
            return None
        if stage < len(self.by_stage):
            return ranking.Cut(tuple(standing.player for standing in self.by_stage[stage]))
        out = {number for number, player in self.players.items() if player.out}
        return ranking.cut(self.by_stage[stage - 1], places, out=out)


def standings(event: Event, scores: VisibleScores = VisibleScores.ALL) -> Standings:
    if scores is VisibleScores.NONE:
        raise Forbidden(_("The organiser has hidden the standings."), code="standings_hidden")
    return _current(event, scores)


@until_changed
def _current(event: Event, scores: VisibleScores) -> Standings:
    return compute(event, scores)


def compute(
    event: Event, scores: VisibleScores = VisibleScores.ALL, *, before: int | None = None
) -> Standings:
    """With `before`, that sitting's games and later ones are left out."""
    tables = (
        (
            t.stage,
            t.players,
            t.game if before is None or t.sitting < before else None,
            t.awaiting_card,
            t.unchecked,
        )
        for t in table_games(event, scores)
    )
    players = {player.number: player for player in Player.objects.filter(event=event)}
    return ranked(event, list(event.stages.all()), players, tables)


def ranked(
    event: Event, stages: Sequence[Stage], players: Mapping[int, Player], tables: Iterable[Played]
) -> Standings:
    """Makes no query, so the rows need not be stored. `tables` are in the order of their stages."""
    seated, awaiting, unchecked = set[int](), set[int](), set[int]()

    # One at a time: to hold a large event's games would set the garbage collector on them all.
    def games(played: Iterable[Played]) -> Iterator[Game]:
        for _stage, at_table, game, awaiting_card, is_unchecked in played:
            seated.update(at_table)
            awaiting.update(at_table if awaiting_card else ())
            unchecked.update(at_table if is_unchecked else ())
            if game:
                yield game

    by_stage: list[tuple[Standing, ...]] = []
    drawn = groupby(tables, itemgetter(0))
    for stage in stages:
        earlier = by_stage[-1] if by_stage else ()
        carried = {row.player: row.figures for row in earlier} if stage.carry_over else None
        _number, played = next(drawn, (stage.number, iter(())))
        seated.clear()
        figures = ranking.tally(games(played), carried)
        if by_stage and not seated:
            break
        listed = _listed(event, stage, players, seated)
        by_stage.append(
            ranking.rank_stage(
                listed,
                figures,
                stage.measures,
                stage=stage.number,
                earlier=earlier,
                disqualified={
                    n for n in listed if 0 < (players[n].disqualified_in or 0) <= stage.number
                },
            )
        )
    first = [row.player for row in by_stage[-1] if row.rank == 1]
    if event.first_place and event.first_place["among"] == first:
        by_stage[-1] = ranking.settle_first_place(by_stage[-1], event.first_place["winner"])
    result = ranking.final_result(by_stage)
    return Standings(players, stages, by_stage, result, frozenset(awaiting), frozenset(unchecked))


def _listed(
    event: Event, stage: Stage, players: Mapping[int, Player], seated: set[int]
) -> set[int]:
    """Those who have had a seat in the stage, and those who are still to get one."""
    if stage.number == 1:
        expected = {n for n, p in players.items() if p.checked_in or not event.checked_in_only}
    else:
        expected = {n for n in stage.entrants if n in players and not players[n].out}
        # Even with their seat given away, or the stage before would give them a rank.
        expected |= {n for n, p in players.items() if p.disqualified_in == stage.number}
    return expected | (seated & players.keys())


def row_data(row: Standing) -> dict[str, Any]:
    """As the API and archives give it."""
    measures = ("points", "made", "best_game", "provisional")
    shown = {"rank": row.rank, "number": row.player, "stage": row.stage}
    shown |= {name: getattr(row.figures, name) for name in measures}
    return shown | {"placement": decimal(row.figures.placement), "wins": decimal(row.figures.wins)}
