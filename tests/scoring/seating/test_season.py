"""A draw that looks at the season so far."""

import random
from collections import Counter
from hashlib import sha256

import pytest

from scoring.seating import Wishes, compromises, draw, plan, table_sizes
from scoring.seating._field import Field
from scoring.seating._season import MEETING, Surplus
from tests.scoring.seating.counting import assert_seats, count_repeats, field, meetings, pairs


def test_a_surplus_is_held_against_the_sittings_that_both_played():
    # Two of six pairs meet in the first sitting, and six of fifteen in the second.
    season = [((1, 2), (3, 0)), ((1, 2, 4), (0, 0, 0))]
    surplus = Surplus(Field(field(5), [5], (), Wishes()), season)
    found = {(a, b): surplus[a - 1, b - 1] / MEETING for a, b in ((1, 2), (3, 1), (3, 4), (1, 5))}
    expected = {(1, 2): 2 - 1 / 3 - 2 / 5, (3, 1): -1 / 3, (3, 4): 0, (1, 5): 0}
    assert found == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize("method", ["spread", "swiss"])
def test_over_three_nights_each_of_four_players_meets_each_once(method):
    for seed in range(5):
        season = []
        for _night in range(3):
            season.append(draw(method, field(4), [2, 2], seed=seed, season=season))
        assert sorted(meetings(season).values()) == [1] * 6


def test_a_tight_plan_stays_whole_and_meets_those_who_are_left():
    first = plan(field(9), [3] * 3, 2, seed=1)
    second = plan(field(9), [3] * 3, 2, seed=1, season=first)
    assert count_repeats([*first, *second]) == 0


@pytest.mark.parametrize("method", ["random", "standing", "snake"])
def test_the_other_methods_take_no_notice(method):
    drawn = draw(method, field(8), [4, 4], seed=3)
    assert draw(method, field(8), [4, 4], seed=3, season=[drawn]) == drawn


@pytest.mark.parametrize("seed", range(6))
def test_the_season_costs_no_wish_and_no_repeat(seed):
    lot = random.Random(seed)
    players = field(lot.randint(16, 21))
    sizes = table_sizes(len(players), 4, 5)
    one, other, fixed, *scorers = lot.sample(players, 3 + len(sizes))
    clubs = {player: f"Club {player % 7}" for player in players if seed % 2}
    wishes = Wishes(pairs((one, other)), {fixed: 2}, frozenset(scorers), clubs)
    played = plan(players, sizes, seed % 2, seed=seed, wishes=wishes)
    given = {"seed": seed, "played": played, "wishes": wishes}
    alone = plan(players, sizes, 2 - len(played), **given)
    # Those who are to be kept apart have not met, so the season speaks for seating them together.
    suited = plan(players, sizes, len(alone), season=alone, **given)

    def faults(night):
        found = [vars(compromises(seating, wishes=wishes)) for seating in night]
        counted = Counter(kind for one in found for kind, listed in one.items() for _ in listed)
        return counted + Counter(repeats=count_repeats([*played, *night]))

    for seating in suited:
        assert_seats(seating, players, sizes)
    assert faults(suited) <= faults(alone)
    assert count_repeats([*alone, *suited]) < count_repeats([*alone, *alone])


def test_a_seed_and_a_season_give_the_same_draw_everywhere():
    sizes = table_sizes(14, 4, 5)
    season = plan(range(3, 17), sizes, 2, seed=1)
    night = plan(field(14), sizes, 2, seed=7, season=season)
    assert sha256(repr(night).encode()).hexdigest()[:16] == "5f872cb7bea59b1c"
