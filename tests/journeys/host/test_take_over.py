"""The home dies while hosts play, and a spare takes over. Each site is a real server."""

import re
from contextlib import suppress

import pytest
from playwright.sync_api import Error, expect

from benchmarks.crashes.pages import to_send_again
from tests.journeys.host.game import ONE, THREE, TOTALS, TWO, enter_round
from tests.support.browsing import HALL
from tests.support.copies import caught_up, pair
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
)

OTHER_TWO = [1, 2, 0, 0], [1, 1, 0, 0]
# Whom a page asks once its home has stopped naming a spare: while it is the home, and after.
ASKED_AFTER_FORGETTING = """async () => {
  const { followHome, learnHomes } = await import("/static/js/new-home.js?fresh");
  let asked = [];
  window.Worker = class { postMessage = (spares) => (asked = spares.map((one) => one.site)) };
  const afterTurns = () => new Promise((done) => setTimeout(() => done(asked), 50));
  learnHomes({ is_home: true, spares: [{ site: "spare", slug: "cup", in_touch: true }] });
  learnHomes({ is_home: true, spares: [] });
  followHome(() => {}, { turnMs: 5, isCutOff: () => true });
  const whileHome = await afterTurns();
  learnHomes({ is_home: false, spares: [] });
  return [whileHome, await afterTurns()];
}"""


def draw_tables(api, count):
    numbers = range(1, 4 * count + 1)
    api.post("events/", json={"name": "Cup", "rules": {"cards": [1, 2, 3]}}).raise_for_status()
    names = "\n".join(f"Player {chr(64 + number)}" for number in numbers)
    api.post("events/cup/players/import/", files={"file": ("list.txt", names.encode())})
    tables = [list(numbers[start : start + 4]) for start in range(0, len(numbers), 4)]
    drawn = api.post("events/cup/sittings/", json={"tables": tables}).raise_for_status()
    return [table["key"] for table in drawn.json()["tables"]]


def in_hall(site):
    """Cookies do not tell ports apart, so the first home goes by another name."""
    return site.url.replace("127.0.0.1", HALL)


def sheet(site, key):
    return site.client.get(f"sheets/{key}/").json()


def stored(site, key):
    return [(row["bids"], row["tricks"]) for row in sheet(site, key)["rounds"]]


def save(site, key, number, entry, base=0):
    data = {"bids": entry[0], "tricks": entry[1], "base_revision": base}
    site.client.put(f"sheets/{key}/rounds/{number}/", json=data).raise_for_status()


def saves_of(page, site):
    """A list that grows by each round that the site takes from the page."""
    taken = []

    def note(reply):
        number = re.fullmatch(rf"{site.url}/.*/rounds/(\d+)/", reply.url)
        if number and reply.ok:
            sent = reply.request.post_data_json
            taken.append((int(number[1]), sent["bids"], sent["tricks"]))

    page.on("response", note)
    return taken


def take_over(site):
    site.client.post("events/cup/take-over/").raise_for_status()


def expect_at(site, *pages):
    for page in pages:
        page.wait_for_url(lambda url: url.startswith(site.url) and "#" not in url, timeout=60_000)


def is_moved(page):
    """Puts its clock forward. That fails if the page is just leaving."""
    with suppress(Error):
        page.clock.fast_forward(3000)
    return HALL not in page.url


def wait_for_lookouts(*pages):
    for page in pages:
        page.workers or page.wait_for_event("worker")


# The mark makes it run on both databases.
@pytest.mark.django_db
def test_hosts_play_on_through_the_death_of_the_home(sites, new_phone, new_page):
    home, spare = sites.home, sites.spare
    keys = draw_tables(home.client, 4)
    pages = host, corrects, confirms, differs = [new_phone() for _key in keys]
    for page, key in zip(pages, keys, strict=True):
        page.goto(f"{in_hall(home)}/t/{key}/")
        enter_round(page, *ONE)
        expect_saved(page)
    screen = new_page()
    screen.goto(f"{in_hall(home)}/e/cup/hall/")
    # A player's phone looks only twice a minute.
    reader = new_phone()
    reader.clock.install()
    reader.goto(f"{in_hall(home)}/e/cup/player/1/")
    pair(home, spare, "spare")
    wait_until(lambda: reader.clock.fast_forward(15_000) or reader.workers)
    wait_for_lookouts(*pages, screen)
    caught_up(home)

    # The home says that these are saved, and the spare never gets them.
    spare.kill()
    tap_round(host, *TWO)
    press(corrects, "correct", 1)
    tap_numbers(corrects, [0, 1, 0, 0])
    press(corrects, "save")
    enter_round(confirms, *TWO)
    enter_round(confirms, *THREE)
    confirm_sheet(confirms)
    enter_round(differs, *TWO)
    for page in pages:
        expect_saved(page)
    corrected = stored(home, keys[1])
    assert corrected != [ONE]
    had = [sheet(home, key)["rounds"] for key in keys[1:3]]

    home.kill()
    tap_bids(host, THREE[0])
    tap_numbers(host, [0, 0, None, None])
    expect(host.locator("#status")).to_contain_text("1 round waiting")
    differs.context.set_offline(True)
    with screen.context.expect_event("response", lambda reply: "/home/" in reply.url):
        spare.start()
    assert host.url.startswith(in_hall(home))

    held = [sheet(spare, key)["rounds"] for key in keys[1:3]]
    sent_again = [saves_of(page, spare) for page in (corrects, confirms)]
    take_over(spare)
    save(spare, keys[3], 2, OTHER_TWO)
    differs.context.set_offline(False)
    expect_at(spare, *pages, screen)
    wait_until(lambda: is_moved(reader))
    expect(reader).to_have_url(f"{spare.url}/e/cup/player/1/")
    expect(reader.locator("h1")).to_contain_text("Player A")
    expect(host.locator("#moved")).to_be_visible()
    tap_numbers(host, [None, None, 3, 0])
    press(host, "save")
    expect_totals(host, TOTALS)
    for page in (host, corrects, confirms):
        expect_saved(page)
    assert stored(spare, keys[0]) == stored(spare, keys[2]) == [ONE, TWO, THREE]
    assert stored(spare, keys[1]) == corrected
    assert sent_again == list(map(to_send_again, had, held))
    assert [sheet(spare, key)["confirmed"] for key in keys] == [False, False, True, False]
    expect(differs.locator("#conflict")).to_contain_text("Two entries for round 2")
    assert stored(spare, keys[3]) == [ONE, OTHER_TWO]
    press(differs, "keepTheirs")

    # The old home comes back. Its card leads on to the new one, and what is settled stays so.
    home.start()
    differs.goto(f"{in_hall(home)}/t/{keys[3]}/")
    expect_at(spare, differs)
    expect_round(differs, 3)
    expect_saved(differs)
    save(spare, keys[3], 3, THREE)
    expect(differs.locator("#result")).to_be_visible()
    assert stored(spare, keys[3]) == [ONE, OTHER_TWO, THREE]

    # A home that has gone back to a backup forgets its spares, and its pages do not.
    assert differs.evaluate(ASKED_AFTER_FORGETTING) == [[], ["spare"]]


def test_phones_on_the_shared_code_follow_two_take_overs(sites, new_phone):
    home, spare, second = sites.home, sites.spare, sites.public
    (key,) = draw_tables(home.client, 1)
    late = {"file": ("list.txt", b"Latecomer")}
    home.client.post("events/cup/players/import/", files=late).raise_for_status()
    with home.signed_in("kari") as browser:
        form = {"csrfmiddlewaretoken": browser.cookies["csrftoken"], "action": "on"}
        page = browser.post("/o/cup/codes/shared/", data=form).text
    code = re.search(r"/p/[\w-]{20,}/", page)[0]
    pair(home, spare, "spare")
    pair(home, second, "spare")
    host, waits = new_phone(), new_phone()
    host.context.add_cookies([{"name": "django_language", "value": "nb", "url": in_hall(home)}])
    for phone, name in ((host, "Player A"), (waits, "Latecomer")):
        phone.goto(in_hall(home) + code)
        phone.get_by_role("button", name=name).click()
    expect(host.locator("#own")).to_contain_text("Player A")
    enter_round(host, *ONE)
    expect_saved(host)
    caught_up(home)

    # The home is alive, and stands down. A round that it turns away waits.
    second.kill()
    host.context.route("**/home/", lambda route: route.abort())
    take_over(spare)
    wait_until(lambda: not home.client.get("events/cup/home/").json()["is_home"])
    enter_round(host, *TWO)
    expect(host.locator("#outage")).to_contain_text("kjører ikke turneringen")
    expect(host.locator("#status .warning")).to_be_visible()
    host.context.unroute("**/home/")
    expect_at(spare, host, waits)
    expect(host.locator("#own")).to_contain_text("Player A, sete 1")
    expect(waits.locator("h1")).to_have_text("Latecomer")
    expect_saved(host)
    assert stored(spare, key) == [ONE, TWO]

    # The next sitting opens by itself. The last round of this one never reaches the next spare.
    second.start()
    drawn = spare.client.post(
        "events/cup/sittings/", json={"tables": [[4, 3, 2, 1, 5]], "force": True}
    )
    following = drawn.raise_for_status().json()["tables"][0]["key"]
    caught_up(spare)
    second.kill()
    enter_round(host, *THREE)
    press(host, "ask", "confirm")
    press(host, "confirm")
    for phone in (host, waits):
        phone.wait_for_url(f"{spare.url}/t/{following}/?me")
        expect(phone.locator("#own")).to_be_visible()
    wait_for_lookouts(host, waits)
    spare.kill()
    second.start()
    take_over(second)
    expect_at(second, host, waits)
    host.locator(f'a.button[href="../{key}/"]').click()
    expect(host.locator("#confirmed")).to_be_visible()
    assert stored(second, key) == [ONE, TWO, THREE]
