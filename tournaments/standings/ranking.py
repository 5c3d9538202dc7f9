"""The standings of each stage, and the final result, from the totals stored with the seats."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from scoring import ranking
from scoring.ranking import Figures, Game, Standing
from tournaments.common.exceptions import Forbidden
from tournaments.common.formatting import decimal
from tournaments.core.access import VisibleScores
from tournaments.core.cache import until_changed
from tournaments.core.saves_first import give_way
from tournaments.models import Event, Player, Stage
from tournaments.models.values import has_lapsed
from tournaments.standings.games import TableGame, all_games, table_games
from tournaments.standings.groups import Prospect, left_alone, prospects, rank_in_groups


class Played(NamedTuple):
    """What ranking needs of a `TableGame`."""

    stage: int
    players: Sequence[int]
    game: Game | None
    counted: Sequence[int]
    awaiting_card: bool
    unchecked: bool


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
    # The event is over, so a stage that is not drawn never will be.
    finished: bool
    # Every player's page asks for them.
    _prospects: dict[int, Mapping[int, Prospect]] = field(default_factory=dict, compare=False)

    @property
    def anyone_ranked(self) -> bool:
        return any(row.rank for row in self.result[:1])

    @cached_property
    def all_await_cards(self) -> bool:
        """Whether that holds for everyone who plays in the latest stage."""
        playing = (row.player for row in self.by_stage[-1] if not self.players[row.player].out)
        return bool(self.awaiting_card) and self.awaiting_card.issuperset(playing)

    def is_disqualified(self, row: Standing) -> bool:
        """Anyone else who lacks a rank has no game that counts."""
        return _disqualified_by(self.players[row.player], row.stage)

    def group_of(self, row: Standing) -> str | None:
        """None in a stage without groups."""
        return self.stages[row.stage - 1].group_of.get(row.player)

    def ranks_before(self, stage: int) -> dict[int, int | None]:
        return {row.player: row.rank for row in self.by_stage[stage - 2]} if stage > 1 else {}

    def measure_of(self, row: Standing) -> str:
        """The one figure to give beside a winner's name."""
        if (row.stage, self.group_of(row)) in self._told_by_points:
            return "points"
        return self.stages[row.stage - 1].measures[0]

    @cached_property
    def _told_by_points(self) -> set[tuple[int, str | None]]:
        """Where one game's placement only repeats the order that its points give."""
        found = set()
        for stage, rows in zip(self.stages, self.by_stage, strict=False):
            one_game = stage.sitting_count == 1 and not stage.carry_over
            if one_game and stage.measures[0] == "placement":
                for group, own in groupby((row for row in rows if row.rank), self.group_of):
                    points = [row.figures.points for row in own]
                    if points == sorted(points, reverse=True):
                        found.add((stage.number, group))
        return found

    def able_after(self, stage: int) -> Sequence[Standing]:
        """The stage's ranked players who could play the next."""
        return self._able[stage - 1]

    @cached_property
    def _able(self) -> list[list[Standing]]:
        return [
            [row for row in rows if row.rank and not self.players[row.player].misses(stage + 1)]
            for stage, rows in enumerate(self.by_stage, 1)
        ]

    def prospects_after(self, stage: int) -> Mapping[int, Prospect]:
        """Empty unless the next stage has groups."""
        if stage >= len(self.stages) or not self.stages[stage].groups:
            return {}
        if stage not in self._prospects:
            self._prospects[stage] = prospects(self.stages[stage], self.able_after(stage))
        return self._prospects[stage]

    def cut_after(self, stage: int) -> ranking.Cut | None:
        """Who goes on from this stage as things stand, or into A. None where nobody is cut."""
        if stage >= len(self.stages) or not (places := self.stages[stage].cut):
            return None
        if stage < len(self.by_stage):
            rows = (row for row in self.by_stage[stage] if self.group_of(row) in (None, "A"))
            return ranking.Cut(tuple(row.player for row in rows))
        if self.finished:
            return None
        return ranking.cut(self.able_after(stage), places)


def standings(event: Event, scores: VisibleScores = VisibleScores.ALL) -> Standings:
    if scores is VisibleScores.NONE:
        raise Forbidden(_("The organiser has hidden the standings."), code="standings_hidden")
    return _current(event, scores)


@until_changed
def _current(event: Event, scores: VisibleScores) -> Standings:
    return _from_games(event, all_games(event, scores))


def compute(
    event: Event, scores: VisibleScores = VisibleScores.ALL, *, before: int | None = None
) -> Standings:
    """With `before`, that sitting's games and later ones are left out."""
    tables = table_games(event, scores)
    if before is not None:
        tables = (t if t.sitting < before else t._replace(game=None, counted=()) for t in tables)
    return _from_games(event, tables)


def _from_games(event: Event, games: Iterable[TableGame]) -> Standings:
    tables = (
        Played(t.stage, t.players, t.game, t.counted, t.awaiting_card, t.unchecked) for t in games
    )
    players = {player.number: player for player in Player.objects.filter(event=event)}
    return ranked(event, list(event.stages.all()), players, tables)


def ranked(
    event: Event,
    stages: Sequence[Stage],
    players: Mapping[int, Player],
    tables: Iterable[Played],
    *,
    rank_every_entrant: bool = False,
) -> Standings:
    """Makes no query, so the rows need not be stored. `tables` are in the order of their stages.

    `rank_every_entrant` is the rule that version 1 of the archive states its results by: a player
    needs no game to have a rank, and no seat to stay in a later stage.
    """
    seated, counted, awaiting, unchecked = set[int](), set[int](), set[int](), set[int]()
    table_count = 0

    # One at a time: to hold a large event's games would set the garbage collector on them all.
    def games(played: Iterable[Played]) -> Iterator[Game]:
        nonlocal table_count
        for table in played:
            give_way()
            table_count += 1
            seated.update(table.players)
            counted.update(table.counted)
            awaiting.update(table.players if table.awaiting_card else ())
            unchecked.update(table.players if table.unchecked else ())
            if table.game:
                yield table.game

    by_stage: list[tuple[Standing, ...]] = []
    drawn = groupby(tables, attrgetter("stage"))
    for stage in stages:
        earlier = by_stage[-1] if by_stage else ()
        carried = {row.player: row.figures for row in earlier} if stage.carry_over else None
        _number, played = next(drawn, (stage.number, iter(())))
        seated.clear()
        figures = ranking.tally(games(played), carried)
        if by_stage and not seated:
            break
        listed = _listed(event, stage, players, seated)
        if rank_every_entrant and by_stage:
            listed |= {n for n in stage.entrants if n in players and not players[n].out}
        by_stage.append(
            rank_in_groups(
                stage,
                listed,
                figures,
                earlier=earlier,
                disqualified={n for n in listed if _disqualified_by(players[n], stage.number)},
                unplayed=() if rank_every_entrant else listed - counted,
            )
        )
    first = [row.player for row in by_stage[-1] if row.rank == 1]
    settled = event.first_place
    if settled and settled["among"] == first and not has_lapsed(settled, table_count):
        by_stage[-1] = ranking.settle_first_place(by_stage[-1], settled["winner"])
    disqualified = {number for number, player in players.items() if player.disqualified}
    return Standings(
        players,
        stages,
        by_stage,
        ranking.final_result(by_stage, disqualified=disqualified),
        frozenset(awaiting),
        frozenset(unchecked),
        event.finished_at is not None,
    )


def _disqualified_by(player: Player, stage: int) -> bool:
    return 0 < (player.disqualified_in or 0) <= stage


def _listed(
    event: Event, stage: Stage, players: Mapping[int, Player], seated: set[int]
) -> set[int]:
    """Those who have a seat in the stage, and in the first also those who are still to get one."""
    if stage.number == 1:
        expected = {n for n, p in players.items() if p.checked_in or not event.checked_in_only}
    else:
        # Even with their seat given away, or the stage before would give them a rank.
        expected = {n for n, p in players.items() if p.disqualified_in == stage.number}
        expected |= left_alone(stage, players)
    return expected | (seated & players.keys())


def measured(figures: Figures, measure: str) -> int | Fraction | None:
    """What to show for a measure. None where it is not known."""
    return None if measure == "made" and not figures.made_known else getattr(figures, measure)


def row_data(row: Standing, found: Standings) -> dict[str, Any]:
    """As the API and archives give it."""
    measures = ("points", "made", "best_game", "provisional")
    shown: dict[str, Any] = {
        "rank": row.rank,
        "number": row.player,
        "stage": row.stage,
        "group": found.group_of(row),
    }
    shown |= {name: measured(row.figures, name) for name in measures}
    return shown | {"placement": decimal(row.figures.placement), "wins": decimal(row.figures.wins)}
