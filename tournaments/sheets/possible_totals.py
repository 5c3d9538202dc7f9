"""Which totals a player can have, by the number of bids they made."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache, reduce
from operator import or_

from scoring.rules import Rules

# Beyond this span of points, only the lowest and the highest total are worked out.
_WIDEST = 20_000


@dataclass(frozen=True)
class Totals:
    """Bit n of `reached` says whether `lowest` + n is possible. None stands for all of them."""

    lowest: int
    highest: int
    reached: int | None

    def __contains__(self, total: int) -> bool:
        if not self.lowest <= total <= self.highest:
            return False
        return self.reached is None or bool(self.reached >> (total - self.lowest) & 1)

    def __or__(self, other: "Totals") -> "Totals":
        lowest, highest = min(self.lowest, other.lowest), max(self.highest, other.highest)
        if self.reached is None or other.reached is None or highest - lowest > _WIDEST:
            return Totals(lowest, highest, None)
        ours, theirs = self.lowest - lowest, other.lowest - lowest
        return Totals(lowest, highest, self.reached << ours | other.reached << theirs)

    def plus(self, scores: set[int]) -> "Totals":
        """The totals after a round that gives one of these scores."""
        least = min(scores)
        lowest, highest = self.lowest + least, self.highest + max(scores)
        if self.reached is None or highest - lowest > _WIDEST:
            return Totals(lowest, highest, None)
        reached = 0
        for score in scores:
            reached |= self.reached << (score - least)
        return Totals(lowest, highest, reached)


@lru_cache(maxsize=256)
def possible_totals(rules: Rules, players: int, after: int = 0) -> tuple[Totals, ...]:
    """What the rounds after round `after` can give, indexed by bids made.

    A card may have been ended after any round.
    """
    now = [Totals(0, 0, 1)]
    ever = now if after else []
    for cards in rules.ladder(players)[after:]:
        counts = range(cards + 1)
        made = {rules.points(bid, bid) for bid in counts}
        missed = {rules.points(bid, tricks) for bid in counts for tricks in counts if bid != tricks}
        now = _merged([one.plus(missed) for one in now], [one.plus(made) for one in now], shift=1)
        ever = _merged(ever, now, shift=0) if ever else now
    return tuple(ever)


def whatever_was_made(possible: Sequence[Totals]) -> Totals:
    return reduce(or_, possible)


def _merged(first: list[Totals], second: list[Totals], shift: int) -> list[Totals]:
    """`second` begins at index `shift`, and runs one index further than `first`."""
    both = [one | other for one, other in zip(first[shift:], second, strict=False)]
    return [*first[:shift], *both, second[-1]]
