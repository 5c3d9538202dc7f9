"""Events with groups, where the qualifying order is that of the start numbers."""

from tests.support.building import BY, TRICKS_COUNT, draw, new_event, player, save
from tournaments.draws import inputs
from tournaments.sheets import adjustments
from tournaments.standings.ranking import standings


def qualified(owner, count, *later, level=(), **final):
    """Qualifying is over. The players in `level` are equal with the first of them."""
    final = {"sitting_count": 1, "seating": "standing", "cut": 4, "groups": [None]} | final
    stages = [{"sitting_count": 1, "ranking": ["points"]}, final, *later]
    event = new_event(owner, count, rules=TRICKS_COUNT, stages=stages)
    totals = {n: 100 - (level[0] if n in level else n) for n in range(1, count + 1)}
    play_to(draw(event, seed=1), totals)
    event.refresh_from_db()
    return event


def play_to(tables, totals):
    """Seat 1 takes every trick, and adjustments then give each player their total."""
    for table in tables:
        seats = list(table.seats.select_related("player"))
        tricks = [10] + [0] * (len(seats) - 1)
        save(table, 1, [10] * len(seats), tricks)
        for seat, took in zip(seats, tricks, strict=True):
            if points := totals[seat.player.number] - took:
                adjust(table.sitting, seat.player.number, points)


def adjust(sitting, number, points):
    adjustments.adjust(sitting, player(sitting.event, number), points, "Ruling", **BY)


def tables_of(event, sitting=2):
    """Each table's group, with its players by start number."""
    row = event.sittings.get(number=sitting)
    seated = zip(row.tables.all(), inputs.seatings([row])[0], strict=True)
    return [(table.group, sorted(players)) for table, players in seated]


def result(event):
    """Start number, rank and group, in the order of the final result."""
    event.refresh_from_db()
    found = standings(event)
    return [(row.player, row.rank, found.group_of(row)) for row in found.result]
