"""Events whose games are one round long, so that a test can say who wins."""

from scoring import house_rules
from tests.support.building import new_event, save
from tournaments.draws import inputs

ONE_ROUND = house_rules.from_data({"cards": [3], "changer": "nobody"})
FINAL = {"sitting_count": 1, "seating": "standing", "cut": 4}


def quick_event(owner, count=8, **options):
    return new_event(owner, count, **{"rules": ONE_ROUND} | options)


def score(table, points, **correction):
    """Plays the one round. `points` gives start numbers 10, or one of them 13; the rest get 0."""
    numbers = [seat.player.number for seat in table.seats.select_related("player")]
    taker = max(numbers, key=lambda n: (points.get(n) == 13, n not in points))
    tricks = [3 if number == taker else 0 for number in numbers]
    bids = [took if n in points else 1 for n, took in zip(numbers, tricks, strict=True)]
    save(table, 1, bids, tricks, **correction)


def score_sitting(event, points=None):
    for table in event.tables.filter(finished=False):
        score(table, points or {})
    event.refresh_from_db()


def seated(event):
    """Every published sitting's tables, as lists of start numbers."""
    return [[list(t) for t in tables] for tables in inputs.seatings(list(event.sittings.all()))]
