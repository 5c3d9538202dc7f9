"""A night without a printer, on phones that have scanned the shared code."""

from playwright.sync_api import expect

from tests.support.browsing import PHONE
from tests.support.building import BY, SHORT, draw, new_event, play
from tests.support.tapping import expect_round, expect_saved, press, tap_round
from tournaments.draws import publishing
from tournaments.sheets import corrections


def test_phones_go_from_sheet_to_sheet_and_lose_no_round(server, new_page, organiser):
    event = new_event(organiser, 6, rules=SHORT, stages=[{"sitting_count": 3}])
    laptop, host, other = new_page(user=organiser), new_page(PHONE), new_page(PHONE)
    referrers = []
    host.on("request", lambda request: referrers.append(request.headers.get("referer", "")))

    def expect_at(phone, sitting, table):
        expect(phone.locator("#place")).to_have_text(f"Table {table} · Sitting {sitting}")
        expect(phone.locator("#own")).to_be_visible()

    def link():
        return laptop.locator("#shared-link").inner_text()

    laptop.goto(f"{server}/o/selbu-open/")
    laptop.get_by_role("link", name="No printer?").click()
    laptop.get_by_role("button", name="Use one shared code").click()
    for phone, name in ((host, "Player 1"), (other, "Player 4")):
        phone.goto(link())
        phone.get_by_role("button", name=name).click()
        expect(phone.get_by_text("The tables are not drawn yet")).to_be_visible()

    one, two = draw(event, tables=[[1, 2, 3], [4, 5, 6]])
    expect(laptop.locator(".table-codes img")).to_have_count(2)
    expect_at(host, 1, 1)
    expect_at(other, 1, 2)
    other.get_by_role("link", name="Not you?").click()
    other.get_by_role("button", name="Player 2").click()
    expect_at(other, 1, 1)
    tap_round(host, [1, 1, 0], [1, 0, 0])
    expect_round(other, 2)

    # The table's key is replaced while a round waits on the phone.
    host.route("**/rounds/**", lambda route: route.abort())
    tap_round(host, [2, 1, 0], [2, 0, 0])
    corrections.replace_key(one, **BY)
    host.wait_for_url(f"**/t/{one.key}/?me")
    host.unroute("**/rounds/**")
    press(host, "adopt")
    expect_round(other, 3)
    tap_round(host, [3, 1, 0], [3, 0, 0])
    expect_saved(host)
    play(two)

    # The sheet is not confirmed, but a draw that comes after the game moves the phones on.
    wrong = draw(event, tables=[[2, 4, 6], [3, 5, 1]])[1]
    expect_at(host, 2, 2)
    expect_at(other, 2, 1)
    expect(host.get_by_role("link", name="Sitting 1 is not confirmed")).to_be_visible()
    expect(laptop.locator("#codes h2")).to_contain_text("sitting 2")

    # A phone with an unsent round stays when its draw is taken back. The other goes.
    host.route("**/rounds/**", lambda route: route.abort())
    tap_round(host, [1, 1, 0], [1, 0, 0])
    publishing.take_back(wrong.sitting, **BY)
    expect_at(other, 1, 1)
    draw(event, tables=[[1, 2, 4], [3, 5, 6]])
    draw(event, tables=[[2, 3, 4], [1, 5, 6]], force=True)
    expect(host.get_by_text("this phone has unsaved numbers")).to_be_visible()
    host.unroute("**/rounds/**")
    press(host, "ask", "discardAll")
    press(host, "discardAll")
    expect_at(host, 2, 1)

    # With a sitting published ahead, the result stays until it is confirmed.
    for cards in (1, 2, 3):
        tap_round(host, [cards, 1, 0], [cards, 0, 0])
    expect(other.locator("#result")).to_be_visible()
    expect(other.get_by_role("link", name="Go on to sitting 3, table 1")).to_be_visible()
    press(host, "ask", "confirm")
    press(host, "confirm")
    expect_at(host, 3, 2)
    expect_at(other, 3, 1)

    old = link()
    laptop.get_by_text("Replace the shared code").click()
    laptop.get_by_role("button", name="Replace it").click()
    expect(host.get_by_text("This code opens nothing now")).to_be_visible()
    expect(laptop.locator("#shared-link")).not_to_have_text(old)
    host.goto(link())
    expect_at(host, 3, 2)
    secrets = [old.split("/")[-2], link().split("/")[-2], one.key]
    assert not [one for one in referrers if any(secret in one for secret in secrets)]
