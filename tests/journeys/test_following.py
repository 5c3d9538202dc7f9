"""Public pages and the hall screen, live in a browser."""

import io
import time
from itertools import product

import zxingcpp
from django.templatetags.static import static
from PIL import Image
from playwright.sync_api import expect

from tests.support.browsing import DESKTOP, PHONE
from tests.support.building import (
    ORGANISER,
    SHORT,
    TRICKS_COUNT,
    change,
    draw,
    new_event,
    play,
    play_results,
    save,
)
from tests.support.following import TWO_ROUNDS, WITH_FINAL, played, two_tables
from tournaments.common import names
from tournaments.draws import reseating
from tournaments.events import finishing, hall
from tournaments.models import Stage
from tournaments.players import entering, withdrawals
from tournaments.sheets import adjustments, corrections, paper
from tournaments.standings.groups import group_sizes

HOME = "/e/selbu-open/"
# Each row's classes and words, on the page as it stands and on a copy fresh from the server.
ROWS = """async (parts) => {
  const rows = (page) => [...page.querySelectorAll(parts)].map(
    (row) => `${row.className.trim()}: ${[...row.childNodes].map((c) => c.textContent).join("|")}`);
  const fresh = await (await fetch(location.href)).text();
  return [rows(document), rows(new DOMParser().parseFromString(fresh, "text/html"))];
}"""
SIZES = """async ([address, cases]) => {
  const { groupSizes } = await import(address);
  return cases.map(([cut, sizes, size, most, able]) =>
    groupSizes(cut, { sizes, tables: [size, most] }, able));
}"""


def opened(page, address):
    with page.expect_response("**/stream/*"):
        page.goto(address)
    return page


def fetches_of(page):
    """Grows by one each time the page fetches itself."""
    made = []
    page.on("request", lambda request: "x-revision" in request.headers and made.append(request))
    return made


def expect_as_fresh(page, parts="tbody tr, [data-own]"):
    deadline = time.monotonic() + 60
    shown, fresh = page.evaluate(ROWS, parts)
    while shown != fresh and time.monotonic() < deadline:
        page.wait_for_timeout(50)
        shown, fresh = page.evaluate(ROWS, parts)
    assert shown == fresh


def test_pages_work_out_the_standings_that_the_server_would_show(server, new_page, organiser):
    final = {"sitting_count": 1, "cut": 6, "seating": "snake"}
    event = new_event(
        organiser, 17, rules=TWO_ROUNDS, ranking="placement", stages=[{"sitting_count": 2}, final]
    )
    event.players.filter(number__gt=9).update(category="Junior")
    tables = draw(event, seed=1) + draw(event, force=True)
    withdrawals.set_withdrawn(event.players.get(number=2), True, by=ORGANISER)
    withdrawals.set_disqualified(event.players.get(number=3), True, by=ORGANISER)
    first, second = ([t for t in tables if t.sitting.number == n] for n in (1, 2))
    pages = [
        opened(new_page(PHONE, locale="nb-NO"), server + HOME),
        opened(new_page(), f"{server}{HOME}?class=Junior"),
    ]
    fetches = [fetches_of(page) for page in pages]
    # One game of the first sitting stays open, so that nothing calls for a fetch.
    steps = [(table, 1) for table in first + second] + [(t, 2) for t in first[1:] + second[1:]]
    steps = [(table, rounds) for table, rounds in steps if not table.seats.filter(player__number=3)]
    for count, (table, rounds) in enumerate(steps, 1):
        play(table, rounds)
        if count % 3 == 0 or count == len(steps):
            for page in pages:
                expect_as_fresh(page)
    assert fetches == [[], []]

    for table in tables:
        play(table)
    finals = draw(event, lot=True, seed=1)
    expect_as_fresh(pages[0])
    assert fetches[0]
    paper.set_on_paper(finals[0], True, by=ORGANISER)
    play(finals[1], 1)
    for page in pages:
        expect_as_fresh(page)


def test_pages_work_out_the_groups_that_the_server_would_show(server, new_page, organiser):
    semi = {"sitting_count": 1, "cut": 4, "groups": [3, None], "group_per_table": True}
    stages = [{"sitting_count": 1}, semi, {"sitting_count": 1, "cut": 5, "groups": [3]}]
    event = new_event(organiser, 15, rules=TWO_ROUNDS, stages=stages)
    event.players.filter(number__gt=6).update(category="Junior")
    withdrawals.set_going_home(event.players.get(number=2), True, by=ORGANISER)
    tables = draw(event, seed=1)
    addresses = ("", "?class=Junior", "player/9/")
    pages = [opened(new_page(PHONE, locale="nb-NO"), server + HOME + end) for end in addresses]

    def play_live(tables):
        """The last game stays open, so that nothing calls for a fetch."""
        fetches = [fetches_of(page) for page in pages[:2]]
        for rounds, some in ((1, tables[:2]), (1, tables[2:]), (2, tables[:-1])):
            for table in some:
                play(table, rounds)
            for page in pages:
                expect_as_fresh(page, ".ranking tbody tr, [data-own]")
        assert fetches == [[], []]

    play_live(tables)
    expect(pages[0].locator("small .border").first).to_have_text("pulje B herfra")
    expect(pages[2].locator("[data-own=cut]")).to_contain_text("Slik det står nå: ")
    play(tables[-1])
    tables = draw(event, lot=True, seed=1)
    for page in pages:
        opened(page, page.url)

    play_live(tables)
    names = [f"Semifinale, pulje {group}" for group in "ABCD"]
    expect(pages[0].locator("caption")).to_have_text([*names, "Innledende"])
    expect(pages[0].locator("small .border").last).to_have_text("ingen pulje herfra")

    cases = list(product((2, 4), ([None], [3], [2, None], [4, 2]), (2, 3, 4, 5), (3, 5), range(26)))
    cases = [case for case in cases if case[2] <= case[3]]
    worked_out = pages[0].evaluate(SIZES, [static("js/public/groups.js"), cases])
    for (cut, groups, size, most, able), sizes in zip(cases, worked_out, strict=True):
        rules = {"cards": [1], "max_players": most}
        stage = Stage(cut=cut, groups=groups, group_per_table=True, table_size=size, rules=rules)
        assert sizes == group_sizes(stage, able)


def test_ties_are_explained_on_a_phone_too_and_the_cut_from_the_last_sitting(
    server, new_page, organiser
):
    stages = [{"sitting_count": 2}, {"sitting_count": 1, "cut": 3}]
    event = new_event(organiser, 6, rules=TRICKS_COUNT, ranking="placement", stages=stages)
    play_results(event, {1: 6, 2: 3, 3: 1}, {4: 5, 5: 3, 6: 2})
    page = opened(new_page(), server + HOME)
    remarks = page.locator(".ranking small span:visible")

    # What the next column shows is not said again.
    page.set_viewport_size({"width": 320, "height": 640})
    expect(page.locator("#p1 td:visible")).to_have_text(["1", "12", "6"])
    expect(remarks).to_have_count(0)
    change(event, ranking=["placement", "wins", "points"])
    expect(remarks).to_have_text(["ahead on points, 6 to 5", "ahead on points, 2 to 1"])
    draw(event)
    expect(remarks.filter(has_text="level at the cut")).to_have_count(2)


def test_a_live_page_shares_a_rank_that_turns_on_unknown_bids_made(server, new_page, organiser):
    event = new_event(organiser, 12, rules=SHORT)
    event.players.filter(number__gt=3).update(category="Junior")
    one, two, three, _playing = draw(event, tables=[[1, 2, 3], [4, 5, 6], [7, 8, 9], [10, 11, 12]])
    paper.set_all_on_paper(one.sitting, True, by=ORGANISER)
    pages = [opened(new_page(), server + HOME + query) for query in ("", "?class=Junior")]
    paper.enter_totals(two, [20, 11, 0], [2, 1, 0], by=ORGANISER)
    paper.enter_totals(three, [20, 12, 0], [2, 1, 0], by=ORGANISER)

    for made in (None, [2, 1, 0], [2, None, None]):
        paper.enter_totals(one, [20, 10, 0], made, by=ORGANISER)
        for page in pages:
            expect_as_fresh(page, "tbody tr, #awaited-1, #uncounted-1")
    expect(pages[0].locator("#uncounted-1")).to_be_visible()


def test_a_play_off_holds_only_while_its_players_are_level(server, new_page, organiser):
    event, (table, _) = played(organiser, stages=[{"sitting_count": 1}])
    save(table, 2, [0, 0, 2, 2], [0, 0, 1, 1])
    finishing.settle_first_place(event, 5, by=ORGANISER)
    page = opened(new_page(), server + HOME)

    for bids, tricks, leader in [([2, 0, 1, 1], [2, 0, 0, 0], 1), ([0, 0, 2, 2], [0, 0, 1, 1], 5)]:
        save(table, 2, bids, tricks)
        expect(page.locator("tbody tr").first).to_contain_text(f"Player {leader}")
        expect_as_fresh(page)


def test_a_phone_gives_the_distance_to_the_cut_on_the_deciding_measure(server, new_page, organiser):
    played(
        organiser,
        ranking="placement",
        stages=[{"sitting_count": 1}, {"sitting_count": 1, "cut": 5}],
    )
    page = opened(new_page(PHONE), server + HOME)

    page.get_by_role("link", name="Player 3").click()
    page.get_by_label("This is me").check()
    opened(page, server + HOME)
    expect(page.locator("#mine")).to_contain_text("Rank 6 Below the cut by 1 on points")


def test_a_player_finds_their_name_once(server, new_page, organiser):
    event = new_event(organiser, 7, rules=TWO_ROUNDS, stages=WITH_FINAL)
    entering.add_player(event, "Åse Ødegård", by=ORGANISER)
    _, table = draw(event, tables=[[1, 2, 3, 4], [5, 8, 6, 7]])
    page = opened(new_page(PHONE), server + HOME)

    page.get_by_label("Find your name").fill("odegard")
    expect(page.locator("tbody tr:visible")).to_have_count(1)
    page.get_by_role("link", name="Åse Ødegård").click()
    expect(page.get_by_label("This is me")).to_be_checked()
    save(table, 1, [1, 1, 1, 0], [0, 1, 0, 0])
    expect(page.locator("#games")).to_contain_text("11")
    expect(page.locator("[data-measure=points]")).to_have_text("11")

    opened(page, server + HOME)
    card = page.locator("#mine")
    expect(card).to_contain_text("Sitting 1: table 2, seat 2")
    expect(card).to_contain_text("Rank 1 (provisional) Above the cut by 11 on points")
    save(table, 2, [0, 2, 1, 1], [0, 0, 1, 1])
    expect(card).to_contain_text("Rank 2 Above the cut by 1 on points")

    page.get_by_role("button", name="Not you?").click()
    page.reload()
    expect(card).to_be_hidden()


def test_the_page_folds_names_as_the_server_does(server, new_page, organiser):
    new_event(organiser, 0)
    page = opened(new_page(), server + HOME)
    typed = ["Åse Ødegård", "Haakon Sæther-O'Neil", "JÖRG Müller jr.", "Łukasz Þór", "Ánde Ŋuorra"]
    script = "async (all) => all.map((await import('/static/js/public/search.js')).searchKey)"

    assert page.evaluate(script, typed) == [names.search_key(name) for name in typed]


def test_changes_keep_scroll_focus_and_search(server, new_page, organiser):
    event = new_event(organiser, 60, rules=TWO_ROUNDS)
    tables = draw(event, tables=[list(range(n, n + 4)) for n in range(1, 61, 4)])
    page = opened(new_page(PHONE), server + HOME)
    page.get_by_label("Find your name").fill("player 4")
    link = page.get_by_role("link", name="Player 45")
    link.focus()
    page.evaluate("scrollTo(0, 150)")

    save(tables[11], 1, [1, 0, 0, 1], [1, 0, 0, 0])
    expect(page.locator("tbody tr:visible").first).to_contain_text("Player 45")
    adjustments.adjust(tables[0].sitting, event.players.get(number=1), 5, "Misdeal", by=ORGANISER)
    expect(page.locator("#adjustments")).to_contain_text("Player 1, +5 in sitting 1: Misdeal")
    change(event, name="Selbu Cup")
    expect(page.locator("#brand")).to_have_text("Selbu Cup")

    expect(link).to_be_focused()
    expect(page.get_by_label("Find your name")).to_have_value("player 4")
    expect(page.locator("tbody tr:visible")).to_have_count(15)
    assert page.evaluate("scrollY") == 150


def test_a_silent_connection_is_noticed_and_the_page_catches_up(server, new_page, organiser):
    _, (table, _) = two_tables(organiser)
    page = new_page(PHONE)
    page.clock.install()
    held = []
    page.route("**/stream/*", lambda route: held.append(route))
    with page.expect_request("**/stream/*"):
        page.goto(server + HOME)
    fetches = fetches_of(page)
    save(table, 1, [0, 1, 1, 0], [0, 1, 0, 0])

    page.clock.run_for(130_000)
    expect(page.locator("#contact")).to_contain_text("No contact. What you see is 2 minutes old.")

    page.unroute("**/stream/*")
    page.clock.run_for(30_000)
    expect(page.locator("tbody tr").first).to_contain_text("Player 2")
    expect(page.locator("#contact")).to_be_hidden()
    assert fetches == []


def test_hiding_the_standings_clears_open_pages_but_not_the_organisers(server, new_page, organiser):
    event, (table, _) = two_tables(organiser)
    public = opened(new_page(), server + HOME)
    own = opened(new_page(user=organiser), server + HOME)

    change(event, visibility="hidden")
    expect(own.locator("#notices")).to_contain_text("because you are an organiser")
    save(table, 1, [0, 1, 1, 0], [0, 1, 0, 0])

    expect(own.locator("tbody tr").first).to_contain_text("Player 2")
    expect(public.locator("table")).to_have_count(0)


def test_the_hall_screen_runs_the_day_by_itself(server, new_page, organiser):
    event = new_event(organiser, 24, rules=TWO_ROUNDS, stages=WITH_FINAL)
    page = new_page(DESKTOP)
    page.clock.install()
    opened(page, f"{server}{HOME}hall/")
    (code,) = zxingcpp.read_barcodes(Image.open(io.BytesIO(page.screenshot())))
    assert code.text == server + HOME

    tables = draw(event, seed=1)
    expect(page.locator("h1")).to_have_text("Seating")
    for table in tables:
        play(table)
    expect(page.locator("h1")).to_have_text("Standings")
    seen = set()
    for _turn in range(4):
        seen.update(page.locator("tbody tr:visible .name").all_text_contents())
        assert page.locator("#page").evaluate("(own) => own.scrollHeight <= own.clientHeight")
        page.clock.fast_forward(10_000)
    assert len(seen) == 24

    (final,) = draw(event, lot=True)
    save(final, 1, [1, 0, 1])
    expect(page.locator(".playing")).to_contain_text("bids 1bids 0bids 1")
    play(final)
    finishing.finish(event, by=ORGANISER)
    hall.show_podium(event, 0, by=ORGANISER)
    expect(page.locator(".podium p")).to_have_text(["?", "?", "?"])
    hall.show_podium(event, 3, by=ORGANISER)
    expect(page.locator(".podium .winner")).to_have_count(3)


def test_the_largest_halls_page_is_light_and_its_own(server, new_page, organiser):
    event = new_event(organiser, 1000, rules=TWO_ROUNDS)
    draw(event, tables=[list(range(n, 1001, 250)) for n in range(1, 251)])
    page = opened(new_page(PHONE), server + HOME)

    loaded = page.evaluate("performance.getEntries().filter((entry) => entry.encodedBodySize)")
    assert len(loaded) > 10
    assert all(entry["name"].startswith(server) for entry in loaded)
    assert sum(entry["encodedBodySize"] for entry in loaded) < 100_000


def test_pages_read_without_scripts(server, new_page, organiser):
    played(organiser)
    page = new_page(PHONE, java_script_enabled=False)
    page.goto(server + HOME)

    expect(page.get_by_label("Find your name")).to_be_hidden()
    assert "Reload the page for news" in page.inner_text("main")
    page.get_by_role("link", name="Player 5").click()
    expect(page.locator("#now")).to_contain_text("Rank 2")


def test_a_player_gets_a_rank_with_their_first_round_and_loses_it_with_a_reset(
    server, new_page, organiser
):
    event, (first, second) = two_tables(organiser)
    withdrawals.set_disqualified(event.players.get(number=1), True, by=ORGANISER)
    own = opened(new_page(PHONE), f"{server}{HOME}player/6/")
    own.get_by_label("This is me").check()
    page = opened(own.context.new_page(), server + HOME)
    fetches, ranks = fetches_of(page), page.locator("tbody .rank")
    expect(page.locator("#mine")).to_contain_text("No rank No game that counts")
    expect(ranks).to_have_text(["–"] * 8)

    save(second, 1, [0, 1, 1, 0], [0, 1, 0, 0])
    expect(ranks).to_have_text(["1*", "2*", "2*", "4*", "–", "–", "–", "–"])
    expect(page.locator("#mine")).to_contain_text("Rank 1 (provisional)")
    expect(own.locator("#now")).to_contain_text("Rank 1 (provisional)")
    save(first, 1, [0, 1, 1, 0], [0, 0, 1, 0])
    expect(ranks.filter(has_text="–")).to_have_count(1)
    expect(page.locator("#p1 td")).to_have_text(["–*", "10", "0", "1", "0"])
    corrections.reset_sheet(second, reason="Wrong table", by=ORGANISER)
    expect(page.locator("tbody a")).to_have_text([f"Player {n}" for n in (3, 4, 2, 5, 6, 7, 8, 1)])
    expect(page.locator("#mine")).to_contain_text("No rank")
    assert fetches == []


def test_a_newcomers_first_round_in_the_final_moves_those_who_went_out(server, new_page, organiser):
    event, _ = played(organiser, stages=WITH_FINAL)
    (table,) = draw(event, tables=[[1, 5, 6]], advance=[6])
    late = entering.add_player(event, "Late Larsen", by=ORGANISER)
    reseating.move(table.sitting, late, 1, by=ORGANISER)
    page = opened(new_page(), server + HOME)
    expect(page.locator("tbody tr").last).to_contain_text("–Late Larsen")

    save(table, 1, [0, 0, 1, 1], [0, 0, 0, 1])

    expect(page.locator("#stage-2 tbody tr").first).to_contain_text("1*Late Larsen")
    expect(page.locator("#p2 .rank")).to_have_text("5")


def test_the_own_card_has_the_true_rank_however_the_list_is_narrowed(server, new_page, organiser):
    event, _ = played(organiser, stages=WITH_FINAL)
    event.players.filter(number__in=[2, 3]).update(category="Junior")
    draw(event, tables=[[1, 5, 6]], advance=[6])
    page = opened(new_page(PHONE), f"{server}{HOME}player/2/")
    page.get_by_label("This is me").check()

    for query, in_the_list in [("", "4"), ("?class=Junior", "1"), ("?stage=1", "3")]:
        opened(page, server + HOME + query)
        expect(page.locator("#p2 .rank")).to_have_text(in_the_list)
        expect(page.locator("[data-own=rank]")).to_have_text("Rank 4")
