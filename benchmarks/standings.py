"""The standings worked out afresh from the database, for ten times as many players."""

import gc
import time
import tracemalloc
from statistics import median

from benchmarks.championship import build
from benchmarks.figures import Figure
from tournaments.models import Event
from tournaments.standings.ranking import compute

_TURNS = 15


def growth() -> list[Figure]:
    large, small = build(5000), build(500)
    # Ten small runs to a large one, so that each side meets its share of garbage collections.
    turns = [(_milliseconds(large, 1), _milliseconds(small, 10)) for _ in range(_TURNS)]
    slow, quick = (median(times) for times in zip(*turns, strict=True))
    work = "Standings recomputed, 5,000 players against 500"
    return [
        Figure(f"{work}: time", slow, "ms", quick, at_most=12),
        Figure(f"{work}: memory", _megabytes(large), "MB", _megabytes(small), at_most=12),
    ]


def _milliseconds(event: Event, runs: int) -> float:
    start = time.perf_counter()
    for _ in range(runs):
        compute(event)
    return (time.perf_counter() - start) * 1000 / runs


def _megabytes(event: Event) -> float:
    # This empties the lists of freed objects, whose reuse tracemalloc would not count.
    gc.collect()
    tracemalloc.start()
    compute(event)
    _now, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 1e6
