"""The `spread` method: a whole stage planned at once, by search from a few promising starts."""

from collections.abc import Iterator, Sequence

from scoring.seating._amend import refit
from scoring.seating._board import Aim, Score
from scoring.seating._casting import cast
from scoring.seating._designs import Design, constructed
from scoring.seating._field import Field, Tables
from scoring.seating._lot import Lot
from scoring.seating._search import improve
from scoring.seating._season import suited
from scoring.seating._seats import share_seats
from scoring.seating._symmetry import developed
from scoring.seating._wishes import NO_WISHES, Seating, Wishes

TIGHT = 0.25
"""When everyone is to meet a smaller share of the field than this, search needs no design."""


def plan(
    players: Sequence[int],
    sizes: Sequence[int],
    sittings: int,
    *,
    seed: int,
    played: Sequence[Seating] = (),
    wishes: Wishes = NO_WISHES,
    previous: Sequence[Seating] = (),
    season: Sequence[Seating] = (),
) -> tuple[Seating, ...]:
    """New sittings around those `played`.

    `previous` is the unplayed rest of an earlier plan. It is used only where it leads to a better
    plan than a fresh start does.

    `season` is the sittings of earlier nights, where a number that is not among the `players` is
    someone else. As far as it costs no other aim, those who met least in them now meet.
    """
    if sittings < 0:
        raise ValueError(f"{sittings} sittings cannot be planned.")
    field = Field(sorted(players), sizes, played, wishes)
    planner = _Planner(field, sittings, Lot(seed))
    best = suited(field, planner.best_plan(previous[:sittings]), season, planner.lot)
    return tuple(map(field.seating, share_seats(field, best, planner.lot)))


class _Planner:
    def __init__(self, field: Field, sittings: int, lot: Lot) -> None:
        self.field, self.sittings, self.lot = field, sittings, lot
        self.results: list[tuple[Score, list[Tables]]] = []

    def best_plan(self, previous: Sequence[Seating]) -> list[Tables]:
        field = self.field
        aims = [Aim.ODD_TABLES] * any(field.odd) + [Aim.CLUBS] * any(field.clubs)
        for start in self._starts(previous):
            found = improve(field, start, Aim.REPEATS, self.lot)
            if any(score[:3] < found.score[:3] for score, _ in self.results):
                continue
            for aim in aims:
                found = improve(field, found.plan, aim, self.lot)
            if found.flawless:
                return found.plan
            self.results.append((found.score, found.plan))
        return min(self.results)[1]

    def _starts(self, previous: Sequence[Seating]) -> Iterator[list[Tables]]:
        field, sittings, lot = self.field, self.sittings, self.lot
        tables, largest = len(field.sizes), max(field.sizes)
        tight = not field.met and sittings > 1 and sittings * (largest - 1) > TIGHT * field.count
        tight = tight and largest - min(field.sizes) <= 1
        longest = 0
        for size in sorted(set(field.sizes), reverse=True) if tight else ():
            design = constructed(tables, size)
            if len(design) > max(longest, 1) and longest < sittings:
                longest = len(design)
                yield self._fitted(cast(field, design, sittings, lot))
        yield self._fitted(())
        if previous:
            yield self._fitted(previous)
        if tight and (any(field.odd) or min(self.results)[0].repeats):
            size = largest if 3 * field.sizes.count(largest) > tables else largest - 1
            if design := _searched_design(tables, size, sittings):
                yield self._fitted(cast(field, design, sittings, lot))

    def _fitted(self, seatings: Sequence[Seating]) -> list[Tables]:
        """The seatings made to fit the field, and any further sittings by lot."""
        field, lot = self.field, self.lot
        fitted = [_numbered(field, tables, lot) for tables in refit(field, seatings, lot, tries=8)]
        return fitted + [field.by_lot(lot) for _ in range(self.sittings - len(fitted))]


def _searched_design(tables: int, size: int, sittings: int) -> Design:
    """A design longer than the constructions give, where one could exist and is worth the time."""
    most = (tables * size - 1) // (size - 1) if tables >= size else 1
    wanted = min(sittings, most)
    gain = wanted - len(constructed(tables, size))
    return developed(tables, size, wanted) if gain > (1 if sittings > most else 0) else []


def _numbered(field: Field, tables: Tables, lot: Lot) -> Tables:
    """The same tables in the order of `field.sizes`, with the fixed players at theirs."""
    waiting = lot.shuffled(tables)
    numbered = field.fixed_only()
    for number in sorted(range(len(tables)), key=lambda number: not numbered[number]):
        fixed = set(numbered[number])
        fitting = (table for table in waiting if len(table) == field.sizes[number])
        table = max(fitting, key=lambda t: len(fixed.intersection(t))) if fixed else next(fitting)
        waiting.remove(table)
        numbered[number] = table
    for player, number in field.fixed.items():
        if player not in (table := numbered[number]):
            wrong = next(other for other in numbered if player in other)
            seat = next(s for s, other in enumerate(table) if field.fixed.get(other) != number)
            wrong[wrong.index(player)], table[seat] = table[seat], player
    return numbered
