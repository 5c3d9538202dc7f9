from collections import Counter
from random import Random

import pytest
from hypothesis import given

from scoring.cards import DECK, Trump
from scoring.house_rules import from_data
from scoring.play._dealing import deal_cards, deck, exchange, trump_shown_by
from scoring.rules import V1, V2
from tests.scoring.notation import cards
from tests.scoring.strategies import any_table, seeds

FOREHEAD = from_data({"preset": "v2", "forehead": True})


def dealt_in(number, rules, players, seed=1):
    return deal_cards(rules, players, rules.schedule(players)[number - 1], Random(seed))


def missing_from(*hands):
    return set(DECK).difference(*hands)


@pytest.mark.parametrize(
    ("rules", "players", "out"),
    [(V1, 2, "2♣ 2♦ 2♥ 2♠"), (V1, 4, "2♣ 2♦ 2♥ 2♠"), (V1, 5, ""), (V2, 4, "")],
)
def test_the_twos_leave_the_deck_where_they_show_the_trump(rules, players, out):
    assert missing_from(deck(rules, players)) == set(cards(out))
    assert missing_from(dealt_in(10, rules, players).in_play) == set(cards(out))


def test_two_to_ten_make_their_suit_trump_and_the_rest_mean_grand():
    shown = [trump_shown_by(drawn) for drawn in cards("2♣ 7♦ 10♥ 10♠ J♣ Q♦ K♥ A♠")]
    assert shown == ["clubs", "diamonds", "hearts", "spades", "none", "none", "none", "none"]


def test_the_trump_is_drawn_from_the_whole_deck():
    drawn = Counter(dealt_in(13, V2, 4, seed).trump for seed in range(2600))
    # 16 of the 52 cards mean grand, and 9 each suit.
    expected = {"none": 800, "clubs": 450, "diamonds": 450, "hearts": 450, "spades": 450}
    assert drawn == pytest.approx(expected, abs=70)


@pytest.mark.parametrize("players", [2, 4])
def test_the_drawn_card_is_put_back(players):
    assert missing_from(*dealt_in(1, V2, players).hands) == set()


@pytest.mark.parametrize(
    ("held", "leftovers", "trump", "after", "out"),
    [
        pytest.param("2♣ 2♦ 2♥", "A♠", "spades", "A♠ 2♦ 2♥", "2♣", id="one for a two"),
        pytest.param("2♣ 2♦ 2♥", "A♠ 9♦", "clubs", "2♣ A♠ 9♦", "2♦ 2♥", id="never trump's two"),
        pytest.param("2♣ 2♦ 2♠", "2♥", "spades", "2♣ 2♦ 2♠", "2♥", id="a plain two stays out"),
        pytest.param("2♣ 2♦ 2♠", "2♥ K♣", "spades", "K♣ 2♦ 2♠", "2♥ 2♣", id="one of each"),
        pytest.param("2♣ 2♦ 2♥", "2♠", "spades", "2♠ 2♦ 2♥", "2♣", id="trump's two comes in"),
        pytest.param("2♣ 2♦ 2♥", "2♠", "none", "2♣ 2♦ 2♥", "2♠", id="any two in grand"),
        pytest.param("2♣ 2♦ 2♥", "5♠ 6♠ 7♠ 3♥", "spades", "5♠ 6♠ 7♠", "2♣ 2♦ 2♥ 3♥", id="six"),
    ],
)
def test_leftovers_are_exchanged_for_twos(held, leftovers, trump, after, out):
    hands = [(own,) for own in cards(held)]
    exchanged = tuple((own,) for own in cards(after))
    assert exchange(hands, cards(leftovers), Trump(trump)) == (exchanged, cards(out))


@pytest.mark.parametrize(("players", "left"), [(3, 1), (5, 2)])
def test_everyone_knows_which_cards_are_in_version_2s_first_round(players, left):
    for seed in range(100):
        dealt = dealt_in(1, V2, players, seed)
        out = missing_from(*dealt.hands)
        assert [(two.rank, two.suit == dealt.trump) for two in out] == [(2, False)] * left
        assert missing_from(dealt.view(1).in_play) == out


@pytest.mark.parametrize(("number", "rules"), [(2, V2), (10, V1)])
def test_no_other_round_has_an_exchange(number, rules):
    dealt = dealt_in(number, rules, players=5)
    assert missing_from(dealt.in_play) == set()


def test_a_player_sees_only_their_own_hand():
    dealt = dealt_in(16, FOREHEAD, players=3)
    view = dealt.view(2)
    assert view.hands == (None, dealt.hands[1], None)
    assert missing_from(view.unseen) == set(dealt.hands[1])


def test_in_the_forehead_round_a_player_sees_every_card_but_their_own():
    dealt = dealt_in(17, FOREHEAD, players=3)
    first, _, third = dealt.hands
    view = dealt.view(2)
    assert view.hands == (first, None, third)
    assert missing_from(view.unseen) == {*first, *third}


@given(any_table(), seeds)
def test_every_seat_gets_its_cards_and_no_card_is_dealt_twice(table, seed):
    rules, players, first_dealer = table
    rng = Random(seed)
    for deal in rules.schedule(players, first_dealer):
        dealt = deal_cards(rules, players, deal, rng)
        held = set().union(*dealt.hands)
        assert [len(hand) for hand in dealt.hands] == [deal.cards] * players
        assert len(held) == deal.cards * players
        assert held <= set(dealt.in_play)
        assert deal.trump in (None, dealt.trump)
