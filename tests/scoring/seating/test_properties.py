import os
import random
import subprocess
import sys
from itertools import permutations

import pytest

from scoring.seating import Wishes, amend, compromises, draw, plan, table_sizes
from scoring.seating._board import Aim, Board
from scoring.seating._field import Field
from scoring.seating._lot import Lot
from tests.scoring.seating.counting import assert_seats, field, pairs, table_of
from tests.support.folders import ROOT

EVERY_KIND_OF_DRAW = """
from hashlib import sha256
from scoring.seating import *
players, sizes = range(1, 24), table_sizes(23, 4, 5)
clubs = {player: f"Club {player % 9}" for player in players}
wishes = Wishes(frozenset({frozenset({1, 2})}), {3: 2}, frozenset(range(9, 19)), clubs)
played = plan(players, sizes, 3, seed=7, wishes=wishes)
draws = [played, plan(range(24), [4] * 6, 6, seed=7), plan(range(32), [4] * 8, 10, seed=7)]
draws += [draw(m, players, sizes, seed=7, played=played, wishes=wishes) for m in Method.__args__]
draws += [amend(played, range(2, 28), table_sizes(26, 4, 5), seed=7, wishes=wishes)]
print(sha256(repr(draws).encode()).hexdigest()[:16])
"""


def any_wishes(lot):
    numbers = field(24)
    return Wishes(
        apart=pairs(*(lot.sample(numbers, 2) for _ in range(lot.randrange(4)))),
        fixed_tables={
            player: lot.randint(1, 9) for player in lot.sample(numbers, lot.randrange(3))
        },
        scorers=frozenset(lot.sample(numbers, lot.randrange(12))),
        clubs={player: lot.choice("ABCDEFG") for player in lot.sample(numbers, lot.randrange(12))},
    )


def any_field(lot):
    players = lot.sample(field(24), lot.randint(2, 20))
    return players, table_sizes(len(players), lot.randint(2, 7), 7)


def any_seating(lot):
    players, sizes = any_field(lot)
    return tuple(tuple(players.pop() for _ in range(size)) for size in sizes)


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr("scoring.seating._search.PATIENCE", 2_000)
    monkeypatch.setattr("scoring.seating._casting.MOST_TRIES", 20)


@pytest.mark.parametrize("seed", range(30))
@pytest.mark.usefixtures("impatient")
def test_every_method_seats_everyone_once_and_keeps_fixed_tables(seed):
    lot = random.Random(seed)
    (players, sizes), wishes = any_field(lot), any_wishes(lot)
    more = {"seed": seed, "wishes": wishes, "played": [any_seating(lot) for _ in range(seed % 3)]}
    seatings = [draw(m, players, sizes, **more) for m in ("swiss", "standing", "snake", "random")]
    seatings += plan(players, sizes, 2, previous=[any_seating(lot)], **more)
    for seating in seatings:
        assert_seats(seating, players, sizes)
        assert compromises(seating, wishes=wishes).moved == ()


@pytest.mark.parametrize("seed", range(40))
def test_amending_moves_no_more_players_than_any_other_order_of_the_sizes(seed):
    lot = random.Random(seed)
    before = any_seating(lot)
    players = sorted(set(table_of(before)) ^ set(lot.sample(field(24), 3)) | {25, 26})
    sizes = table_sizes(len(players), 4, 5)
    [after] = amend([before], players, sizes, seed=seed)
    assert_seats(sorted(after, key=len, reverse=True), players, sizes)
    still_here = [len(set(table) & set(players)) for table in before]
    most_who_can_stay = max(sum(map(min, still_here, order)) for order in permutations(sizes))
    assert len(table_of(before).items() & table_of(after).items()) == most_who_can_stay
    for old, new in zip(before, after, strict=False):
        assert [p for p in old if p in new] == [p for p in new if p in old]


@pytest.mark.parametrize("seed", range(20))
def test_running_costs_equal_a_recount_after_any_swaps(seed):
    lot = random.Random(seed)
    entered = Field(*any_field(lot), [any_seating(lot)], any_wishes(lot))
    board = Board(entered, [entered.by_lot(Lot(n)) for n in range(5)], Aim.CLUBS)
    for _ in range(100):
        sitting, (a, b) = lot.randrange(5), lot.sample(range(entered.count), 2)
        if board.table_of[sitting][a] != board.table_of[sitting][b]:
            board.swap(sitting, a, b)
    recount = Board(entered, board.plan, Aim.CLUBS)
    assert (board.score, board.burden, board.price) == (
        recount.score,
        recount.burden,
        recount.price,
    )


@pytest.mark.parametrize("hash_seed", ["1", "2"])
def test_published_seeds_give_the_same_draws_everywhere(hash_seed):
    """A change of this digest means that earlier events' draws can no longer be reproduced."""
    printed = subprocess.check_output(
        [sys.executable, "-c", EVERY_KIND_OF_DRAW],
        cwd=ROOT,
        env=os.environ | {"PYTHONHASHSEED": hash_seed},
        text=True,
    )
    assert printed.strip() == "23cf571ae34890e1"
