"""A stage's standings narrowed to some of its players, such as a class or a club."""

from collections.abc import Collection, Sequence
from itertools import pairwise

from scoring.ranking import Separator, Standing
from tournaments.models import Stage


def narrowed(stage: Stage, rows: Sequence[Standing], chosen: Collection[int]) -> list[Standing]:
    """Ranked from 1. Those who share a rank among everyone share one here, and nobody else does."""
    kept = [index for index, row in enumerate(rows) if row.rank and row.player in chosen]
    listed: list[Standing] = []
    for above, index in pairwise([None, *kept]):
        rank: int | None = len(listed) + 1
        if above is not None and rows[above].rank == rows[index].rank:
            rank = listed[-1].rank
        elif above is not None:
            listed[-1] = listed[-1]._replace(ahead_on=_separator(stage, rows[above : index + 1]))
        listed.append(rows[index]._replace(rank=rank, ahead_on=None))
    return listed + [row for row in rows if not row.rank and row.player in chosen]


def _separator(stage: Stage, rows: Sequence[Standing]) -> Separator | None:
    """What puts the first row ahead of the last: the weightiest of the steps between them."""
    by_weight = [None, *stage.measures, "earlier_stage", "play_off"]
    steps = (upper.ahead_on for upper, lower in pairwise(rows) if upper.rank != lower.rank)
    return min(steps, key=by_weight.index)
