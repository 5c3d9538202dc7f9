from collections import Counter

import pytest

from benchmarks.seating import TARGETS
from scoring.seating import Compromises, Wishes, compromises, plan, table_sizes
from tests.scoring.seating.counting import (
    assert_seats,
    count_repeats,
    field,
    meetings,
    pairs,
    table_of,
    turns_at,
)

OTHERS = [(8, 2, 7), (15, 3, 7), (27, 3, 13), (15, 4, 5), (31, 4, 10), (30, 4, 9), (49, 7, 8)]


def planned(players, size, sittings, seed=1, **more):
    sizes = table_sizes(players, size, max(5, size))
    seatings = plan(field(players), sizes, sittings, seed=seed, **more)
    assert len(seatings) == sittings
    for seating in seatings:
        assert_seats(seating, field(players), sizes)
    return seatings


@pytest.mark.parametrize("case", TARGETS + OTHERS, ids=str)
def test_nobody_meets_twice(case):
    assert [count_repeats(planned(*case, seed)) for seed in (0, 2010)] == [0, 0]


def test_unavoidable_repeats_are_fewest_and_spread_over_the_pairs():
    seatings = planned(12, 4, 6)
    assert count_repeats(seatings) == 6 * 3 * 6 - 66
    assert max(meetings(seatings).values()) <= 3


@pytest.mark.parametrize("case", [(8, 4, 3), (12, 4, 3), (17, 4, 4)], ids=str)
def test_no_pair_is_kept_together_to_save_the_others_a_repeat(case):
    assert max(meetings(planned(*case)).values()) == 2


def test_twice_a_full_round_has_everyone_meet_twice():
    assert set(meetings(planned(16, 4, 10)).values()) == {2}


def test_a_single_table_plays_on():
    assert count_repeats(planned(4, 4, 3)) == 12


@pytest.mark.parametrize(
    ("players", "sittings", "odd"), [(23, 5, 3), (23, 6, 3), (37, 6, 5), (26, 6, 3), (29, 6, 5)]
)
def test_turns_at_odd_tables_differ_by_at_most_one(players, sittings, odd):
    seatings = planned(players, 4, sittings)
    turns = turns_at(odd, seatings, field(players))
    assert (count_repeats(seatings), max(turns) - min(turns)) == (0, 1)


def test_odd_turns_already_played_count():
    played = planned(43, 4, 4)
    rest = planned(43, 4, 3, seed=2, played=played)
    assert max(turns_at(3, played + rest, field(43))) == 1


@pytest.mark.parametrize(("sittings", "counts"), [(4, {1}), (6, {1, 2}), (8, {2})])
def test_everyone_has_each_seat_equally_often(sittings, counts):
    seats = Counter(s for tables in planned(40, 4, sittings) for t in tables for s in enumerate(t))
    assert (len(seats), set(seats.values())) == (160, counts)


def test_the_seed_decides_the_plan():
    assert planned(16, 4, 5, seed=7) == planned(16, 4, 5, seed=7)
    assert len({frozenset(meetings(planned(16, 4, 2, seed))) for seed in (-7, 0, 7, 2**70)}) == 4


def test_gaps_in_the_start_numbers_only_relabel_the_plan():
    numbers = [3 * player for player in reversed(field(23))]
    assert plan(numbers, table_sizes(23, 4, 5), 5, seed=1) == tuple(
        tuple(tuple(3 * player for player in table) for table in seating)
        for seating in planned(23, 4, 5)
    )


@pytest.mark.parametrize("turn_up", [23, 25])
def test_a_plan_for_24_copes_when_another_number_turn_up(turn_up):
    old = planned(24, 4, 5)
    rest = planned(turn_up, 4, 3, played=old[:2], previous=old[2:])
    assert count_repeats(old[:2] + rest) == 0


def test_the_old_plan_saves_a_tight_stage_when_someone_leaves():
    old = planned(32, 4, 10)
    assert count_repeats(old[:2] + planned(31, 4, 8, played=old[:2], previous=old[2:])) == 0


def test_a_new_seed_draws_anew_although_the_old_plan_is_offered():
    old = planned(40, 4, 3)
    assert meetings(planned(40, 4, 3, seed=2, previous=old)) != meetings(old)


@pytest.mark.parametrize(
    ("players", "sittings", "wishes"),
    [
        (16, 4, Wishes(apart=pairs((1, 2), (3, 4)), fixed_tables={5: 2})),
        (20, 5, Wishes(scorers=frozenset(range(1, 6)))),
        (24, 6, Wishes(apart=pairs((1, 2), (3, 4), (5, 6)), fixed_tables={7: 1, 8: 6})),
        (32, 10, Wishes(apart=pairs((1, 2), (3, 4)), fixed_tables={9: 3})),
        (40, 4, Wishes(clubs={player: f"Club {player % 5}" for player in field(40)})),
        (
            39,
            4,
            Wishes(
                apart=pairs((1, 2), (1, 3), (4, 99)),
                fixed_tables={1: 4, 20: 99, 99: 1},
                scorers=frozenset({*range(10, 22), 99}),
                clubs={player: f"Club {player % 9}" for player in field(39)},
            ),
        ),
    ],
)
def test_wishes_are_met_without_repeats_where_both_can_be(players, sittings, wishes):
    seatings = planned(players, 4, sittings, wishes=wishes)
    for number, seating in enumerate(seatings):
        assert compromises(seating, played=seatings[:number], wishes=wishes) == Compromises()


def test_wishes_outweigh_repeats():
    wishes = Wishes(apart=pairs((1, 2)), fixed_tables={3: 1, 4: 1}, scorers=frozenset({5, 6, 7, 8}))
    for seating in planned(16, 4, 5, wishes=wishes):
        table = table_of(seating)
        assert table[1] != table[2]
        assert table[3] == table[4] == 1
        assert {table[scorer] for scorer in wishes.scorers} == {1, 2, 3, 4}


def test_repeats_outweigh_clubs():
    clubs = {player: f"Club {player % 4}" for player in field(16)}
    assert count_repeats(planned(16, 4, 5, wishes=Wishes(clubs=clubs))) == 0


def test_too_few_scorers_each_get_a_table_of_their_own():
    for seating in planned(24, 4, 4, wishes=Wishes(scorers=frozenset({1, 2, 3, 4}))):
        assert len({table_of(seating)[scorer] for scorer in (1, 2, 3, 4)}) == 4


@pytest.mark.parametrize(
    ("players", "sizes", "sittings"),
    [
        ([1, 2, 2], [3], 1),
        ([1, 2, 3], [4], 1),
        ([1, 2, 3], [2, 1], 1),
        ([], [], 1),
        ([1, 2], [2], -1),
    ],
)
def test_input_that_does_not_fit_is_refused(players, sizes, sittings):
    with pytest.raises(ValueError, match=r"twice|do not seat|cannot be planned"):
        plan(players, sizes, sittings, seed=1)
