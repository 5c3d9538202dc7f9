"""The sheet changes somewhere else while a phone holds rounds of its own."""

import pytest
from playwright.sync_api import expect

from tests.journeys.host.game import (
    ONE,
    THREE,
    TWO,
    cut_off,
    enter_round,
    reconnect,
    revisions,
    stored,
)
from tests.support.building import ORGANISER, save
from tests.support.tapping import (
    expect_round,
    expect_saved,
    expect_totals,
    press,
    tap_bids,
    tap_tricks,
)
from tournaments.draws import reseating
from tournaments.models import Event, Table
from tournaments.sheets import confirming, corrections, interruptions

OTHER = ONE[0], [0, 1, 0, 0]
ONE_AS_SHOWN = ["1 / 1", "1 / 0", "0 / 0", "0 / 0"]


@pytest.mark.parametrize(("choice", "first"), [("keepMine", ONE), ("keepTheirs", OTHER)])
def test_two_phones_disagree_and_a_person_chooses(phone, new_phone, link, table, choice, first):
    second = new_phone()
    second.goto(link(table))
    cut_off(phone)
    enter_round(phone, *ONE)
    enter_round(phone, *TWO)
    enter_round(second, *OTHER)
    expect_saved(second)

    reconnect(phone)
    expect(phone.locator("#conflict .differs td")).to_have_text(
        ["1 / 1", "1 / 0", "1 / 0", "1 / 1"]
    )
    assert stored(table) == [OTHER]
    press(phone, choice)
    expect_saved(phone)
    assert stored(table) == [first, TWO]
    expect_round(second, 3)
    expect_totals(second, [21, 12, 10, 20] if first == ONE else [10, 23, 10, 20])


def test_phones_that_end_up_agreeing_ask_nobody(phone, table):
    cut_off(phone)
    tap_bids(phone, [0, 0, 0, 0])
    press(phone, "showRow", "bids")
    enter_round(phone, *ONE)
    save(table, 1, *ONE)
    reconnect(phone)
    expect_saved(phone)
    assert (stored(table), revisions(table)) == ([ONE], [1])


def test_a_correction_never_overwrites_a_change_made_while_it_was_open(phone, table):
    save(table, 1, *ONE)
    press(phone, "correct", 1)
    save(table, 1, *OTHER, by=ORGANISER)
    expect_totals(phone, [0, 11, 10, 10])
    tap_tricks(phone, [0, 0, 1, 0])
    expect(phone.locator("#conflict")).to_be_visible()
    assert stored(table) == [OTHER]


def test_two_tabs_of_one_phone_share_the_waiting_rounds(phone, link, table):
    tab = phone.context.new_page()
    tab.goto(link(table))
    cut_off(phone)
    enter_round(phone, *ONE)
    expect_round(tab, 2)
    enter_round(tab, *TWO)
    expect(phone.locator("#status b")).to_have_text("2 rounds waiting")
    reconnect(phone)
    reconnect(tab)
    for page in (phone, tab):
        expect_saved(page)
        expect_round(page, 3)
    assert (stored(table), revisions(table)) == ([ONE, TWO], [2, 2])


def test_rounds_for_a_confirmed_sheet_stay_readable_until_it_is_reopened(phone, table):
    for number, entry in enumerate((OTHER, TWO, THREE), 1):
        save(table, number, *entry)
    expect(phone.locator("#result")).to_be_visible()
    cut_off(phone)
    press(phone, "correct", 1)
    tap_tricks(phone, ONE[1])
    confirming.confirm(table, by=ORGANISER)
    reconnect(phone)
    phone.reload()
    expect(phone.locator("#refused")).to_contain_text("Show them to the organiser.")
    expect(phone.locator("#refused td")).to_have_text(ONE_AS_SHOWN)
    expect(phone.locator("#status b")).to_have_text("1 round not saved")
    assert stored(table) == [OTHER, TWO, THREE]

    corrections.reopen(table, reason="The table asked", by=ORGANISER)
    expect_saved(phone)
    assert stored(table) == [ONE, TWO, THREE]


def test_a_waiting_confirmation_does_not_lock_totals_that_nobody_saw(phone, table):
    for number, entry in enumerate((ONE, TWO, THREE), 1):
        save(table, number, *entry)
    press(phone, "ask", "confirm")
    phone.context.set_offline(True)
    press(phone, "confirm")
    save(table, 1, *OTHER, by=ORGANISER)
    phone.context.set_offline(False)
    expect(phone.locator("#remark")).to_contain_text("changed")
    assert not Table.objects.get().confirmed


def test_rounds_from_before_a_reset_are_sent_only_when_asked_for(phone, table):
    save(table, 1, ONE[0])
    expect(phone.locator("#round.tricks")).to_be_visible()
    cut_off(phone)
    tap_tricks(phone, ONE[1])
    corrections.reset_sheet(table, reason="Wrong table", by=ORGANISER)
    reconnect(phone)
    expect(phone.locator("#stranded")).to_contain_text("The sheet was reset")
    expect(phone.locator("#stranded td")).to_have_text(ONE_AS_SHOWN)
    expect_round(phone, 1)
    assert stored(table) == []
    press(phone, "adopt")
    expect_saved(phone)
    assert stored(table) == [ONE]


def test_rounds_are_never_booked_on_other_players(phone, table):
    cut_off(phone)
    enter_round(phone, *ONE)
    reseating.reseat(table.sitting, [[4, 3, 2, 1]], by=ORGANISER)
    reconnect(phone)
    expect(phone.locator("#stranded th")).to_have_text([f"Player {n}" for n in (1, 2, 3, 4)])
    expect(phone.locator("[data-action=adopt]")).to_have_count(0)
    press(phone, "ask", "discardStranded")
    press(phone, "discardStranded")
    expect_saved(phone)
    assert stored(table) == []


def test_a_round_played_after_time_was_up_stays_readable(phone, table):
    save(table, 1, *ONE)
    expect_round(phone, 2)
    cut_off(phone)
    enter_round(phone, *TWO)
    interruptions.end_game(table, by=ORGANISER)
    reconnect(phone)
    expect(phone.locator("#refused caption")).to_contain_text("Round 2")
    expect(phone.locator("#result")).to_contain_text("ended the game after round 1")
    expect_totals(phone, [11, 0, 10, 10])


def test_rounds_for_a_replaced_key_follow_the_phone_to_the_new_one(phone, link, table):
    cut_off(phone)
    enter_round(phone, *ONE)
    corrections.replace_key(table, by=ORGANISER)
    reconnect(phone)
    expect(phone.locator("#gone")).to_be_visible()
    assert phone.reload().status == 404
    expect(phone.locator("#gone")).to_be_in_viewport()
    expect(phone.locator("#stranded td")).to_have_text(ONE_AS_SHOWN)

    phone.goto(link(Table.objects.get()))
    press(phone, "adopt")
    expect_saved(phone)
    assert stored(table) == [ONE]


@pytest.mark.parametrize("revision", [0, 1000], ids=["rewound", "risen again"])
def test_a_restored_server_gets_back_the_rounds_it_had_acknowledged(phone, table, revision):
    save(table, 1, ONE[0])
    save(table, 1, *ONE)
    save(table, 2, *TWO)
    expect_round(phone, 3)
    cut_off(phone)
    enter_round(phone, *THREE)

    table.rounds.filter(number=2).delete()
    table.rounds.update(tricks=None, revision=1)
    Table.objects.update(revision=revision, complete=0)
    Event.objects.update(revision=revision)
    reconnect(phone)
    expect_saved(phone)
    assert stored(table) == [ONE, TWO, THREE]
