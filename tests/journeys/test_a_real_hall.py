"""What a phone asks for, and how much of a long list it shows."""

import asyncio
import threading
from contextlib import contextmanager, suppress

import pytest
from playwright.sync_api import expect

from benchmarks.followers import HostPage, PublicPage
from tests.journeys.test_following import HOME, expect_as_fresh, fetches_of, opened
from tests.support.browsing import PHONE
from tests.support.building import BY, change, draw, new_event, play, player, save
from tests.support.following import TWO_ROUNDS, two_tables
from tests.support.serving import wait_until
from tournaments.draws import publishing
from tournaments.players import editing

STREAM = "/api/v1/events/selbu-open/stream/"
LIGHT = ["page without standings"]


def as_player(page, address, number):
    opened(page, f"{address}player/{number}/").get_by_label("This is me").check()
    return opened(page, address)


def requests_of(page):
    """In the words of benchmarks/followers.py."""
    asked = []

    def note(reply):
        if "/stream/" in reply.url:
            asked.append("stream")
        elif "/sheets/" in reply.url:
            asked.append("sheet")
        elif "x-revision" in reply.request.headers:
            asked.append("page without standings" if " data-kept" in reply.text() else "page")
        elif "/static/" not in reply.url:
            asked.append(reply.url)

    page.on("response", note)
    return asked


@contextmanager
def simulated(*followers):
    loop = asyncio.new_event_loop()
    thread = threading.Thread(target=loop.run_forever, daemon=True)
    thread.start()
    runs = [asyncio.run_coroutine_threadsafe(follower.run(), loop) for follower in followers]

    def all_listen():
        # Asking one that has ended for its result raises its error.
        assert not [run.result() for run in runs if run.done()]
        return all(follower.listening.is_set() for follower in followers)

    async def stop():
        others = asyncio.all_tasks() - {asyncio.current_task()}
        for task in others:
            task.cancel()
        with suppress(asyncio.CancelledError):
            await asyncio.gather(*others, return_exceptions=True)
        for follower in followers:
            follower.phone.close()
        await loop.shutdown_asyncgens()

    try:
        wait_until(all_listen)
        yield followers
    finally:
        asyncio.run_coroutine_threadsafe(stop(), loop).result(30)
        loop.call_soon_threadsafe(loop.stop)
        thread.join(30)
        loop.close()


def test_real_and_simulated_phones_ask_for_the_same_and_no_more(server, new_page, organiser):
    event, (first, second) = two_tables(organiser)
    port = int(server.rpartition(":")[2])
    pages = [as_player(new_page(PHONE), server + HOME, 2), new_page(PHONE), new_page(PHONE)]
    opened(pages[1], f"{server}{HOME}player/1/")
    with pages[2].expect_response("**/api/v1/sheets/*/"):
        pages[2].goto(f"{server}/t/{first.key}/")
    pages[2].wait_for_timeout(1000)
    real = [requests_of(page) for page in pages]
    steps = [
        (lambda: save(second, 1, [1, 0, 0, 1], [1, 0, 0, 0]), [], [], []),
        (lambda: editing.edit(player(event, 1), paid=True, note="Late", **BY), [], [], []),
        (
            lambda: editing.edit(player(event, 8), name="Tuva Lie", **BY),
            *(["page", "stream"], LIGHT, []),
        ),
        (lambda: draw(event, force=True), LIGHT, LIGHT, []),
        (lambda: change(event, announcement="Waffles"), LIGHT, LIGHT, ["sheet"]),
    ]

    with simulated(
        PublicPage(port, HOME, 2),
        PublicPage(port, f"{HOME}player/1/", 1),
        HostPage(port, STREAM, first.key, first.pk, first.number),
    ) as followers:

        def after(action, expected, logs):
            action()
            wait_until(
                lambda: (
                    pages[0].evaluate("true")
                    and all(len(log) >= len(own) for log, own in zip(logs, expected, strict=True))
                )
            )
            # Longer than any page of so small an event waits before it fetches.
            pages[0].wait_for_timeout(1500)
            assert [sorted(log) for log in logs] == [sorted(own) for own in expected]
            for log in logs:
                log.clear()

        logs = [*real, *(follower.asked for follower in followers)]
        for action, *expected in steps:
            after(action, expected * 2, logs)
        # The simulated host knows its own saves, as the real one does when it makes them.
        after(lambda: play(first, 1), [[], [], ["sheet"], [], [], []], logs)

    expect(pages[0].locator("#mine-seats p")).to_have_count(2)
    pages[0].get_by_role("button", name="Not you?").click()
    expect_as_fresh(pages[0], "tbody tr")
    expect(pages[1].locator("#games tbody tr").first).to_contain_text("Under way")
    expect_as_fresh(pages[1])


def test_a_draw_shows_its_table_while_the_site_turns_pages_away(server, new_page, organiser):
    event, _ = two_tables(organiser)
    page = new_page(PHONE)
    page.clock.install()
    opened(page, f"{server}{HOME}player/1/")
    page.route("**/player/1/", lambda route: route.fulfill(status=503))
    fetches = fetches_of(page)

    draw(event, tables=[[5, 6, 7, 8], [4, 3, 1, 2]], force=True)
    expect(page.locator("#mine-seats")).to_contain_text("Sitting 2: table 2, seat 3")
    wait_until(lambda: page.evaluate("true") and fetches)
    for _ in range(10):
        page.wait_for_timeout(100)
        page.clock.run_for(2000)
    # Without the doubling, twenty seconds would hold at least five tries.
    assert 2 <= len(fetches) <= 4
    expect(page.locator("#contact")).to_be_hidden()


def test_standings_that_are_kept_follow_a_draw_that_is_taken_back(server, new_page, organiser):
    event, tables = two_tables(organiser)
    page = opened(new_page(), server + HOME)
    later = draw(event, force=True)
    play(tables[0])
    expect_as_fresh(page)
    publishing.take_back(later[0].sitting, **BY)
    play(tables[1], 1)
    change(event, visibility="hidden")
    play(tables[1])
    change(event, visibility="live")
    expect_as_fresh(page)


@pytest.mark.parametrize("address", ["", "?club=Selbu"])
def test_a_long_list_shows_its_top_and_the_owners_neighbours(server, new_page, organiser, address):
    event = new_event(organiser, 80, rules=TWO_ROUNDS)
    event.players.update(club="Selbu")
    tables = draw(event, tables=[list(range(n, n + 4)) for n in range(1, 81, 4)])
    page = as_player(new_page(PHONE), server + HOME, 50)
    opened(page, server + HOME + address)
    names = page.locator("tbody tr:visible a")

    def expect_rows(*numbers):
        expect(names).to_have_text([f"Player {number}" for number in numbers])

    expect_rows(*range(1, 16), *range(46, 55))
    save(tables[19], 1, [1, 0, 0, 1], [1, 0, 0, 0])
    expect_rows(77, 78, 79, 80, *range(1, 12), *range(46, 55))
    save(tables[12], 1, [1, 0, 0, 1], [0, 1, 0, 0])
    expect_rows(77, 51, 78, 79, 49, 50, 52, 80, *range(1, 8))

    page.get_by_label("Find your name").fill("player 73")
    save(tables[18], 1, [1, 0, 0, 1], [1, 0, 0, 0])
    expect(page.locator("tbody tr:visible .rank")).to_have_text(["1*"])
    page.get_by_label("Find your name").fill("")
    expect(names).to_have_count(15)

    page.get_by_role("button", name="Show everyone").click()
    expect(names).to_have_count(80)
    play(tables[3])
    page.get_by_role("button", name="Not you?").click()
    expect_as_fresh(page, "tbody tr")
