"""What a font as wide as DejaVu must not break."""

import pytest

from tests.support.following import played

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
    for address in ("", "hall/"):
        page.goto(f"{server}/e/{event.slug}/{address}")
        headings = page.locator(".ranking thead th")
        headings.first.wait_for()
        for width, height in [(320, 640), (390, 844), (720, 800), (1024, 768), (1920, 1080)]:
            page.set_viewport_size({"width": width, "height": height})
            assert headings.evaluate_all(_BROKEN_WORDS) == [], (address, width)
