from fractions import Fraction
from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scoring.ranking import (
    RANKINGS,
    Cut,
    Game,
    SeatResult,
    cut,
    final_result,
    rank_stage,
    settle_first_place,
    tally,
)


def game(totals, finished=True, made=None):
    made = made or {}
    return Game(
        tuple(SeatResult(p, total, made.get(p, 0)) for p, total in totals.items()), finished
    )


def ranked(*games, order=RANKINGS["points"], **options):
    figures = tally(games)
    return rank_stage(figures, figures, order, **options)


def ranks(standings):
    return [(standing.rank, standing.player) for standing in standings]


@pytest.mark.parametrize(
    ("totals", "placement"),
    [
        ([9, 1], [12, 0]),
        ([9, 5, 1], [12, 6, 0]),
        ([9, 7, 5, 1], [12, 8, 4, 0]),
        ([9, 7, 5, 3, 1], [12, 9, 6, 3, 0]),
        ([9, 9, 5, 1], [10, 10, 4, 0]),
        ([9, 5, 5, 3, 1], [12, Fraction(15, 2), Fraction(15, 2), 3, 0]),
        ([9, 8, 7, 6, 5, 4], [Fraction(12 * beaten, 5) for beaten in (5, 4, 3, 2, 1, 0)]),
    ],
)
def test_placement_is_twelve_times_the_share_of_opponents_beaten(totals, placement):
    figures = tally([game(dict(enumerate(totals)))])
    assert [figures[player].placement for player in range(len(totals))] == placement


@given(st.lists(st.integers(-3, 3), min_size=2, max_size=7))
def test_a_table_shares_one_win_and_a_mean_placement_of_six(totals):
    figures = tally([game(dict(enumerate(totals)))]).values()
    assert sum(figure.wins for figure in figures) == 1
    assert sum(figure.placement for figure in figures) == 6 * len(totals)


def test_equal_fractions_tie_whatever_order_they_were_summed_in():
    # In floating point, these three shares of a win add up differently in different orders.
    shares = (2, 3, 7)
    orders = list(permutations(shares))
    assert len({1 / a + 1 / b + 1 / c for a, b, c in orders}) > 1
    games = [
        game({player: 10} | {1000 * player + 10 * sharing + k: 10 for k in range(1, sharing)})
        for player, order in enumerate(orders, 1)
        for sharing in order
    ]
    top = ranked(*games, order=["wins"])[:6]
    assert {(row.rank, row.figures.wins) for row in top} == {(1, Fraction(41, 42))}


def test_three_thirds_of_a_win_tie_with_a_whole_one():
    thirds = [game({1: 5, 10 + n: 5, 20 + n: 5}) for n in range(3)]
    assert ranks(ranked(*thirds, game({2: 5, 3: 0}), order=["wins"]))[:2] == [(1, 1), (1, 2)]


def test_an_unfinished_game_gives_points_and_provisional_placement_only():
    figures = tally([game({1: 30, 2: 10}, finished=False, made={1: 3})])[1]
    assert (figures.points, figures.placement, figures.made) == (30, 12, 3)
    assert (figures.wins, figures.best_game, figures.provisional) == (0, 0, True)


def test_the_best_game_can_be_below_zero():
    assert tally([game({1: -5, 2: 0}), game({1: -9, 2: 0})])[1].best_game == -5


def test_a_stand_ins_seat_sets_the_places_but_earns_nobody_a_win():
    seats = (SeatResult(1, 90, 2, kept=21), SeatResult(2, 50, 5), SeatResult(3, 10, 1))
    figures = tally([Game(seats, True)])
    left = figures[1]
    assert (left.points, left.made, left.placement, left.wins, left.best_game) == (21, 2, 0, 0, 0)
    assert (figures[2].placement, figures[2].wins) == (6, 0)


def test_the_two_rankings_can_disagree():
    games = game({1: 100, 2: 10}), game({1: 0, 3: 10}), game({3: 10, 2: 0})
    assert ranks(ranked(*games)) == [(1, 1), (2, 3), (3, 2)]
    assert ranks(ranked(*games, order=RANKINGS["placement"])) == [(1, 3), (2, 1), (3, 2)]


def test_equal_players_share_a_rank_and_are_listed_by_start_number():
    assert ranks(ranked(game({4: 9, 3: 5, 2: 5, 1: 0}))) == [(1, 4), (2, 2), (2, 3), (4, 1)]


def test_neighbours_level_on_the_first_measure_are_told_what_separates_them():
    games = game({1: 20, 2: 10}), game({3: 20, 4: 30}, made={3: 2}), game({5: 20, 6: 40})
    assert [(row.player, row.ahead_on) for row in ranked(*games)] == [
        *((6, None), (4, None), (1, "wins"), (3, "made"), (5, None), (2, None))
    ]


def test_a_disqualified_player_is_last_without_a_rank_and_the_opponents_results_stand():
    standings = ranked(game({1: 30, 2: 20, 3: 10}), disqualified={1})
    assert ranks(standings) == [(1, 2), (2, 3), (None, 1)]
    assert (standings[0].figures.wins, standings[0].figures.placement) == (0, 6)


def test_figures_that_are_carried_over_are_added_to():
    figures = tally([game({1: 5, 2: 9})], tally([game({1: 30, 2: 10})]))[1]
    assert (figures.points, figures.placement, figures.wins, figures.best_game) == (35, 12, 1, 30)


def test_a_cut_passes_over_those_who_are_out():
    assert cut(ranked(game({1: 9, 2: 7, 3: 5, 4: 0})), 2, out={1}) == Cut((2, 3))


def test_a_tie_across_the_cut_is_left_open_and_one_above_it_is_not():
    standings = ranked(game({1: 9, 2: 5, 3: 5, 4: 5, 5: 0}))
    assert cut(standings, 3) == Cut((1,), tied=(2, 3, 4), places=2)
    assert cut(standings, 4) == Cut((1, 2, 3, 4))
    assert cut(standings, 8) == Cut((1, 2, 3, 4, 5))


def test_the_final_result_lists_the_last_stage_first_and_keeps_shared_ranks():
    qualifying = ranked(game({1: 9, 2: 8, 3: 7, 4: 5, 5: 5, 6: 0}))
    final = ranked(game({2: 0, 3: 9}), stage=2, earlier=qualifying)
    result = final_result([qualifying, final])
    assert ranks(result) == [(1, 3), (2, 2), (3, 1), (4, 4), (4, 5), (6, 6)]
    assert [row.stage for row in result] == [2, 2, 1, 1, 1, 1]


def test_a_play_off_leaves_the_others_who_shared_first_place_second():
    settled = settle_first_place(ranked(game({1: 9, 2: 9, 3: 9, 4: 0})), 2)
    assert ranks(settled) == [(1, 2), (2, 1), (2, 3), (4, 4)]
    assert settled[0].ahead_on == "play_off"


def test_the_unplayed_have_no_rank_and_stand_above_the_disqualified():
    figures = tally([Game((SeatResult(1, 13, 1), SeatResult(4, -5, 0)), finished=True)])
    stage = rank_stage([1, 2, 3, 4], figures, ["points"], disqualified={1}, unplayed={2, 3})
    expected = [(4, 1), (2, None), (3, None), (1, None)]
    assert [row[:2] for row in stage] == expected
    assert [row[:2] for row in final_result([stage, stage[:1]], disqualified={1})] == expected
    assert cut(stage, 2).safe == (4,)


def test_bids_made_that_are_not_known_decide_no_tie():
    def game(*seats):
        return Game(tuple(SeatResult(*seat) for seat in seats), finished=True)

    first = tally(
        [game((1, 50, 4), (2, 20, 2), (3, 10, 1)), game((4, 50, None), (5, 20, 1), (6, 10, 0))]
    )
    figures = tally([game((4, 0, 0), (1, 0, 0))], first)

    ranked = rank_stage(range(1, 7), figures, ("points", "made", "best_game"))

    assert [(row.player, row.rank) for row in ranked] == [
        (1, 1),
        (4, 1),
        (2, 3),
        (5, 4),
        (3, 5),
        (6, 6),
    ]
    assert [number for number, own in figures.items() if not own.made_known] == [4]
