"""Who wins which prize."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from scoring._ranks import shared_ranks
from scoring.ranking import Standing


class Prize(NamedTuple):
    """For the best `places` of the players in `among`, or of everyone."""

    places: int
    among: Collection[int] | None = None


class Winner(NamedTuple):
    """`place` is within the prize, where equals share one: 1, 2, 2, 4."""

    place: int
    player: int


class Award(NamedTuple):
    """Those `passed_over` would have been among the winners, but have an earlier prize."""

    winners: tuple[Winner, ...]
    passed_over: tuple[int, ...] = ()


def award(
    result: Sequence[Standing], prizes: Iterable[Prize], *, one_each: bool = False
) -> tuple[Award, ...]:
    """One award for each prize, in their order. A player without a rank wins nothing.

    All who share the last place that wins are winners. With `one_each`, a player takes only the
    first prize that they win, and those behind move up.
    """
    ranks = {row.player: row.rank for row in result if row.rank}
    taken: set[int] = set()
    awards = []
    for places, among in prizes:
        field = [player for player in ranks if among is None or player in among]
        in_line = shared_ranks((p for p in field if p not in taken), ranks.__getitem__)
        winners = tuple(Winner(place, player) for place, player in in_line if place <= places)
        # With places to spare, every player in the field would have had one.
        last = (
            ranks[winners[-1].player] if len(winners) >= places else max(ranks.values(), default=0)
        )
        awards.append(Award(winners, tuple(p for p in field if p in taken and ranks[p] <= last)))
        if one_each:
            taken.update(winner.player for winner in winners)
    return tuple(awards)
