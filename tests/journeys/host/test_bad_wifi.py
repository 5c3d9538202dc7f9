"""Whatever the network does, the sheet ends right, with no round lost or doubled."""

import random

import httpx
import pytest
from playwright.sync_api import expect

from scoring.play import play_game
from scoring.rules import V1
from tests.journeys.host.game import (
    ONE,
    SAVES,
    THREE,
    TOTALS,
    TWO,
    cut_off,
    enter_round,
    reconnect,
    revisions,
    stored,
)
from tests.support.browsing import HALL
from tests.support.building import draw, new_event
from tests.support.installed_api import open_table
from tests.support.serving import wait_until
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


def deliver(request):
    """Sends a request that the browser made on to the server."""
    address = request.url.replace(HALL, "127.0.0.1")
    return httpx.request(request.method, address, json=request.post_data_json)


def test_a_whole_game_is_played_offline_and_sent_on_reconnecting(new_phone, link, organiser):
    (table,) = draw(new_event(organiser, 2), tables=[[1, 2]])
    game = [(list(e.bids), list(e.tricks)) for e in play_game(V1, 2, random.Random(4), 2)]
    totals = [sum(10 + t[seat] for b, t in game if b[seat] == t[seat]) for seat in (0, 1)]
    phone = new_phone()
    phone.goto(link(table))
    assert phone.evaluate("[isSecureContext, 'serviceWorker' in navigator]") == [False, False]
    phone.context.set_offline(True)

    press(phone, "ask", "nameDealer")
    press(phone, "nameDealer", 2)
    tap_numbers(phone, [1, 0])
    expect(phone.locator(".verdict")).to_have_text("1 bid on 1 card: Player 1 must change.")
    for bids, tricks in game:
        tap_round(phone, bids, tricks)
    expect_totals(phone, totals)
    press(phone, "ask", "confirm")
    press(phone, "confirm")
    expect(phone.locator("#status b")).to_have_text("20 rounds waiting")
    assert stored(table) == []

    phone.context.set_offline(False)
    expect_saved(phone)
    table.refresh_from_db()
    assert (stored(table), revisions(table)) == (game, [2] * 20)
    assert [seat.points for seat in table.seats.all()] == totals
    assert (table.first_dealer, table.confirmed) == (2, True)


def test_replies_are_lost_after_the_server_committed(phone, table):
    answered = []

    def lose_each_first_reply(route):
        save = route.request.post_data_json
        entry = save["bids"], save["tricks"]
        if entry in answered:
            return route.continue_()
        answered.append(entry)
        assert deliver(route.request).status_code == 200
        return route.abort()

    phone.route(SAVES, lose_each_first_reply)
    tap_bids(phone, [0, 0, 0, 0])
    press(phone, "showRow", "bids")
    enter_round(phone, *ONE)
    press(phone, "correct", 1)
    tap_tricks(phone, [0, 1, 0, 0])
    expect_saved(phone)
    assert len(answered) == 4
    assert (stored(table), revisions(table)) == ([(ONE[0], [0, 1, 0, 0])], [4])


def test_requests_are_duplicated_and_arrive_late(phone, table):
    sent = []

    def duplicate(route):
        sent.append(route.request)
        deliver(route.request)
        route.continue_()

    phone.route(SAVES, duplicate)
    enter_round(phone, ONE[0], [0, 1, 0, 0])
    enter_round(phone, *TWO)
    press(phone, "correct", 1)
    tap_tricks(phone, ONE[1])
    expect_saved(phone)
    late = [deliver(request).status_code for request in sent]
    assert late == [200, 409, 200, 200, 200]
    assert (stored(table), revisions(table)) == ([ONE, TWO], [3, 2])


def test_a_request_that_hangs_is_given_up_and_sent_again(new_phone, link, table):
    phone, hanging = new_phone(), []
    phone.clock.install()
    phone.goto(link(table))
    phone.route(SAVES, lambda route: route.continue_() if hanging else hanging.append(route))
    enter_round(phone, *ONE)
    # Playwright calls a route's handler only while it is spoken to.
    wait_until(lambda: phone.title() and hanging)
    phone.clock.fast_forward(9000)
    expect_saved(phone)
    assert (stored(table), revisions(table)) == ([ONE], [2])


def test_only_the_sites_own_answer_counts_as_saved(phone, table):
    answers = [
        {"status": 200, "content_type": "text/html", "body": "<h1>Sign in to the wifi</h1>"},
        {"status": 200, "json": {"login": "needed"}},
        {"status": 404, "body": "No such host"},
        {"status": 503, "json": {"errors": [{"code": "error", "detail": "Restarting."}]}},
    ]
    phone.route(SAVES, lambda route: route.fulfill(**answers[0]))
    enter_round(phone, *ONE)
    while answers:
        with phone.expect_response(SAVES):
            reconnect(phone)
        expect(phone.locator("#status")).to_have_text("1 round waitingKept here. Play on.")
        if len(answers) == 1:
            phone.unroute(SAVES)
        answers.pop(0)
    reconnect(phone)
    expect_saved(phone)
    assert (stored(table), revisions(table)) == ([ONE], [2])


def test_waiting_and_half_tapped_rounds_survive_a_reload_and_a_closed_tab(phone, link, table):
    cut_off(phone)
    enter_round(phone, *ONE)
    enter_round(phone, *TWO)
    tap_numbers(phone, [1, 0])
    phone.reload()
    expect(phone.locator("#status b")).to_have_text("2 rounds waiting")
    expect(phone.locator(".numbers [aria-pressed=true]")).to_have_text(["1", "0"])
    tap_bids(phone, [None, None, 3, 0])
    tap_numbers(phone, [0, 0, 3])

    again = phone.context.new_page()
    phone.close()
    again.goto(link(table))
    tap_tricks(again, [None, None, None, 0])
    expect_totals(again, TOTALS)
    reconnect(again)
    expect_saved(again)
    assert (stored(table), revisions(table)) == ([ONE, TWO, THREE], [2, 2, 2])


def test_the_next_tables_page_leads_back_to_rounds_that_were_left_waiting(phone, link, table):
    (later,) = draw(table.event, force=True)
    cut_off(phone)
    enter_round(phone, *ONE)
    phone.goto(link(later))
    reconnect(phone)
    expect(phone.locator("#game")).to_contain_text("unsent rounds from table 1, sitting 1")
    phone.get_by_role("link", name="Open that sheet").click()
    expect_round(phone, 2)
    expect_saved(phone)
    assert (stored(table), stored(later)) == ([ONE], [])


@pytest.mark.parametrize(
    "broken",
    [
        "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError') }",
        "Object.defineProperty(window, 'localStorage', { get() { throw new DOMException() } })",
    ],
    ids=["full", "blocked"],
)
def test_a_phone_that_can_keep_nothing_says_so_and_still_saves(new_phone, link, table, broken):
    phone = new_phone()
    phone.add_init_script(broken)
    phone.goto(link(table))
    cut_off(phone)
    enter_round(phone, *ONE)
    expect(phone.locator("#unkept")).to_contain_text("Do not close or reload")
    expect(phone.locator("#status")).not_to_contain_text("Kept")
    reconnect(phone)
    expect_saved(phone)
    expect(phone.locator("#unkept")).to_be_hidden()
    assert stored(table) == [ONE]


def test_the_server_is_killed_and_started_again_mid_game(installation, new_phone):
    api = installation.start().api()
    key = open_table(api, rules={"cards": [1, 2, 3]})
    phone = new_phone()
    phone.goto(f"http://{HALL}:{installation.port}/t/{key}/")
    enter_round(phone, *ONE)
    expect_saved(phone)

    installation.kill()
    enter_round(phone, *TWO)
    expect(phone.locator("#status b")).to_have_text("1 round waiting")
    installation.start()
    enter_round(phone, *THREE)
    confirm_sheet(phone)
    sheet = api.get(f"sheets/{key}/").json()
    assert [(row["bids"], row["tricks"]) for row in sheet["rounds"]] == [ONE, TWO, THREE]
    assert [row["revision"] for row in sheet["rounds"]] == [2, 2, 2]
    assert sheet["totals"] == TOTALS


def test_in_a_secure_context_the_page_opens_offline_and_stays_awake(new_phone, server, table):
    phone = new_phone()
    phone.add_init_script("navigator.wakeLock.request = async (kind) => { window.awake = kind }")
    phone.goto(f"{server}/t/{table.key}/")
    assert phone.evaluate("window.awake") == "screen"
    phone.evaluate(
        """async () => {
          const files = performance.getEntriesByType("resource").map(({ name }) => name);
          for (const file of [location.href, ...files.filter((name) => !name.includes("/api/"))]) {
            const kept = () => caches.match(file, { ignoreVary: true });
            for (let frame = 0; frame < 1200 && !(await kept()); frame++) {
              await new Promise(requestAnimationFrame);
            }
          }
        }"""
    )
    enter_round(phone, *ONE)
    expect_saved(phone)

    phone.context.set_offline(True)
    phone.context.route("**", lambda route: route.abort())
    phone.reload()
    expect_round(phone, 2)
    enter_round(phone, *TWO)
    expect(phone.locator("#status b")).to_have_text("1 round waiting")
    phone.context.unroute("**")
    phone.context.set_offline(False)
    expect_saved(phone)
    assert stored(table) == [ONE, TWO]
