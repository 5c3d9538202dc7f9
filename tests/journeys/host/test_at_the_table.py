"""The host's page when all goes well."""

import gzip
from urllib.parse import urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from scoring import house_rules
from scoring.sheet import Entry
from tests.journeys.host.game import ONE, THREE, TOTALS, TWO, stored
from tests.support.browsing import HALL, PHONE
from tests.support.building import ORGANISER, draw, new_event, play, save
from tests.support.tapping import (
    confirm_sheet,
    expect_round,
    expect_saved,
    expect_totals,
    press,
    tap_bids,
    tap_numbers,
    tap_round,
    tap_tricks,
)
from tournaments.draws import clocks
from tournaments.events import hall
from tournaments.models import Player, Table
from tournaments.sheets import adjustments, hosting, interruptions, paper
from tournaments.sheets.rounds import record_round


def test_a_game_from_the_typed_code_to_the_next_seats(new_phone, server, table):
    phone = new_phone()
    phone.goto(f"{server.replace('127.0.0.1', HALL)}/t/")
    phone.get_by_label("Table code").fill(f"{table.code[:4]} {table.code[4:]}".lower())
    phone.keyboard.press("Enter")
    expect(phone.locator(".duties p")).to_have_text(["Deals: Player 1", "Leads: Player 2"])
    assert tap_round(phone, *ONE) == 10

    button, verdict = phone.locator("[data-action=save]"), phone.locator(".verdict")
    tap_numbers(phone, [0, 1, 1, 0])
    expect(verdict).to_have_text("2 bid on 2 cards: Player 3 must change.")
    expect(button).to_be_disabled()
    tap_bids(phone, [None, 2])
    tap_numbers(phone, [1, 1, 0])
    expect(phone.locator('[data-seat="4"] [aria-pressed=true]')).to_have_count(0)
    expect(button).to_be_disabled()
    tap_numbers(phone, [None, None, None, 1])
    expect(verdict).to_have_text("The tricks add up to 3, but must add up to 2.")
    expect(button).to_be_disabled()
    tap_tricks(phone, [None, None, None, 0])

    tap_numbers(phone, [1, 0])
    press(phone, "correct", 2)
    tap_tricks(phone, [0, 2])
    tap_round(phone, [None, None, 3, 0], THREE[1])
    expect_totals(phone, TOTALS)
    confirm_sheet(phone)
    expect(phone.locator(".result th")).to_have_text([f"Player {n}" for n in (4, 3, 2, 1)])
    expect(phone.locator("[data-action=correct]")).to_have_count(0)
    assert stored(table) == [ONE, TWO, THREE]

    draw(table.event, tables=[[3, 1], [4, 2]])
    seats = ["Table 1, seat 2", "Table 2, seat 2", "Table 1, seat 1", "Table 2, seat 1"]
    expect(phone.locator("#next td")).to_have_text(seats)


def test_a_drawn_trump_is_asked_for_and_can_be_corrected(new_phone, link, organiser):
    rules = house_rules.from_data({"preset": "v2", "cards": [2, 1], "forehead": True})
    (table,) = draw(new_event(organiser, 2, rules=rules))
    phone = new_phone(locale="nb-NO")
    phone.goto(link(table))
    tap_numbers(phone, [0, 1])
    expect(phone.locator(".verdict")).to_have_text("Velg trumfen som ble trukket.")
    tap_round(phone, [], [1, 1], "hearts")
    expect(phone.locator("#round")).to_contain_text("Pannerunde")
    expect_saved(phone)
    assert table.rounds.get().trump == "hearts"
    press(phone, "correct", 1)
    press(phone, "chooseTrump", "none")
    press(phone, "save")
    expect_saved(phone)
    assert table.rounds.get().trump == "none"


def test_the_organiser_is_called_or_the_host_is_told_that_it_failed(phone, table):
    press(phone, "call")
    expect(phone.locator("#call")).to_contain_text("has been called")
    assert Table.objects.get().calling_since is not None
    hosting.end_call(table, by=ORGANISER)
    expect(phone.locator("#call")).to_have_text("Call the organiser")
    phone.context.set_offline(True)
    press(phone, "call")
    expect(phone.locator("#call")).to_contain_text("Raise a hand")


def test_what_the_organiser_does_shows_without_a_reload(phone, table):
    event, sitting = table.event, table.sitting
    hall.announce(event, "<b>Coffee</b> at two", by=ORGANISER)
    clocks.set_clock(sitting, None, 30, by=ORGANISER)
    ruled = Entry((1, 0, 0, 0), (1, 0, 0, 0), ruling=True)
    record_round(table, 1, ruled, base_revision=0, reason="Seen too late", by=ORGANISER)
    adjustments.adjust(sitting, event.players.get(number=2), -15, "Revoke", by=ORGANISER)
    interruptions.leave_game(table, event.players.get(number=3), by=ORGANISER)

    expect(phone.locator("#announcement")).to_have_text("<b>Coffee</b> at two")
    expect(phone.locator(".clock")).to_contain_text("left")
    expect_totals(phone, [11, "−5", 10, 10])
    expect(phone.locator('[data-seat="3"]')).to_contain_text("Stand-in")
    for note in ("ruling: Seen too late", "−15 for Player 2: Revoke", "Player 3 from round 2"):
        expect(phone.locator("#whole-sheet")).to_contain_text(note)

    press(phone, "correct", 1)
    tap_tricks(phone, [0, 1])
    expect_saved(phone)
    assert table.rounds.get().ruling == "Seen too late"

    paper.enter_totals(table, [21, 22, 23, 30], [2, 2, 2, 3], by=ORGANISER)
    expect(phone.locator("#result")).to_contain_text("from the paper card")
    expect_totals(phone, [21, 7, 23, 30])


def test_the_page_is_light_and_fetches_nothing_for_other_tables(new_phone, link, organiser):
    ours, theirs = draw(new_event(organiser, 8))
    play(ours, 19)
    phone, replies = new_phone(locale="nb-NO"), []
    phone.on("response", lambda reply: replies.append(reply))
    asked = []
    phone.on("request", lambda request: asked.append(request.url))
    with phone.expect_response("**/api/v1/sheets/*/"):
        phone.goto(link(ours))
    expect_round(phone, 20)
    finite = [reply for reply in replies if "/stream/" not in reply.url]
    assert sum(len(gzip.compress(reply.body())) for reply in finite) < 100_000
    assert {urlsplit(address).hostname for address in asked} == {HALL}

    # A stream of our own hears each pulse along with the page's.
    phone.evaluate(
        """() => new Promise((resolve) => {
          window.pulse = new EventSource(document.getElementById("game").dataset.stream);
          pulse.onmessage = ({ data }) => resolve((window.heard = JSON.parse(data).tables));
        })"""
    )
    asked.clear()
    save(theirs, 1, *ONE)
    phone.evaluate(
        "async () => { while (!heard?.length) await new Promise(requestAnimationFrame) }"
    )
    save(ours, 20, *ONE)
    expect(phone.locator("#result")).to_be_visible()
    assert [urlsplit(address).path for address in asked] == [f"/api/v1/sheets/{ours.key}/"]


@pytest.mark.parametrize(
    ("players", "rules", "scheme"),
    [(2, {"preset": "v2"}, "light"), (7, {"cards": [7, 7, 7], "max_players": 7}, "dark")],
)
def test_the_largest_games_fit_the_smallest_phone(
    new_phone, link, organiser, players, rules, scheme
):
    event = new_event(organiser, players, rules=house_rules.from_data(rules))
    (table,) = draw(event, tables=[list(range(1, players + 1))])
    Player.objects.update(label="W" * 100)
    play(table, 2)
    clocks.set_clock(table.sitting, None, 90, by=ORGANISER)
    clocks.pause(table.sitting, by=ORGANISER)
    smallest = PHONE | {"viewport": {"width": 320, "height": 568}}
    phone = new_phone(smallest, color_scheme=scheme, locale="nb-NO")
    phone.goto(link(table))
    expect(phone.locator(".clock")).to_contain_text("igjen")
    phone.context.set_offline(True)
    tap_bids(phone, [0] * players, "hearts" if players == 2 else None)
    press(phone, "correct", 1)
    tap_numbers(phone, [7] * players)
    expect(phone.locator("#status small")).not_to_be_empty()
    assert phone.evaluate("document.documentElement.scrollWidth") == 320
    sides = phone.locator("button").evaluate_all(
        "(all) => all.flatMap((button) => [button.offsetWidth, button.offsetHeight])"
    )
    assert min(sides) >= 44
    findings = Axe().run(phone)
    assert findings.violations_count == 0, findings.generate_report()
