"""Ties that turn on bids made which a signed card did not give."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter

from scoring.ranking import Standing
from tournaments.common.formatting import stage_name
from tournaments.core.cache import until_changed
from tournaments.models import Event, Player, Seat, Stage
from tournaments.standings.ranking import Standings, standings


@dataclass(frozen=True)
class WaitingTie:
    """Each player comes with the cards that lack their figure, as sitting and table."""

    stage: int
    stage_count: int
    rank: int
    at_cut: bool
    players: Sequence[tuple[Player, Sequence[tuple[int, int]]]]

    @property
    def stage_name(self) -> str:
        """In the reader's language, so it cannot be kept with the tie."""
        return stage_name(self.stage, self.stage_count)


@until_changed
def waiting_ties(event: Event) -> list[WaitingTie]:
    """Those at the cut or a group's border first, then the latest stage's from the top.

    One that a later stage parts, or may yet part, waits for nothing.
    """
    lacking = defaultdict(list)
    seats = Seat.objects.filter(sitting__event=event, made=None).order_by("sitting__number")
    for player, its_stage, sitting, table in seats.values_list(
        "player__number", "sitting__stage__number", "sitting__number", "table__number"
    ):
        lacking[player].append((its_stage, (sitting, table)))
    if not lacking:
        return []
    found, ties = standings(event), []
    final = {row.player: row for row in found.result}
    for stage, rows in zip(found.stages, found.by_stage, strict=False):
        cut, counted = found.cut_after(stage.number), _stages_counted(found, stage)
        heading = found.prospects_after(stage.number)
        for rank, level in _undecided(stage, rows):
            at_cut = cut is not None and not set(cut.tied).isdisjoint(level)
            at_cut = at_cut or any(len(set(heading.get(n, ()))) > 1 for n in level)
            if not (at_cut or _stay_level(final, stage, level)):
                continue
            players = [
                (found.players[n], [card for its, card in lacking[n] if its in counted])
                for n in level
            ]
            ties.append(WaitingTie(stage.number, len(found.stages), rank, at_cut, players))
    return sorted(ties, key=lambda tie: (not tie.at_cut, -tie.stage, tie.rank))


def _undecided(stage: Stage, rows: Sequence[Standing]) -> Iterator[tuple[int, list[int]]]:
    """A tie is left alone while one of its players is in the middle of a game."""
    for rank, grouped in groupby(rows if "made" in stage.measures else (), attrgetter("rank")):
        level = list(grouped)
        unknown = not all(row.figures.made_known for row in level)
        playing = any(row.figures.provisional for row in level)
        if rank and len(level) > 1 and unknown and not playing:
            yield rank, [row.player for row in level]


def _stay_level(final: Mapping[int, Standing], stage: Stage, level: Sequence[int]) -> bool:
    """Whether two of them share a rank in the result, and have no later stage to part them in."""
    rows = [final[number] for number in level]
    ranks = [row.rank for row in rows if row.stage == stage.number or _has_result(row)]
    return len(ranks) > len(set(ranks))


def _has_result(row: Standing) -> bool:
    return bool(row.figures.placement or row.figures.points) and not row.figures.provisional


def _stages_counted(found: Standings, stage: Stage) -> range:
    first = stage.number
    while first > 1 and found.stages[first - 1].carry_over:
        first -= 1
    return range(first, stage.number + 1)
