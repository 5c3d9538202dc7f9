from hypothesis import given
from hypothesis import strategies as st

from scoring.clubs import rank_clubs
from tests.scoring.results import ranked, results


def table(ranks, clubs, size=3):
    """`clubs` has a letter for each player, or a space."""
    members = {number: club for number, club in enumerate(clubs, 1) if club != " "}
    return list(rank_clubs(ranked(*ranks), members, size))


def test_the_lowest_sum_of_the_best_three_wins():
    assert table(range(1, 10), "ABBB AAAB") == [("B", 1, 9, (2, 3, 4)), ("A", 2, 14, (1, 6, 7))]


def test_equal_sums_go_by_the_best_player_and_then_the_next():
    assert table(range(1, 5), "BAAB", 2) == [("B", 1, 5, (1, 4)), ("A", 2, 5, (2, 3))]
    assert table([1, 1, 3, 4, 5, 6], "ABBAAB") == [("B", 1, 10, (2, 3, 6)), ("A", 2, 10, (1, 4, 5))]


def test_clubs_that_are_level_in_all_who_count_share_a_rank():
    found = table([1, 1, 3, 3, 5, 6, 7], "ABABBCC", 2)
    assert [row[:3] for row in found] == [("A", 1, 4), ("B", 1, 4), ("C", 3, 13)]


def test_a_club_with_too_few_ranked_players_is_last_without_a_rank():
    assert table([1, 2, 3, None, None], "ABBAC", 2) == [
        ("B", 1, 5, (2, 3)),
        ("A", None, None, (1,)),
        ("C", None, None, ()),
    ]


@given(results, st.text("ABC ", min_size=12, max_size=12), st.integers(1, 4))
def test_a_clubs_rank_counts_the_clubs_that_beat_it(ranks, clubs, size):
    def best(club):
        own = [rank for rank, one in zip(ranks, clubs, strict=False) if rank and one == club]
        return [sum(own[:size]), *own[:size]] if len(own) >= size else None

    entered = set(clubs[: len(ranks)]) - {" "}
    found = table(ranks, clubs, size)
    assert sorted(row.club for row in found) == sorted(entered)
    for club, rank, score, _players in found:
        own = best(club)
        assert score == (own and own[0])
        assert rank == (own and 1 + sum(other < own for other in map(best, entered) if other))
