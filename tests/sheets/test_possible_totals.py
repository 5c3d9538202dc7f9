from itertools import product

from hypothesis import given, settings
from hypothesis import strategies as st

from scoring import house_rules
from scoring.rules import V1, Made, Missed, Rules
from tournaments.sheets.possible_totals import possible_totals


def test_version_1_gives_ten_a_made_bid_and_at_most_the_largest_hands():
    reach = [(one.lowest, one.highest) for one in possible_totals(V1, 4)]
    assert (reach[0], reach[3], reach[20], len(reach)) == ((0, 0), (30, 59), (200, 310), 21)


def test_totals_between_the_steps_are_impossible():
    rules = house_rules.from_data({"cards": [2], "made": {"per_trick": 5}})
    assert [total for total in range(30) if total in possible_totals(rules, 4)[1]] == [10, 15, 20]


def test_huge_scores_are_held_to_their_lowest_and_highest():
    rules = house_rules.from_data({"cards": [10, 10], "made": {"per_trick_squared": 1000}})
    both = possible_totals(rules, 4)[2]
    assert [total in both for total in (19, 20, 200_040, 200_041)] == [False, True, True, False]


small = st.integers(-4, 6)


@settings(max_examples=30)
@given(
    st.lists(st.integers(1, 2), min_size=1, max_size=3),
    st.builds(Made, small, small, small, st.none() | small),
    st.builds(Missed, small, small, st.sampled_from(["linear", "triangular"])),
)
def test_the_totals_are_those_found_by_trying_every_game(cards, made, missed):
    rules = Rules("v1", tuple(cards), "none", made=made, missed=missed)
    rounds = [list(product(range(hand + 1), repeat=2)) for hand in cards]
    tried = {
        (sum(bid == tricks for bid, tricks in game), sum(rules.points(*one) for one in game))
        for played in range(1, len(cards) + 1)
        for game in product(*rounds[:played])
    }
    assert tried == {
        (count, total)
        for count, totals in enumerate(possible_totals(rules, 4))
        for total in range(-150, 150)
        if total in totals
    }
