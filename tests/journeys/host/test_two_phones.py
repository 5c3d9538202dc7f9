"""Two phones, or a phone and the desk, keep the same sheet."""

import pytest
from playwright.sync_api import expect

from tests.journeys.host.game import (
    ONE,
    THREE,
    TOTALS,
    TWO,
    cut_off,
    enter_round,
    reconnect,
    stored,
)
from tests.support.building import BY
from tests.support.cards import now
from tests.support.tapping import (
    confirm_sheet,
    expect_round,
    expect_saved,
    press,
    tap_bids,
    tap_numbers,
    tap_tricks,
)
from tournaments.sheets import paper

OTHER = ONE[0], [0, 1, 0, 0]  # 0, 11, 10, 10


@pytest.fixture
def second(new_phone, link, table):
    page = new_phone()
    page.goto(link(table))
    return page


@pytest.fixture
def playing(phone, second):
    """Both phones wait for the tricks of round 1."""
    tap_bids(phone, ONE[0])
    expect(second.locator("#round.tricks")).to_be_visible()


def expect_status(page, text):
    expect(page.locator("#status b")).to_have_text(text)


def test_a_late_phone_does_not_overturn_the_signed_totals(phone, table):
    cut_off(phone)
    for entry in (OTHER, TWO, THREE):
        enter_round(phone, *entry)
    press(phone, "ask", "confirm")
    press(phone, "confirm")
    paper.enter_totals(table, TOTALS, [2, 2, 2, 3], **BY)
    reconnect(phone)
    expect_saved(phone)
    expect(phone.locator("#disagreement")).to_contain_text(
        "Player 1: signed for 21 points and 2 made. The rounds give 10 and 1."
    )
    assert stored(table) == [OTHER, TWO, THREE]
    assert (now(table).totals, now(table).table.confirmed) == (TOTALS, False)

    press(phone, "correct", 1)
    tap_tricks(phone, ONE[1])
    confirm_sheet(phone)


@pytest.mark.parametrize(("choice", "kept"), [("keepTaps", ONE), ("dropTaps", OTHER)])
def test_tapped_tricks_do_not_vanish_when_others_are_saved(
    phone, second, playing, table, choice, kept
):
    tap_numbers(second, ONE[1])
    tap_tricks(phone, OTHER[1])
    expect(second.locator("#conflict .differs td")).to_have_text(
        ["1 / 1", "1 / 0", "1 / 0", "1 / 1"]
    )
    second.reload()
    expect_status(second, "1 round not saved")
    expect(second.locator("#round")).to_have_count(0)
    press(second, choice)
    if choice == "keepTaps":
        expect_status(second, "Change not saved")
        press(second, "save")
    expect_saved(second)
    expect_round(second, 2)
    assert stored(table) == [kept]


def test_half_tapped_tricks_do_not_run_on_into_the_next_bids(phone, second, playing):
    tap_numbers(second, ONE[1][:2])
    tap_tricks(phone, ONE[1])
    expect(second.locator("#conflict")).to_contain_text("it agrees with your taps")
    expect(second.locator("[data-action=tap]")).to_have_count(0)
    press(second, "dropTaps")
    expect_round(second, 2)


def test_a_phone_that_tapped_the_same_just_follows(phone, second, playing):
    tap_numbers(second, ONE[1])
    tap_tricks(phone, ONE[1])
    expect_round(second, 2)


def test_tapped_bids_do_not_vanish_either(phone, second, table):
    tap_numbers(second, [0, 0, 0, 0])
    tap_bids(phone, ONE[0])
    press(second, "keepTaps")
    press(second, "save")
    expect_saved(second)
    assert stored(table) == [([0, 0, 0, 0], None)]


def test_an_open_correction_does_not_vanish_when_the_sheet_is_confirmed(phone, second):
    for entry in (ONE, TWO, THREE):
        enter_round(phone, *entry)
    expect(second.locator("#result")).to_be_visible()
    press(second, "correct", 1)
    tap_numbers(second, OTHER[1])
    confirm_sheet(phone)
    expect(second.locator("#conflict")).to_contain_text("confirmed before your taps were saved")
    press(second, "dropTaps")
    expect(second.locator("#confirmed")).to_be_visible()


def test_a_changed_bid_is_saved_on_the_way_back_to_the_tricks(phone, second, playing, table):
    press(phone, "showRow", "bids")
    tap_numbers(phone, [0])
    expect_status(phone, "Change not saved")
    # One bid on one card may not stand.
    expect(phone.locator("[data-action=showRow][data-value=tricks]")).to_be_disabled()
    tap_numbers(phone, [None, 0])
    press(phone, "showRow", "tricks")
    expect_saved(phone)
    expect(second.locator("#round .who .badge")).to_have_text(["bid 0"] * 4)
    assert stored(table) == [([0, 0, 0, 0], None)]


def test_only_the_round_that_differs_from_a_confirmed_sheet_is_unsaved(phone, second):
    cut_off(second)
    for page, first in ((phone, ONE), (second, OTHER)):
        for entry in (first, TWO, THREE):
            enter_round(page, *entry)
    confirm_sheet(phone)
    reconnect(second)
    expect_status(second, "1 round not saved")
    expect(second.locator("#refused .differs small")).to_have_text(["saved: 1 / 1", "saved: 1 / 0"])
    expect(second.locator(".whole .differs th b")).to_have_text(["1"])
    press(second, "ask", "discardRefused")
    expect(second.locator(".question")).to_contain_text("these numbers for round 1.")


def test_taking_the_others_bids_leads_on_to_the_tricks(phone, second, table):
    cut_off(second)
    for entry in (ONE, TWO, THREE):
        enter_round(second, *entry)
    press(second, "ask", "confirm")
    press(second, "confirm")
    tap_bids(phone, [0, 0, 0, 0])
    expect_saved(phone)
    reconnect(second)
    press(second, "keepTheirs")
    expect(second.locator("#held-notice")).to_have_text(
        "Save round 1, and the phone then sends rounds 2–3."
    )
    expect(second.locator("[data-action=save]")).to_be_in_viewport()
    press(second, "save")
    expect_saved(second)
    assert stored(table) == [([0, 0, 0, 0], ONE[1]), TWO, THREE]
    # The totals are no longer those that the table agreed to.
    assert not now(table).table.confirmed
