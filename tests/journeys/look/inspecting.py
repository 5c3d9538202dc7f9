"""What is wrong with the page that is open, for a reader of any sight and on any screen."""

from pathlib import Path

from axe_playwright_python.sync_playwright import Axe

from tests.journeys.look.showcase import LONGEST
from tests.support.browsing import DESKTOP

NARROWEST = {"width": 320, "height": 640}

_WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
# The rules whose outcome depends on the colours or on the width of the screen.
_OF_APPEARANCE = ["color-contrast", "link-in-text-block", "target-size"]
_RUN_AXE = """async (runOnly) => {
  const { violations } = await axe.run({ runOnly, resultTypes: ["violations"] });
  return violations.flatMap(({ id, nodes }) => nodes.slice(0, 3).map((n) => `${id}: ${n.html}`));
}"""
_STICKING_OUT = """() => {
  const { scrollWidth, clientWidth } = document.documentElement;
  if (scrollWidth <= clientWidth) return [];
  const beyond = [...document.querySelectorAll("body :not(.scroll *)")]
    .find((one) => one.getBoundingClientRect().right > clientWidth + 0.5);
  return [`${scrollWidth} px wide on ${clientWidth}: ${beyond?.outerHTML.slice(0, 120)}`];
}"""
_WATCH_FOCUS = Path(__file__).with_name("focus.js").read_text()
_BROKEN_OR_CLIPPED = Path(__file__).with_name("words.js").read_text()


def equipped(page):
    """With axe in every document that it opens from now on."""
    page.add_init_script(Axe().axe_script)
    return page


def faults(page):
    """Takes the page from a narrow phone in light, by way of large text, to a desktop in dark."""
    page.evaluate("document.querySelectorAll('details').forEach((fold) => (fold.open = true))")
    found = page.evaluate(_RUN_AXE, _WCAG_22_AA)
    found += page.evaluate(_STICKING_OUT) + word_faults(page) + _keyboard_faults(page)
    found += [f"at 200%: {fault}" for fault in _at_double_text_size(page)]
    page.set_viewport_size(DESKTOP["viewport"])
    page.emulate_media(color_scheme="dark")
    found += [f"dark: {fault}" for fault in page.evaluate(_RUN_AXE, _OF_APPEARANCE)]
    found += page.evaluate(_STICKING_OUT) + [f"desktop: {fault}" for fault in word_faults(page)]
    page.set_viewport_size(NARROWEST)
    page.emulate_media(color_scheme="light")
    return found


def word_faults(page):
    """The tests' only font is DejaVu, so words that are whole here are whole in narrower fonts."""
    # The hall screen fits its text when a frame is drawn at the new size.
    page.evaluate("new Promise(requestAnimationFrame)")
    return page.evaluate(_BROKEN_OR_CLIPPED, LONGEST)


def _at_double_text_size(page):
    """The browser's own setting, which moves breakpoints too, on an ordinary phone."""
    browser = page.context.new_cdp_session(page)
    page.set_viewport_size({"width": 390, "height": 844})
    browser.send("Page.setFontSizes", {"fontSizes": {"standard": 32}})
    page.wait_for_function("() => getComputedStyle(document.documentElement).fontSize === '32px'")
    found = page.evaluate(_STICKING_OUT)
    browser.send("Page.setFontSizes", {"fontSizes": {"standard": 16}})
    browser.detach()
    return found


def _keyboard_faults(page):
    left = stops = page.evaluate(_WATCH_FOCUS)
    presses, report = 0, {"unreached": [], "unseen": []}
    # A date takes several presses, and so does the way round through the browser's own controls.
    while left and presses < 2 * stops + 20:
        for _ in range(left + 1):
            page.keyboard.press("Tab")
        presses += left + 1
        report = page.evaluate("focusReport()")
        left = len(report["unreached"])
    return [f"focus {kind}: {name}" for kind, names in report.items() for name in names]
