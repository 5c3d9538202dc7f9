"""A plan made to suit the season so far: those who have met least get to meet."""

from collections import Counter
from collections.abc import Sequence
from math import comb

from scoring.seating._board import Aim, Board
from scoring.seating._field import Field, Tables
from scoring.seating._lot import Lot
from scoring.seating._search import taken_back
from scoring.seating._wishes import Seating, meetings

MEETING = 1_000_000
"""Surpluses are whole numbers of these parts of a meeting, so every machine adds them alike."""
FIRST_TOLERANCE = 3 * MEETING
"""How much worse a swap may make the plan at first. It falls to nothing as the work is spent."""

# Work is counted in swaps weighed, as in the search for the plan itself.
WORK_A_PAIR = 200
MOST_WORK = 50_000
MOST_WORK_A_CHAIR = 10
WORK_OF_A_SWAP = 6


class Surplus(dict[tuple[int, int], int]):
    """How much more often a pair has met than lots would give, in the sittings that both played.

    It is worked out when it is asked for, since a large field has millions of pairs.
    """

    def __init__(self, field: Field, season: Sequence[Seating]) -> None:
        present = [field.present(seating) for seating in season]
        self._met = Counter(meetings(present))
        # Sets of sittings are bits.
        self._attended = [0] * field.count
        self._by_chance = Counter[int]()
        for sitting, (seating, tables) in enumerate(zip(season, present, strict=True)):
            sizes = [len(table) for table in seating]
            chance = MEETING * sum(comb(size, 2) for size in sizes) // max(1, comb(sum(sizes), 2))
            self._by_chance[chance] |= 1 << sitting
            for table in tables:
                for player in table:
                    self._attended[player] |= 1 << sitting

    def __missing__(self, pair: tuple[int, int]) -> int:
        a, b = sorted(pair)
        shared = self._attended[a] & self._attended[b]
        due = sum(chance * (shared & bits).bit_count() for chance, bits in self._by_chance.items())
        self[a, b] = self[b, a] = surplus = MEETING * self._met[a, b] - due
        return surplus


def suited(field: Field, plan: list[Tables], season: Sequence[Seating], lot: Lot) -> list[Tables]:
    """The plan with the least surplus found, among those that are no worse by any other aim.

    Two players swap in one sitting, or in all. The second keeps a tight plan's pattern whole.
    """
    free = [player for player in range(field.count) if player not in field.fixed]
    if not (season and plan) or len(field.sizes) < 2 or len(free) < 2:
        return plan
    surplus, board = Surplus(field, season), Board(field, plan, Aim.CLUBS)
    most = MOST_WORK + MOST_WORK_A_CHAIR * field.count * len(plan)
    limit = min(WORK_A_PAIR * comb(len(free), 2), most)
    work = above_best = 0
    since_best: list[tuple[int, int, int]] = []
    while work < limit:
        one, other = free[lot.below(len(free))], free[lot.below(len(free))]
        chosen = range(len(plan)) if lot.below(2) else [lot.below(len(plan))]
        sittings = [s for s in chosen if board.table_of[s][one] != board.table_of[s][other]]
        work += len(chosen)
        change = sum(_change(board, surplus, sitting, one, other) for sitting in sittings)
        if not change or change > FIRST_TOLERANCE * (limit - work) // limit:
            continue
        if len(chosen) < len(plan) and _is_dearer(board, sittings[0], one, other):
            continue
        work += WORK_OF_A_SWAP * len(sittings)
        if _swap_unless_worse(board, sittings, one, other):
            since_best += ((sitting, one, other) for sitting in sittings)
            if (above_best := above_best + change) < 0:
                above_best, since_best = 0, []
    return taken_back(board, since_best)


def _change(board: Board, surplus: Surplus, sitting: int, one: int, other: int) -> int:
    tables, table_of = board.plan[sitting], board.table_of[sitting]
    change = 0
    for leaving, coming in ((one, other), (other, one)):
        for player in tables[table_of[leaving]]:
            if player != leaving:
                change += surplus[coming, player] - surplus[leaving, player]
    return change


def _is_dearer(board: Board, sitting: int, one: int, other: int) -> bool:
    """A quick way to see that most swaps in a single sitting would add a repeat."""
    tables, table_of, burden = board.plan[sitting], board.table_of[sitting], board.burden[sitting]
    prices = (
        board.price[coming][player]
        for leaving, coming in ((one, other), (other, one))
        for player in tables[table_of[leaving]]
        if player != leaving
    )
    return sum(prices) > burden[one] + burden[other]


def _swap_unless_worse(board: Board, sittings: Sequence[int], one: int, other: int) -> bool:
    before = board.score
    for sitting in sittings:
        board.swap(sitting, one, other)
    if all(now <= then for now, then in zip(board.score, before, strict=True)):
        return True
    for sitting in sittings:
        board.swap(sitting, one, other)
    return False
