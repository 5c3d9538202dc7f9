from dataclasses import replace

import pytest

from scoring.cards import Trump
from scoring.errors import Refusal
from scoring.rules import V2
from scoring.sheet import Entry
from tests.support.building import ORGANISER, SHORT, draw, new_event, play, save
from tests.support.cards import (
    ADDS_UP,
    CARD,
    HELPER,
    MADE,
    POINTS,
    now,
    one_table,
    state,
    type_card,
    version,
)
from tournaments.common.exceptions import Refused
from tournaments.core.access import ANYONE
from tournaments.sheets import adjustments, hosting, paper


def refusal(action, *arguments, **options):
    with pytest.raises(Refusal) as caught:
        action(*arguments, **options)
    return caught.value.code


def test_a_typed_card_is_a_finished_game_and_one_line_of_history(table):
    type_card(table)
    assert (now(table).totals, table.finished) == (POINTS, True)
    assert [(line.action, line.actor) for line in table.changes.all()] == [("card", "ola")]


@pytest.mark.parametrize(
    ("last", "code"),
    [
        ([Entry((1, 1, 0), (1, 1, 0))], "tricks_do_not_add_up"),
        ([Entry((1, 1, 1), (1, 1, 1))], "bids_equal_cards"),
        ([Entry((4, 1, 0), (1, 1, 1))], "out_of_range"),
        ([Entry((1, 1), (2, 1))], "wrong_player_count"),
        ([replace(CARD[2], trump=Trump.CLUBS)], "trump_is_fixed"),
        ([CARD[2], CARD[2]], "no_such_round"),
    ],
)
def test_a_fault_in_the_last_round_saves_nothing(table, last, code):
    assert refusal(type_card, table, [*CARD[:2], *last]) == code
    assert (table.rounds.count(), table.changes.count()) == (0, 0)


def test_only_the_last_round_may_lack_tricks(table):
    assert refusal(type_card, table, [Entry((1, 1, 0)), CARD[1]]) == "round_out_of_order"


def test_a_drawn_trump_must_be_given(organiser):
    table, entry = one_table(organiser, V2), Entry((0, 0, 0), (17, 0, 0))
    assert refusal(type_card, table, [entry]) == "trump_required"
    type_card(table, [replace(entry, trump=Trump.HEARTS)])
    assert table.rounds.get().trump == "hearts"


def test_only_rounds_that_change_get_a_new_revision(table):
    type_card(table)
    type_card(table, [CARD[0], Entry((0, 2, 1), (0, 1, 1)), CARD[2]])
    assert [row.revision for row in table.rounds.all()] == [1, 2, 1]
    assert (now(table).totals, table.epoch) == ([32, 11, 21], 0)


def test_a_card_never_overwrites_what_its_typist_has_not_seen(table):
    seen = version(table)
    save(table, 1, (0, 0, 0), (0, 0, 1))
    assert refusal(paper.save_card, table, CARD, version=seen, by=HELPER) == "stale_revision"
    assert now(table).totals == [10, 10, 0]


def test_a_call_from_the_table_does_not_make_a_card_stale_and_a_retry_changes_nothing(table):
    seen = version(table)
    hosting.call_organiser(table, by=ANYONE)
    assert paper.save_card(table, CARD, version=seen, confirm=True, by=HELPER)
    assert paper.save_card(table, CARD, version=seen, confirm=True, by=HELPER) is None


def test_only_an_organiser_removes_rounds_and_that_raises_the_epoch(table):
    type_card(table)
    assert refusal(type_card, table, CARD[:1]) == "permission_denied"
    assert table.rounds.count() == 3
    type_card(table, CARD[:1], by=ORGANISER)
    assert (now(table).totals, table.epoch, table.finished) == ([11, 0, 10], 1, False)


def test_a_card_can_end_early_and_have_another_first_dealer(table):
    assert refusal(type_card, table, [], ended=True) == "invalid"
    assert refusal(type_card, table, first_dealer=4) == "out_of_range"
    assert refusal(type_card, table, CARD[:2], confirm=True) == "sheet_unfinished"
    type_card(table, CARD[:2], ended=True, first_dealer=3)
    assert (table.finished, table.ended_after, now(table).totals) == (True, 2, [21, 12, 10])
    assert [deal.dealer for deal in now(table).sheet.schedule] == [3, 1, 2]


def test_a_ruling_takes_an_organiser_and_a_reason_and_lasts_as_long_as_its_bids(table):
    card = [CARD[0], ADDS_UP, CARD[2]]
    assert refusal(type_card, table, card, reason="Unseen") == "permission_denied"
    assert refusal(type_card, table, card, reason=" ", by=ORGANISER) == "blank"
    type_card(table, card, reason="Nobody noticed", by=ORGANISER)
    type_card(table, [CARD[0], Entry((0, 2, 0), (1, 1, 0)), CARD[2]])
    assert [row.ruling for row in table.rounds.all()] == ["", "Nobody noticed", ""]
    type_card(table)
    assert [row.ruling for row in table.rounds.all()] == ["", "", ""]


def test_a_confirmed_sheet_changes_only_for_an_organiser_with_a_reason(table):
    type_card(table, confirm=True)
    other = [Entry((0, 0, 0), (1, 0, 0)), *CARD[1:]]
    assert refusal(type_card, table, other, reason="Misread") == "sheet_confirmed"
    assert refusal(type_card, table, other, by=ORGANISER) == "sheet_confirmed"
    type_card(table, other, reason="Misread", by=ORGANISER)
    assert (now(table).totals, table.confirmed) == ([21, 33, 10], True)


def test_signed_totals_count_until_every_round_is_typed(table):
    adjustments.adjust(table.sitting, now(table).seats[0].player, -5, "Revoke", by=ORGANISER)
    paper.enter_totals(table, [33, 23, 10], MADE, by=HELPER)
    assert (now(table).totals, table.finished, table.unchecked) == ([28, 23, 10], True, True)
    type_card(table, CARD[:2])
    assert (now(table).totals, table.unchecked) == ([28, 23, 10], True)
    type_card(table)
    assert (now(table).totals, table.unchecked) == ([27, 23, 10], False)
    assert state(table)["signed"] == {"points": [33, 23, 10], "made": MADE}


def test_removing_the_totals_leaves_the_rounds_from_the_phone(table):
    save(table, 1, CARD[0].bids, CARD[0].tricks)
    paper.enter_totals(table, POINTS, MADE, by=HELPER)
    paper.remove_totals(table, by=HELPER)
    assert (now(table).totals, table.finished, table.unchecked) == ([11, 0, 10], False, False)


@pytest.mark.parametrize(
    ("points", "made", "attr", "detail"),
    [
        (POINTS, [3, 4, 1], "made.1", "Player 2: the bids made must be from 0 to 3."),
        (POINTS, [-1, 2, 1], "made.0", "Player 1: the bids made must be from 0 to 3."),
        (POINTS, [3, 2, 0], "points.2", "Player 3: 0 bids made cannot give 10 points."),
        (
            [37, 23, 10],
            MADE,
            "points.0",
            "Player 1: 3 bids made cannot give 37 points. The total must be from 30 to 36.",
        ),
        ([32, 23], MADE, None, "Give a total and the bids made for each of the 3 players."),
    ],
)
def test_impossible_totals_are_refused_by_name(table, points, made, attr, detail):
    with pytest.raises(Refused) as caught:
        paper.enter_totals(table, points, made, by=HELPER)
    assert (caught.value.attr, caught.value.detail) == (attr, detail)
    assert not now(table).table.finished


def test_totals_do_not_replace_a_sheet_that_has_every_round(table):
    type_card(table)
    assert paper.enter_totals(table, POINTS, MADE, by=HELPER) is None
    assert refusal(paper.enter_totals, table, [33, 23, 10], MADE, by=HELPER) == "rounds_differ"


def test_all_on_paper_leaves_finished_tables_alone(organiser):
    first, *_others = draw(new_event(organiser, 12, rules=SHORT))
    play(first)
    paper.set_all_on_paper(first.sitting, True, by=HELPER)
    assert [table.on_paper for table in first.sitting.tables.all()] == [False, True, True]
