"""What a font as wide as DejaVu must not break."""

import pytest

from scoring import house_rules
from tests.journeys.look.inspecting import word_faults
from tests.journeys.look.showcase import LONGEST
from tests.support.building import BY, draw, new_event, save
from tests.support.following import played
from tournaments.events import finishing, hall
from tournaments.models import Player
from tournaments.players import entering

# Those that take two lines, or run into the next heading.
_BROKEN_WORDS = """(cells) => cells.flatMap(({ firstChild: text }) =>
  [...text.data.matchAll(/\\S+/g)].filter(({ 0: word, index }) => {
    const range = new Range();
    range.setStart(text, index);
    range.setEnd(text, index + word.length);
    const [first, second] = range.getClientRects();
    const next = text.parentNode.nextElementSibling?.firstChild;
    if (next) range.selectNode(next);
    return second || (next && first?.right > (range.getClientRects()[0]?.left ?? Infinity));
  }).map(([word]) => word))"""


def test_pages_are_set_in_the_tests_own_font(server, new_page):
    page = new_page()
    page.goto(f"{server}/sign-in/")
    browser = page.context.new_cdp_session(page)
    browser.send("DOM.enable")
    browser.send("CSS.enable")
    root = browser.send("DOM.getDocument")["root"]["nodeId"]
    heading = browser.send("DOM.querySelector", {"nodeId": root, "selector": "h1"})
    fonts = browser.send("CSS.getPlatformFontsForNode", heading)["fonts"]
    assert [font["postScriptName"] for font in fonts] == ["DejaVuSans-Bold"]


@pytest.mark.parametrize("ranking", ["placement", ["points", "placement"], ["wins", "made"]])
@pytest.mark.parametrize(("language", "locale"), [("nb", "nb-NO"), ("en", "en-GB")])
def test_no_heading_of_the_standings_is_broken(
    server, new_page, organiser, ranking, language, locale
):
    event, _ = played(organiser, ranking=ranking, language=language)
    page = new_page(locale=locale)
    for address, table in {"": ".ranking", "hall/": "#page"}.items():
        page.goto(f"{server}/e/{event.slug}/{address}")
        headings = page.locator(f"{table} thead th:not(:has(div))")
        headings.first.wait_for()
        for width, height in [(320, 640), (390, 844), (720, 800), (1024, 768), (1920, 1080)]:
            page.set_viewport_size({"width": width, "height": height})
            assert headings.evaluate_all(_BROKEN_WORDS) == [], (address, width)


# How many lines an element's text takes, from these words on.
_LINES = """({ firstChild: text }, words) => {
  const range = new Range();
  range.setStart(text, text.data.indexOf(words));
  range.setEnd(text, text.length);
  return range.getClientRects().length;
}"""


def test_a_narrow_phone_parts_neither_a_long_surname_nor_a_table_from_its_seat(
    server, new_page, organiser
):
    event = new_event(
        organiser, 3, rules=house_rules.from_data({"cards": [1, 2]}), ranking="placement"
    )
    entering.enter(event, [Player(name="Ola Hammersmarkbakken", number=0)], **BY)
    save(draw(event)[0], 1, [1, 1, 0, 0], [1, 0, 0, 0])
    page = new_page({"viewport": {"width": 360, "height": 700}}, locale="nb-NO")
    page.goto(f"{server}/e/{event.slug}/")
    assert page.get_by_role("link", name="Ola").evaluate(_LINES, "Hammersmarkbakken") == 1
    page.goto(f"{server}/e/{event.slug}/player/1/")
    assert page.locator("#mine-seats span").evaluate(_LINES, "bord 1, sete") == 1


_OFF_THE_SCENE = """(names) => names.filter((name) => {
  const own = name.getBoundingClientRect();
  const room = name.closest("#page, #scene").getBoundingClientRect();
  return own.top < room.top - 1 || own.bottom > room.bottom + 1;
}).map((name) => name.textContent)"""


@pytest.mark.parametrize("tables", [1, 3, 12])
def test_the_hall_shows_namesakes_and_all_who_share_a_place_whole(
    server, new_page, organiser, tables
):
    event = new_event(organiser, 0, rules=house_rules.from_data({"cards": [1]}), table_size=3)
    clubs = [f"Stjørdal og omegn bondebridgeklubb {n}" for n in range(3 * tables - 1)]
    field = [Player(name="Ingeborg Kristiansdatter Sandbakken", club=c, number=0) for c in clubs]
    entering.enter(event, [Player(name=LONGEST, number=0), *field], **BY)
    page = new_page(reduced_motion="reduce")

    def look(names):
        page.goto(f"{server}/e/{event.slug}/hall/")
        for width, height in [(1024, 768), (1920, 1080)]:
            page.set_viewport_size({"width": width, "height": height})
            assert word_faults(page) == []
            assert page.locator(f"{names}:visible").evaluate_all(_OFF_THE_SCENE) == []
        return page.locator(names).count()

    drawn = draw(event)
    names = "#page .name, .final thead [data-fit]"
    assert look(names) == 3 * tables
    for table in drawn:
        save(table, 1, [1, 1, 1], [1, 0, 0])
    # The 36 of twelve tables take two pages.
    assert look(names) == min(3 * tables, 18)
    finishing.finish(event, **BY)
    hall.show_podium(event, 3, **BY)
    assert look(".place-1 .winner") == tables
