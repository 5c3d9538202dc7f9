from fractions import Fraction

from hypothesis import given
from hypothesis import strategies as st

from scoring.series import head_to_head, ranks_by_points, season_table, shares

points = st.dictionaries(st.integers(1, 6), st.integers(-3, 3), min_size=1)


def ranks(nights, **rules):
    return [(row.person, row.rank) for row in season_table(nights, **rules)]


def test_a_share_counts_those_beaten_and_half_of_those_tied():
    assert ranks_by_points({1: 90, 2: 70, 3: 70, 4: -5}) == {1: 1, 2: 2, 3: 2, 4: 4}
    assert shares({1: 1, 2: 2, 3: 2, 4: 4}) == {1: 100, 2: 50, 3: 50, 4: 0}
    assert shares({1: 1, 2: 1, 3: 3, 4: 4})[2] == Fraction(250, 3)
    assert shares({7: 1}) == {7: 100}


def test_only_the_best_nights_count_and_of_two_equal_the_earlier():
    (row,) = season_table([{1: 5}, {1: Fraction(28, 3)}, {}, {1: 5}], best=2)
    assert row.score == Fraction(43, 3)
    assert [(one.night, one.counts) for one in row.nights] == [(0, True), (1, True), (3, False)]


def test_equal_scores_are_ordered_by_the_best_single_nights():
    assert ranks([{1: 5, 2: 8}, {1: 5, 2: 2}]) == [(2, 1), (1, 2)]
    # A dropped night decides, and even one below zero beats having none.
    assert ranks([{1: 9, 2: 9, 3: 9}, {2: -4, 3: 1}], best=1) == [(3, 1), (2, 2), (1, 3)]
    assert ranks([{1: 5, 2: 3, 3: 1}, {1: 3, 2: 5}]) == [(1, 1), (2, 1), (3, 3)]


def test_too_few_nights_are_listed_last_without_a_rank():
    assert ranks([{1: 1, 2: 50, 3: 70}, {1: 1}], minimum=2) == [(1, 1), (3, None), (2, None)]


def test_a_record_counts_only_the_contests_that_both_were_in():
    contests = [{1: 1, 2: 2, 3: 1}, {1: 3, 2: 1}, {2: 1, 3: 2}, {1: 1, 2: 2}]
    assert head_to_head(1, contests) == {2: (2, 0, 1), 3: (0, 1, 0)}


@given(st.lists(points, max_size=5), st.none() | st.integers(1, 4))
def test_the_table_equals_a_count_by_the_rule_book(nights, best):
    def share(night, person):
        others = [own for other, own in night.items() if other != person]
        beaten = sum(night[person] > own for own in others)
        tied = Fraction(others.count(night[person]), 2)
        return 100 * (beaten + tied) / len(others) if others else 100

    def merit(person):
        own = sorted((share(night, person) for night in nights if person in night), reverse=True)
        return sum(own[:best]), own

    rows = season_table([shares(ranks_by_points(night)) for night in nights], best=best)

    assert {row.person for row in rows} == {person for night in nights for person in night}
    for row in rows:
        assert row.score == merit(row.person)[0] == sum(n.score for n in row.nights if n.counts)
        assert row.rank == 1 + sum(merit(other.person) > merit(row.person) for other in rows)
