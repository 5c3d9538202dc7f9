"""On poor wifi a page is used before its script has come, and replies overtake each other."""

import pytest
from django.templatetags.static import static
from playwright.sync_api import expect

from tests.support.building import SHORT, draw, new_event
from tests.support.serving import wait_until


@pytest.fixture
def page(server, new_page, organiser):
    return new_page(user=organiser, base_url=f"{server}/o/selbu-open/")


def hold(page, addresses, times=None):
    """Requests to these addresses wait in the list, for the test to answer."""
    held = []
    page.route(addresses, lambda route: held.append(route), times=times)
    return held


def arrival(page, held):
    # Playwright hears of requests only while it is being asked something.
    return wait_until(lambda: page.evaluate("true") and held)[0]


def open_without(page, address, script):
    """Returns a function that lets the script come."""
    held = hold(page, f"**/static/*/js/{script}")
    page.goto(address, wait_until="commit")
    return lambda: (arrival(page, held).continue_(), page.wait_for_load_state())


def test_a_tap_at_the_door_is_saved_without_the_script(page, organiser):
    event = new_event(organiser, 4)
    open_without(page, "check-in/?q=player", "check-in.js")
    page.locator("#player-2").get_by_role("button", name="Here").click()
    expect(page.get_by_text("1 of 4 are here")).to_be_visible()
    expect(page.get_by_role("searchbox")).to_have_value("player")
    assert event.players.get(checked_in=True).number == 2


def test_what_is_typed_before_the_script_has_come_counts(page, organiser):
    event = new_event(organiser, 4, rules=SHORT)

    let_come = open_without(page, "check-in/", "player-search.js")
    page.get_by_role("searchbox").fill("player 3")
    let_come()
    expect(page.locator(".check-in a")).to_have_text(["Player 3"])

    let_come = open_without(page, "players/import/", "entry-list.js")
    page.get_by_label("Or paste names").fill("Åse Vik\nOla Li")
    let_come()
    expect(page.get_by_role("button", name="Enter 2 players")).to_be_visible()

    let_come = open_without(page, "/new/", "organiser/preview.js")
    page.get_by_label("Version 2").check()
    let_come()
    expect(page.locator("#schedule")).to_contain_text("3 players: 17 rounds.")

    draw(event, tables=[[1, 2, 3, 4]])
    let_come = open_without(page, "desk/1/1/totals/", "desk/totals.js")
    total = page.get_by_label("Total points").first
    total.press("3")
    let_come()
    page.keyboard.press("2")
    expect(total).to_have_value("32")

    let_come = open_without(page, "desk/1/1/card/", "desk/card.js")
    expect(page.locator("#card")).to_have_js_property("inert", True)
    let_come()
    expect(page.get_by_label("Round 1, Player 1, bid")).to_be_focused()


def test_a_late_copy_of_the_page_does_not_replace_a_newer_one(page, organiser):
    event = new_event(organiser, 4)
    page.route("**/stream/*", lambda route: route.abort())
    page.goto("check-in/")
    refresh = f"import('{static('js/patch.js')}').then((patch) => patch.refresh())"
    held = hold(page, page.url, times=1)
    page.evaluate(f"() => {{ window.late = {refresh} }}")
    before = arrival(page, held).fetch()
    event.players.update(checked_in=True)
    page.evaluate(refresh)
    held[0].fulfill(response=before)
    page.evaluate("late")
    assert page.get_by_text("4 of 4 are here").is_visible()


def test_a_double_click_sends_an_adjustment_once(page, organiser):
    event = new_event(organiser, 4)
    draw(event)
    page.goto("incidents/")
    form = page.get_by_role("form", name="Revoke")
    form.get_by_role("combobox").select_option(index=1)
    form.get_by_label("Points").fill("-10")
    form.get_by_label("Reason").fill("Revoke")
    sent = form.evaluate("""(form) => {
      const sent = [];
      addEventListener("submit", (event) => {
        sent.push(!event.defaultPrevented);
        event.preventDefault();
      });
      for (const _click of [1, 2]) form.querySelector("button").click();
      return sent;
    }""")
    assert sent == [True, False]
