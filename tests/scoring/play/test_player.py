from dataclasses import replace
from random import Random

import pytest
from hypothesis import given

from scoring.cards import DECK, Trump
from scoring.house_rules import from_data
from scoring.play._dealing import Dealt, deal_cards
from scoring.play._player import expected_tricks, play_game, play_round
from scoring.play._tricks import legal_plays, winner
from scoring.rules import V1, V2
from scoring.sheet import Sheet, faults
from tests.scoring.notation import cards
from tests.scoring.strategies import any_table, seeds


def table_holding(*hands, **house_rules):
    """Spades are trump, the last seat deals and seat 1 leads."""
    hands = tuple(map(cards, hands))
    rules = from_data({"cards": [len(hands[0])], "trump": "spades", **house_rules})
    (deal,) = rules.schedule(len(hands), first_dealer=len(hands))
    return Dealt(deal, Trump.SPADES, hands, DECK)


def rounds_dealt(rules, players, seed, first_dealer=1):
    rng = Random(seed)
    return [deal_cards(rules, players, d, rng) for d in rules.schedule(players, first_dealer)]


def refereed_tricks(dealt, tricks):
    """Replays a round by the rule book, without `scoring.play._tricks`, and counts the tricks."""
    hands = [set(hand) for hand in dealt.hands]
    taken = [0] * len(hands)
    leader = dealt.deal.dealer % len(hands)
    for trick in tricks:
        led = trick[0].suit
        seats = [*range(leader, len(hands)), *range(leader)]
        for seat, card in zip(seats, trick, strict=True):
            hands[seat].remove(card)
            assert card.suit == led or all(other.suit != led for other in hands[seat])
        trumps = [card for card in trick if card.suit == dealt.trump]
        best = max(trumps or [card for card in trick if card.suit == led])
        leader = seats[trick.index(best)]
        taken[leader] += 1
    assert not any(hands)
    return tuple(taken)


def tricks_by_chance(dealt, rng):
    hands = [list(hand) for hand in dealt.hands]
    taken = [0] * len(hands)
    leader = dealt.deal.leader - 1
    while hands[0]:
        trick = []
        for hand in hands[leader:] + hands[:leader]:
            trick.append(rng.choice(legal_plays(hand, trick)))
            hand.remove(trick[-1])
        leader = (leader + trick.index(winner(trick, dealt.trump.suit))) % len(hands)
        taken[leader] += 1
    return taken


def count_made(bids, tricks):
    return sum(bid == taken for bid, taken in zip(bids, tricks, strict=True))


def test_top_trumps_bid_everything_and_low_cards_nothing():
    entry = play_round(table_holding("A♠ K♠ Q♠", "2♥ 3♥ 2♦", changer="nobody")).entry
    assert (entry.bids, entry.tricks, entry.trump) == ((3, 0), (3, 0), "spades")


@pytest.mark.parametrize(("changer", "bids"), [("left_of_dealer", (2, 0)), ("dealer", (3, 1))])
def test_only_the_player_who_must_changes_and_stays_in_range(changer, bids):
    assert play_round(table_holding("A♠ K♠ Q♠", "2♥ 3♥ 2♦", changer=changer)).entry.bids == bids


def test_a_lone_plain_ace_is_worth_more_on_the_lead():
    dealt = table_holding("A♥", "A♦")
    # On the lead it loses to 13 spades; otherwise it needs one of 12 diamonds to be led.
    assert expected_tricks(dealt.view(1)) == pytest.approx(38 / 51)
    assert expected_tricks(dealt.view(2)) == pytest.approx(12 / 51)


@pytest.mark.parametrize("own", ["A♠", "2♦"])
def test_a_forehead_bid_rests_on_the_other_cards_alone(own):
    dealt = table_holding("10♥", own, "Q♥", forehead=True)
    # The king and ace of hearts and 13 spades win, of the 50 cards that seat 2 cannot see.
    assert expected_tricks(dealt.view(2)) == pytest.approx(15 / 50)


def test_a_player_who_wants_no_trick_sheds_the_highest_card_that_loses():
    played = play_round(table_holding("A♥ A♠ K♠", "2♥ 5♥ 2♦", "2♣ 3♣ 7♣", changer="nobody"))
    assert played.entry.bids[1:] == (0, 0)
    assert played.tricks[0][1:] == cards("5♥ 7♣")


def test_a_seed_gives_one_game():
    first, again, other = (list(play_game(V2, 4, Random(seed))) for seed in (7, 7, 8))
    assert first == again != other


@pytest.mark.parametrize("players", [2, 3, 4, 5])
@pytest.mark.parametrize("rules", [V1, V2], ids=["v1", "v2"])
def test_bidding_and_play_are_each_clearly_better_than_chance(rules, players):
    rng = Random(0)
    made = with_random_bids = with_random_play = 0
    for seed in range(20):
        for dealt in rounds_dealt(rules, players, seed):
            entry = play_round(dealt).entry
            guesses = [rng.randint(0, dealt.deal.cards) for _ in range(players)]
            made += count_made(entry.bids, entry.tricks)
            with_random_bids += count_made(guesses, entry.tricks)
            with_random_play += count_made(entry.bids, tricks_by_chance(dealt, rng))
    assert made > 1.3 * with_random_bids
    assert made > 1.15 * with_random_play


@given(any_table(), seeds)
def test_every_card_is_played_legally_and_the_tricks_are_counted_right(table, seed):
    rules, players, first_dealer = table
    for dealt in rounds_dealt(rules, players, seed, first_dealer):
        played = play_round(dealt)
        assert played.entry.tricks == refereed_tricks(dealt, played.tricks)


@given(any_table(), seeds)
def test_any_played_game_gives_a_valid_sheet(table, seed):
    rules, players, first_dealer = table
    entries = tuple(play_game(rules, players, Random(seed), first_dealer))
    sheet = Sheet(rules, players, first_dealer)
    for number, entry in enumerate(entries, 1):
        sheet = sheet.record(number, entry)
    assert sheet.finished
    assert sheet.entries == entries


@given(any_table(), seeds)
def test_any_legal_play_is_valid_until_one_trick_count_is_changed(table, seed):
    rules, players, first_dealer = table
    rng = Random(seed)
    for dealt in rounds_dealt(rules, players, seed, first_dealer):
        deal, tricks = dealt.deal, tricks_by_chance(dealt, rng)
        entry = replace(play_round(dealt).entry, tricks=tuple(tricks))
        assert list(faults(deal, players, entry)) == []
        seat = rng.randrange(players)
        for wrong in set(range(-1, deal.cards + 2)) - {tricks[seat]}:
            changed = replace(entry, tricks=(*tricks[:seat], wrong, *tricks[seat + 1 :]))
            code = "tricks_do_not_add_up" if 0 <= wrong <= deal.cards else "out_of_range"
            assert [fault.code for fault in faults(deal, players, changed)] == [code]
