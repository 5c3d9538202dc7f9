"""Small events with scores worked out by hand."""

from scoring import house_rules
from tests.support.building import draw, new_event, save

# Two rounds without trump, of 1 and 2 cards.
TWO_ROUNDS = house_rules.from_data({"cards": [1, 2]})
WITH_FINAL = [{"sitting_count": 1}, {"sitting_count": 1, "seating": "standing", "cut": 3}]


def two_tables(owner, **options):
    """Players 1 to 4 at table 1 and 5 to 8 at table 2, with nothing played."""
    event = new_event(owner, 8, rules=TWO_ROUNDS, **options)
    return event, draw(event, tables=[[1, 2, 3, 4], [5, 6, 7, 8]])


def played(owner, **options):
    """Points by start number: 23, 20, 10, 0 at table 1, and 21, 20, 11, 10 at table 2."""
    event, tables = two_tables(owner, **options)
    save(tables[0], 1, [1, 0, 0, 1], [1, 0, 0, 0])
    save(tables[0], 2, [2, 0, 1, 1], [2, 0, 0, 0])
    save(tables[1], 1, [1, 0, 1, 0], [1, 0, 0, 0])
    save(tables[1], 2, [0, 0, 1, 0], [0, 0, 1, 1])
    event.refresh_from_db()
    return event, tables
