"""How evenly a club's regulars meet over a season: `python -m benchmarks.season_draws`.

It exits with 1 if a target is missed.
"""

import random
import sys
import time
from collections import Counter
from dataclasses import dataclass
from itertools import combinations
from statistics import mean, pvariance

from scoring.seating import Seating, plan, repeats, table_sizes

REGULARS, FEWEST, MOST, NIGHTS = 24, 14, 22, 12
SITTINGS = (1, 2, 3, 4)
SEEDS = range(5)
TARGET = 0.5


@dataclass(frozen=True)
class Outcome:
    variance: float
    """Of each pair's meetings, less those of an average pair on the nights that they shared."""
    variance_a_night: float
    """Of each pair's meetings divided by the nights that they shared."""
    repeats: int
    slowest: float


def play_season(sittings: int, seed: int, *, looks_back: bool) -> Outcome:
    """Who comes, and each night's seed, depend on `seed` alone."""
    lot = random.Random(seed)
    so_far: list[Seating] = []
    met, shared = Counter[tuple[int, int]](), Counter[tuple[int, int]]()
    due = dict.fromkeys(combinations(range(1, REGULARS + 1), 2), 0.0)
    again, slowest = 0, 0.0
    for _night in range(NIGHTS):
        players = sorted(lot.sample(range(1, REGULARS + 1), lot.randint(FEWEST, MOST)))
        sizes, season = table_sizes(len(players), 4, 5), so_far if looks_back else []
        start = time.process_time()
        night = plan(players, sizes, sittings, seed=lot.randrange(10**9), season=season)
        slowest = max(slowest, time.process_time() - start)
        so_far += night
        again += repeats(night)
        tonight = [pair for one in night for t in one for pair in combinations(sorted(t), 2)]
        pairs = list(combinations(players, 2))
        met.update(tonight)
        shared.update(pairs)
        for pair in pairs:
            due[pair] += len(tonight) / len(pairs)
    return Outcome(
        pvariance(met[pair] - due[pair] for pair in shared),
        pvariance(met[pair] / shared[pair] for pair in shared),
        again,
        slowest,
    )


def main() -> int:
    print(f"{REGULARS} regulars, {FEWEST}–{MOST} on each of {NIGHTS} nights, {len(SEEDS)} seeds\n")
    print(
        "| Sittings a night | Variance | Independent draws | Ratio | Worst seed "
        "| Ratio for meetings a night | Repeats | Independent draws | Slowest draw, CPU s |"
    )
    print("|---" * 9 + "|")
    missed = False
    for sittings in SITTINGS:
        both = [
            [play_season(sittings, seed, looks_back=looks_back) for seed in SEEDS]
            for looks_back in (True, False)
        ]
        ours, theirs = (mean(one.variance for one in side) for side in both)
        a_night = [mean(one.variance_a_night for one in side) for side in both]
        again = [sum(one.repeats for one in side) for side in both]
        worst = max(one.variance / other.variance for one, other in zip(*both, strict=True))
        print(
            f"| {sittings} | {ours:.2f} | {theirs:.2f} | {ours / theirs:.2f} | {worst:.2f} "
            f"| {a_night[0] / a_night[1]:.2f} | {again[0]} | {again[1]} "
            f"| {max(one.slowest for one in both[0]):.2f} |",
            flush=True,
        )
        missed |= worst > TARGET or again[0] > again[1]
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
