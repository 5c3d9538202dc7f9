"""A season's table: what each night gives a player, and the order of the sums."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from math import lcm
from typing import NamedTuple

from scoring._ranks import shared_ranks


class NightScore(NamedTuple):
    """`night` is an index into the season's nights. A dropped night does not count."""

    night: int
    score: Fraction | int
    counts: bool


class SeasonRow(NamedTuple):
    """`rank` is None with fewer nights than the minimum. `nights` are in the order played."""

    person: int
    rank: int | None
    score: Fraction
    nights: tuple[NightScore, ...]


class HeadToHead(NamedTuple):
    ahead: int
    level: int
    behind: int


def ranks_by_points(points: Mapping[int, int]) -> dict[int, int]:
    """Equal points share a rank: 1, 2, 2, 4."""
    ordered = sorted(points.values())
    return {player: len(ordered) - bisect_right(ordered, own) + 1 for player, own in points.items()}


def shares(ranks: Mapping[int, int]) -> dict[int, Fraction]:
    """100 × (players beaten + ½ × players tied) ÷ the other players. Alone, 100."""
    ordered, others = sorted(ranks.values()), len(ranks) - 1

    def share(rank: int) -> Fraction:
        above, last_level = bisect_left(ordered, rank), bisect_right(ordered, rank) - 1
        beaten, tied = others - last_level, last_level - above
        return Fraction(50 * (2 * beaten + tied), others) if others else Fraction(100)

    by_rank = {rank: share(rank) for rank in set(ordered)}
    return {player: by_rank[rank] for player, rank in ranks.items()}


def season_table(
    nights: Sequence[Mapping[int, Fraction | int]], *, best: int | None = None, minimum: int = 0
) -> tuple[SeasonRow, ...]:
    """By the sum of each person's `best` nights, then by the best night, the next best and so on.

    Of two equal nights, the earlier counts.
    """
    # Over a common denominator the scores are integers, which add and sort many times faster.
    parts = lcm(*{score.denominator for night in nights for score in night.values()})
    indexes, values = defaultdict(list), defaultdict(list)
    for index, night in enumerate(nights):
        for person, score in night.items():
            indexes[person].append(index)
            values[person].append(score.numerator * (parts // score.denominator))

    keys, played = {}, {}
    for person, own in values.items():
        best_first = sorted(range(len(own)), key=own.__getitem__, reverse=True)
        singles, counting = [own[n] for n in best_first], set(best_first[:best])
        keys[person] = sum(singles[:best]), *singles
        played[person] = tuple(
            NightScore(index, nights[index][person], n in counting)
            for n, index in enumerate(indexes[person])
        )

    ordered = sorted(sorted(keys), key=keys.__getitem__, reverse=True)
    enough = (person for person in ordered if len(played[person]) >= minimum)
    too_few = ((None, person) for person in ordered if len(played[person]) < minimum)
    return tuple(
        SeasonRow(person, rank, Fraction(keys[person][0], parts), played[person])
        for rank, person in (*shared_ranks(enough, keys.__getitem__), *too_few)
    )


def head_to_head(person: int, contests: Iterable[Mapping[int, int]]) -> dict[int, HeadToHead]:
    """By opponent, over the contests that both were in. Each gives its players' ranks."""
    counts: defaultdict[int, list[int]] = defaultdict(lambda: [0, 0, 0])
    for ranks in contests:
        if (own := ranks.get(person)) is None:
            continue
        for other, rank in ranks.items():
            if other != person:
                counts[other][0 if own < rank else 1 if own == rank else 2] += 1
    return {other: HeadToHead(*count) for other, count in counts.items()}
