"""One sitting, by any method."""

from collections.abc import Sequence
from itertools import cycle
from typing import Literal

from scoring.seating._board import Aim
from scoring.seating._field import Field, Tables, by_standing
from scoring.seating._lot import Lot
from scoring.seating._search import improve
from scoring.seating._season import suited
from scoring.seating._spread import plan
from scoring.seating._swiss import swiss
from scoring.seating._wishes import NO_WISHES, Seating, Wishes

Method = Literal["spread", "swiss", "standing", "snake", "random"]


def draw(
    method: Method,
    players: Sequence[int],
    sizes: Sequence[int],
    *,
    seed: int,
    played: Sequence[Seating] = (),
    wishes: Wishes = NO_WISHES,
    season: Sequence[Seating] = (),
) -> Seating:
    """`players` are in the order of the standings, best first. Seats are always by lot.

    `season` is as for `plan`. It counts in `spread`, and in the first sitting of `swiss`.
    """
    if method == "spread":
        return plan(players, sizes, 1, seed=seed, played=played, wishes=wishes, season=season)[0]
    lot = Lot(seed)
    if method == "random" or (method == "swiss" and not played):
        field = Field(sorted(players), sizes, (), wishes)
        [tables] = improve(field, [field.by_lot(lot)], Aim.CLUBS, lot).plan
        if method == "swiss":
            [tables] = suited(field, [tables], season, lot)
    else:
        field = by_standing(players, sizes, played, wishes)
        match method:
            case "swiss":
                tables = swiss(field, lot)
            case "standing":
                tables = field.in_order(range(field.count))
            case "snake":
                tables = _snake(field)
            case _:
                raise ValueError(f"There is no seating method called {method!r}.")
    return field.seating([lot.shuffled(table) for table in tables])


def _snake(field: Field) -> Tables:
    """Deals 1, 2, 3, 3, 2, 1, … A fixed player stands in for one of their table's picks."""
    room = list(field.sizes)
    turns = cycle([*range(len(room)), *reversed(range(len(room)))])
    picks: Tables = [[] for _ in room]
    for rank in range(field.count):
        number = next(number for number in turns if room[number])
        room[number] -= 1
        picks[number].append(rank)
    for player, number in field.fixed.items():
        picks[number].remove(min((abs(rank - player), rank) for rank in picks[number])[1])
    order = sorted((rank, number) for number, ranks in enumerate(picks) for rank in ranks)
    free = (player for player in range(field.count) if player not in field.fixed)
    tables = field.fixed_only()
    for player, (_, number) in zip(free, order, strict=True):
        tables[number].append(player)
    return tables
