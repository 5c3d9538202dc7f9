"""No saved round goes without a request that names it."""

import pytest

from scoring import house_rules
from scoring.sheet import Entry
from tests.support.building import BY, save
from tests.support.cards import CARD, now, one_table, state, type_card
from tournaments.common.exceptions import Conflict
from tournaments.events.undo import take_back
from tournaments.models import Undo
from tournaments.sheets import corrections, interruptions
from tournaments.sheets.removals import rounds_in_words
from tournaments.sheets.state import version_of

# Each gives 11, 0, 10, and the other 0, 11, 10.
ROUND, OTHER = Entry((1, 1, 0), (1, 0, 0)), Entry((1, 1, 0), (0, 1, 0))


@pytest.fixture
def long(organiser):
    return one_table(organiser, house_rules.from_data({"cards": [1] * 20}))


def play(table, first, last):
    for number in range(first, last + 1):
        save(table, number, ROUND.bids, ROUND.tricks)


def refused_rounds(action, *arguments, **options):
    with pytest.raises(Conflict) as caught:
        action(*arguments, **options, **BY)
    assert caught.value.code == "removes_rounds"
    return caught.value.facts["rounds"]


def test_rounds_are_named_in_runs():
    named = [rounds_in_words(numbers) for numbers in ([6], [5, 6], [2, *range(6, 21)])]
    assert named == ["round 6", "rounds 5–6", "rounds 2, 6–20"]


def test_a_card_removes_only_the_rounds_that_it_names(table):
    type_card(table)
    assert refused_rounds(type_card, table, CARD[:1], removing=[3]) == [2, 3]
    assert refused_rounds(type_card, table, [*CARD[:2], Entry(CARD[2].bids)], removing=[]) == [3]
    type_card(table, CARD[:1], removing=[2, 3], **BY)
    assert now(table).totals == [11, 0, 10]


def test_putting_back_spares_the_rounds_played_since(long):
    play(long, 1, 5)
    change = type_card(long, [*[ROUND] * 4, OTHER, OTHER])
    play(long, 7, 20)
    corrections.put_back(long, change, **BY)
    # Round 5 is back, and round 6 stays: 19 × 11, 11, 20 × 10.
    assert (now(long).totals, long.epoch) == ([209, 11, 200], 0)

    assert refused_rounds(corrections.put_back, long, change) == list(range(6, 21))
    assert refused_rounds(corrections.put_back, long, change, removing=range(7, 20))
    corrections.put_back(long, change, removing=range(7, 21), **BY)
    assert now(long).totals == [55, 0, 50]


def test_a_round_does_not_lose_its_tricks_in_mid_game(long):
    save(long, 1, ROUND.bids)
    change = type_card(long, [ROUND, ROUND])
    play(long, 3, 4)
    assert refused_rounds(corrections.put_back, long, change) == [1, 2, 3, 4]
    assert now(long).totals == [44, 0, 40]


def test_putting_back_a_reset_spares_a_game_that_has_gone_further(long):
    type_card(long, [OTHER, OTHER], ended=True, confirm=True)
    reset = corrections.reset_sheet(long, reason="A slip", **BY)
    play(long, 1, 5)
    corrections.put_back(long, reset, **BY)
    assert (now(long).totals, long.ended_after, long.confirmed) == ([33, 22, 50], None, False)


def test_a_game_does_not_stay_ended_after_a_round_that_is_gone(long):
    change = type_card(long, [ROUND, ROUND])
    interruptions.end_game(long, **BY)
    corrections.put_back(long, change, **BY)
    assert (state(long)["rounds"], long.ended_after, long.finished) == ([], None, False)


def test_a_line_is_put_back_and_undone_only_once(table):
    change = type_card(table)
    undo = [change.pk, version_of(now(table))]
    take_back(table.event, Undo.Kind.SHEET, undo, **BY)
    assert corrections.put_back(table, change, **BY) is None
    with pytest.raises(Conflict, match="already been undone"):
        take_back(table.event, Undo.Kind.SHEET, undo, **BY)
