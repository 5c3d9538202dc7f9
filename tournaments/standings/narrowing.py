"""A stage's standings narrowed to some of its players, such as a class or a club."""

from collections.abc import Collection, Sequence
from itertools import pairwise

from scoring.ranking import Measure, Separator, Standing


def narrowed(
    rows: Sequence[Standing], order: Sequence[Measure], chosen: Collection[int]
) -> list[Standing]:
    """Ranked from 1. Those who share a rank among everyone share one here, and nobody else does."""
    kept = [index for index, row in enumerate(rows) if row.rank and row.player in chosen]
    ranks: dict[int | None, int] = {}
    listed = []
    for position, (index, below) in enumerate(pairwise(kept + kept[-1:]), 1):
        rank = ranks.setdefault(rows[index].rank, position)
        ahead_on = _separator(rows[index : below + 1], order)
        listed.append(rows[index]._replace(rank=rank, ahead_on=ahead_on))
    return listed + [row for row in rows if not row.rank and row.player in chosen]


def _separator(rows: Sequence[Standing], order: Sequence[Measure]) -> Separator | None:
    """What puts the first row ahead of the last: the weightiest of the steps between them."""
    by_weight = [None, *order, "earlier_stage", "play_off"]
    steps = (upper.ahead_on for upper, lower in pairwise(rows) if upper.rank != lower.rank)
    return min(steps, key=by_weight.index, default=None)
