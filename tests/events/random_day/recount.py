"""The standings worked out from the stored rounds and signed totals, without `scoring`."""

from collections import defaultdict
from fractions import Fraction
from typing import NamedTuple


class Earned(NamedTuple):
    points: int = 0
    wins: Fraction = Fraction()
    # None if a signed card lacks it.
    made: int | None = 0
    best_game: int = 0
    placement: Fraction = Fraction()


def recount(event, last_stage):
    """For each player with a game that counts. A miss costs 2 a trick, and scores carry over."""
    earned = defaultdict(lambda: {"points": 0, "wins": 0, "made": [], "games": [], "placement": 0})
    adjusted = list(event.adjustments.values_list("sitting", "player", "points"))
    tables = event.tables.filter(sitting__stage__number__lte=last_stage)
    for table in tables.prefetch_related("rounds", "seats__player", "sitting"):
        rounds, seats = [row for row in table.rounds.all() if row.tricks], list(table.seats.all())
        all_typed = len(rounds) >= (table.ended_after or len(table.sitting.rules["cards"]))
        # With every round typed, they count only while they are contested or by a decision.
        signed = seats[0].signed_points is not None and (table.unchecked or not all_typed)
        if not rounds and not signed:
            continue
        more = [
            sum(a[2] for a in adjusted if a[:2] == (table.sitting_id, s.player_id)) for s in seats
        ]
        played = [[(row.bids[i], row.tricks[i]) for row in rounds] for i in range(len(seats))]
        totals = [
            extra + (seat.signed_points if signed else _points(own))
            for seat, own, extra in zip(seats, played, more, strict=True)
        ]
        for i, seat in enumerate(seats):
            mine, others = earned[seat.player.number], totals[:i] + totals[i + 1 :]
            if seat.left_after is not None:
                mine["points"] += more[i] + _points(played[i][: seat.left_after])
                mine["made"].append(_made(played[i][: seat.left_after]))
                continue
            mine["points"] += totals[i]
            mine["made"].append(seat.signed_made if signed else _made(played[i]))
            beaten = sum(total < totals[i] for total in others)
            mine["placement"] += Fraction(12 * beaten + 6 * others.count(totals[i]), len(others))
            if all_typed or signed or table.ended_after is not None:
                mine["games"].append(totals[i])
                mine["wins"] += Fraction(totals[i] >= max(others), totals.count(totals[i]))
    return {
        number: Earned(
            e["points"],
            e["wins"],
            None if None in e["made"] else sum(e["made"]),
            max(e["games"], default=0),
            e["placement"],
        )
        for number, e in earned.items()
    }


def _points(rounds):
    return sum(10 + bid if bid == tricks else -2 * abs(bid - tricks) for bid, tricks in rounds)


def _made(rounds):
    return sum(bid == tricks for bid, tricks in rounds)


def groups_by_seat(event, stage):
    """Each seated player's group, from their tables alone. Nobody has two, and A's come first."""
    groups = {}
    for sitting in event.sittings.filter(stage__number=stage):
        seats = sitting.seats.order_by("table__number").values_list(
            "player__number", "table__group"
        )
        assert [group for _number, group in seats] == sorted(group for _number, group in seats)
        for number, group in seats:
            assert groups.setdefault(number, group) == group
    return groups
