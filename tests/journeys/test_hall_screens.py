"""The hall's screens, and the pages that run the day, on the screens that they are made for."""

from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from benchmarks.hall_screen import HallScreen
from scoring.rules import V2
from tests.journeys.test_a_real_hall import simulated
from tests.journeys.test_following import HOME, fetches_of, opened
from tests.support.browsing import PHONE
from tests.support.building import BY, draw, new_event, play, save
from tests.support.following import TWO_ROUNDS, played
from tests.support.programmes import plan
from tests.support.seasons import ANNE, BERIT, import_night
from tests.support.serving import wait_until
from tests.support.tapping import tap_bids, tap_numbers
from tournaments.draws import clocks
from tournaments.models import Player
from tournaments.players import entering
from tournaments.series.details import create_series
from tournaments.series.events import set_series

CONTROL = "/o/selbu-open/"
PROJECTOR = {"viewport": {"width": 1920, "height": 1080}}
# What the browser's own bars leave of a screen of 1366 by 768, and of a phone's 390 by 844.
LAPTOP = {"viewport": {"width": 1366, "height": 657}}
PHONE_WITH_BARS = PHONE | {"viewport": {"width": 390, "height": 664}}
CLUB = "Stjørdal og omegn bondebridgeklubb"

_SHOWN = """(rows) => rows.map((row) => {
  const [name, detail] = row.querySelectorAll("[data-fit]");
  const whole = [name, detail].every((box) => box.scrollHeight <= box.clientHeight);
  const size = parseFloat(getComputedStyle(name).fontSize);
  const inView = row.getBoundingClientRect().bottom <= innerHeight;
  const club = detail.querySelector(".club").textContent.trim();
  return [name.textContent, club, whole && inView && size >= 24];
})"""
_BOTTOM = "(all) => Math.max(...all.map((one) => one.getBoundingClientRect().bottom))"


def stopped(page):
    """Its timers run only when the test moves the clock."""
    page.clock.install(time=0)
    page.clock.pause_at(1)
    return page


def test_120_players_pass_in_a_minute_and_their_30_tables_fit_a_laptop(server, new_page, organiser):
    event = new_event(organiser, 0, rules=TWO_ROUNDS, stages=[{"sitting_count": 2}])
    field = [Player(name=f"Ingeborg Sandbakken {n}", club=CLUB, number=0) for n in range(1, 121)]
    entering.enter(event, field, **BY)
    tables = draw(event, tables=[list(range(n, n + 4)) for n in range(1, 121, 4)])
    for table in tables[:16]:
        save(table, 1, [1, 0, 0, 1], [1, 0, 0, 0])
    clocks.set_clock(tables[0].sitting, None, 45, **BY)

    screen = opened(stopped(new_page(PROJECTOR)), f"{server}{HOME}hall/")
    rows, seen = screen.locator("#page tbody tr"), set()
    expect(rows.first).to_be_visible()
    for _five_seconds in range(11):
        seen.update(map(tuple, rows.evaluate_all(_SHOWN)))
        screen.clock.run_for(5000)
    assert seen == {(player.name, CLUB, True) for player in field}
    assert screen.locator("#page-number").inner_text() == "1 / 5"

    event.tables.filter(number=23).update(reprint=True, on_paper=True)
    laptop = new_page(LAPTOP, user=organiser, locale="nb-NO")
    laptop.goto(server + CONTROL)
    tiles = laptop.locator(".tiles li")
    expect(tiles).to_have_count(30)
    expect(tiles.first).to_contain_text("Bord 23")
    expect(laptop.get_by_role("link", name="Hendelser")).to_have_count(1)
    # A call and a warning stand above the tables here, and all still fit the screen itself.
    event.tables.filter(number=17).update(calling_since=timezone.now())
    laptop.reload()
    expect(tiles.first).to_contain_text("Bord 17")
    assert tiles.evaluate_all(_BOTTOM) <= 768
    event.tables.update(calling_since=None, reprint=False)
    laptop.reload()
    assert tiles.evaluate_all(_BOTTOM) <= LAPTOP["viewport"]["height"]
    expect(laptop.get_by_role("button", name="Automatisk")).to_be_in_viewport()


def test_a_phone_steers_the_screens_and_moves_no_other_phone(server, new_page, organiser):
    event, _ = played(organiser, stages=[{"sitting_count": 2}])
    tables = draw(event)
    for table in tables:
        play(table, 1)
    main = opened(new_page(PROJECTOR), f"{server}{HOME}hall/")
    other = opened(new_page(), f"{server}{HOME}hall/?screen=2")
    player = opened(new_page(PHONE), server + HOME)
    fetches = {page: fetches_of(page) for page in (main, player)}

    phone = new_page(PHONE_WITH_BARS, user=organiser, locale="nb-NO")
    phone.goto(server + CONTROL)
    tabs = phone.locator(".masthead .tabs :is(a, button):visible")
    assert len(set(tabs.evaluate_all("(all) => all.map((tab) => tab.offsetTop)"))) == 1
    seating = phone.get_by_role("button", name="Bordoppsett")
    expect(seating).to_be_in_viewport(ratio=1)
    with simulated(HallScreen(int(server.rpartition(":")[2]), f"{HOME}hall/")) as (imitation,):
        # The stream alone keeps the standings.
        play(tables[0])
        expect(main.locator("#page tbody .rank").filter(has_text="*")).to_have_count(4)
        seating.click()
        expect(main.locator("h1")).to_have_text("Seating")
        wait_until(lambda: imitation.asked)
        assert len(fetches[main]) == imitation.asked.count("page") == 1
    expect(seating).to_have_attribute("aria-pressed", "true")

    phone.get_by_role("link", name="Beskjed og seierspall").click()
    phone.get_by_text("Flere skjermer").click()
    phone.locator("#screen-2").get_by_label("Bordet som skal vises").fill("2")
    phone.locator("#screen-2").get_by_role("button", name="Vis bordet").click()
    expect(other.locator("h1")).to_have_text("Table 2")
    save(tables[1], 2, [2, 0, 1, 0])
    expect(other.locator(".playing")).to_contain_text("bids 2bids 0bids 1bids 0")
    main.reload()
    expect(main.locator("h1")).to_have_text("Seating")
    assert fetches[player] == []

    phone.get_by_role("button", name="Mer").click()
    phone.get_by_role("link", name="Innstillinger").click()
    expect(phone.locator("h1")).to_have_text("Innstillinger")


def test_the_next_seating_comes_when_the_standings_have_been_shown(server, new_page, organiser):
    event, _ = played(organiser, stages=[{"sitting_count": 2}])
    draw(event)
    screen = opened(stopped(new_page(PROJECTOR)), f"{server}{HOME}hall/")
    expect(screen.locator("#page tbody tr").first).to_contain_text("Player 1")
    screen.clock.run_for(19_000)
    expect(screen.locator("#heading")).to_contain_text("After sitting 1")
    screen.clock.run_for(2000)
    expect(screen.locator("h1")).to_have_text("Seating")
    screen.reload()
    expect(screen.locator("h1")).to_have_text("Seating")


def test_the_seasons_table_beside_the_standings_follows_the_other_nights(
    server, new_page, organiser
):
    event, series = new_event(organiser, 8, rules=TWO_ROUNDS), create_series(organiser, "Selbu")
    import_night(series, 6, {ANNE: 9, BERIT: 1})
    set_series(event, series, **BY)
    for table in draw(event):
        play(table)
    screen = opened(stopped(new_page(PROJECTOR)), f"{server}{HOME}hall/")
    tonight, season = (screen.locator("#page > div").nth(n).locator("tbody tr") for n in (0, 1))
    expect(season.first).to_contain_text(ANNE)
    import_night(series, 6, {ANNE: 1, BERIT: 9})
    screen.clock.run_for(21_000)
    expect(season.first).to_contain_text(BERIT)
    expect(tonight).to_have_count(8)


def test_the_programmes_days_can_be_read_and_six_sittings_tabs_take_one_row(
    server, new_page, organiser
):
    event = new_event(organiser, 8, rules=TWO_ROUNDS, stages=[{"sitting_count": 6}])
    plan(event)
    screen = opened(new_page(PROJECTOR), f"{server}{HOME}hall/")
    days = screen.locator("#page .caption")
    expect(days).to_have_count(2)
    sizes = days.evaluate_all("(all) => all.map((day) => getComputedStyle(day).fontSize)")
    assert all(float(size.removesuffix("px")) >= 30 for size in sizes)

    for _sitting in range(6):
        draw(event, force=True)
    clocks.set_clock(event.sittings.first(), timezone.now() + timedelta(days=2), 60, **BY)
    expect(screen.locator("#heading .clock")).to_contain_text("Starts on")
    expect(screen.locator("h1")).to_have_css("--fit", "1")

    phone = new_page(PHONE_WITH_BARS, user=organiser, locale="nb-NO")
    for page in (f"{HOME}seating/", CONTROL, f"{CONTROL}desk/", f"{CONTROL}print/"):
        phone.goto(server + page)
        tops = phone.locator("main .tabs a").evaluate_all("(all) => all.map((a) => a.offsetTop)")
        assert tops == tops[:1] * 6, page


def test_five_players_and_ten_cards_fit_the_hosts_screen(server, new_page, organiser):
    event = new_event(organiser, 5, rules=V2)
    event.players.update(label="Ingeborg Sandbakken")
    (table,) = draw(event)
    phone = new_page(PHONE_WITH_BARS, locale="nb-NO")
    phone.goto(f"{server}/t/{table.key}/")

    def fits():
        numbers = phone.locator(".numbers button")
        expect(numbers).to_have_count(55)
        sizes = numbers.evaluate_all("(all) => all.map((n) => [n.offsetWidth, n.offsetHeight])")
        assert all(width >= 30 and height >= 40 for width, height in sizes)
        assert phone.evaluate("[scrollY, document.documentElement.scrollWidth]") == [0, 390]
        return numbers.evaluate_all(_BOTTOM) <= phone.locator(".foot").bounding_box()["y"]

    assert fits()
    tap_bids(phone, [10, 0, 2, 3, 1], "hearts")
    tap_numbers(phone, [4, 0, 2, 3, 1])
    assert fits()
    expect(phone.locator("[data-action=save]")).to_be_in_viewport(ratio=1)
