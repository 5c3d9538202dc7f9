from hypothesis import given
from hypothesis import strategies as st

from scoring.prizes import Prize, award
from tests.scoring.results import ranked, results

VETERANS, WOMEN = Prize(1, {2, 4, 5}), Prize(2, {1, 4, 6})


def winners(ranks, *prizes, **terms):
    return [list(found.winners) for found in award(ranked(*ranks), prizes, **terms)]


def test_a_player_can_win_several_prizes():
    assert winners(range(1, 7), Prize(2), VETERANS, WOMEN) == [
        [(1, 1), (2, 2)],
        [(1, 2)],
        [(1, 1), (2, 4)],
    ]


def test_with_one_prize_each_the_next_in_line_moves_up():
    assert award(ranked(*range(1, 7)), [Prize(2), VETERANS, WOMEN], one_each=True) == (
        (((1, 1), (2, 2)), ()),
        (((1, 4),), (2,)),
        (((1, 6),), (1, 4)),
    )


def test_all_who_share_the_last_place_win_and_leave_the_next_one_out():
    assert winners([1, 2, 2, 4], Prize(2), Prize(3)) == [[(1, 1), (2, 2), (2, 3)]] * 2


def test_a_shared_prize_is_the_one_prize_of_all_who_share_it():
    assert winners([1, 1, 3, 3, 5], Prize(1), Prize(1, {2, 3, 4}), VETERANS, one_each=True) == [
        [(1, 1), (1, 2)],
        [(1, 3), (1, 4)],
        [(1, 5)],
    ]


def test_a_player_without_a_rank_wins_nothing():
    assert winners([1, None, None], Prize(3), VETERANS) == [[(1, 1)], []]


@given(
    results,
    st.lists(st.builds(Prize, st.integers(1, 4), st.none() | st.sets(st.integers(1, 12)))),
    st.booleans(),
)
def test_a_winners_place_counts_the_better_players_who_could_win_it(ranks, prizes, one_each):
    free = {number: rank for number, rank in enumerate(ranks, 1) if rank}
    found = winners(ranks, *prizes, one_each=one_each)
    for (places, among), won in zip(prizes, found, strict=True):
        able = {number: rank for number, rank in free.items() if among is None or number in among}
        placed = [(1 + sum(r < rank for r in able.values()), n) for n, rank in able.items()]
        assert won == [(place, number) for place, number in placed if place <= places]
        for _place, number in won if one_each else ():
            del free[number]
