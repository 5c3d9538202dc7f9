"""A season's table worked out afresh from the database, for ten times as many people."""

import random
import time
from datetime import date, timedelta
from statistics import median

from django.contrib.auth.models import User

from benchmarks.figures import Figure
from tournaments.models import Series
from tournaments.series.details import create_series
from tournaments.series.imported import Result, store_nights
from tournaments.series.nights import calendar
from tournaments.series.table import compute

_NIGHTS, _BEST, _TURNOUT, _TURNS = 12, 8, 0.75, 9


def growth() -> list[Figure]:
    large, small = _build(5000), _build(500)
    # Ten small runs to a large one, so that each side meets its share of garbage collections.
    turns = [(_milliseconds(large, 1), _milliseconds(small, 10)) for _ in range(_TURNS)]
    slow, quick = (median(times) for times in zip(*turns, strict=True))
    work = "A season's table recomputed, 5,000 people against 500"
    return [Figure(work, slow, "ms", quick, at_most=12)]


def _build(people: int) -> Series:
    owner, lot = User.objects.create_user(f"secretary of {people}"), random.Random(people)
    series = create_series(owner, f"Tour of {people}", best=_BEST)
    nights = {
        date(2026, 1, 6) + timedelta(weeks=2 * night): [
            Result(f"Player {number}", "", lot.randrange(150, 600))
            for number in range(people)
            if lot.random() < _TURNOUT
        ]
        for night in range(_NIGHTS)
    }
    store_nights(series, nights)
    return series


def _milliseconds(series: Series, runs: int) -> float:
    start = time.process_time()
    for _ in range(runs):
        compute(calendar(series).current)
    return (time.process_time() - start) * 1000 / runs
