"""The ceremony, run from a phone while the projector follows."""

from playwright.sync_api import expect

from tests.support.browsing import PHONE
from tests.support.building import BY, save
from tests.support.prize_day import PRIZES, prize_day
from tournaments.events import finishing
from tournaments.events.screens import hold_result

PROJECTOR = {"viewport": {"width": 1920, "height": 1080}}


def test_each_tap_reveals_a_place_and_the_winner_gets_a_moment(server, new_page, organiser):
    finishing.finish(event := prize_day(organiser, PRIZES[:2]), **BY)
    screen, phone = new_page(PROJECTOR), new_page(PHONE, user=organiser)
    screen.goto(f"{server}/e/selbu-open/hall/")
    phone.goto(f"{server}/o/selbu-open/hall/")

    for button, title, names in [
        ("Begin the ceremony", "Best veteran", []),
        ("Reveal place 1", "Best veteran", ["Player 6"]),
        ("Next prize: The cup", "The cup", []),
        ("Reveal place 2", "The cup", ["Player 5"]),
        ("Reveal place 1", "The cup", ["Player 1", "Player 5"]),
    ]:
        phone.get_by_role("button", name=button).click()
        expect(screen.locator(".ceremony h2")).to_have_text(title)
        expect(screen.locator(".winner b")).to_have_text(names)

    hold_result(event, True, **BY)
    phone = new_page(PHONE)
    phone.goto(f"{server}/e/selbu-open/prizes/")
    expect(phone.locator("#prizes")).to_contain_text("after the ceremony")
    hold_result(event, False, **BY)
    expect(phone.locator(".won p > b")).to_have_text(["Player 1", "Player 5", "Player 6"])

    table = event.tables.get(number=1)
    save(table, 1, [10] * 4, [3, 5, 2, 0], reason="Two columns were swapped", **BY)
    expect(screen.locator(".winner b")).to_have_text(["Player 2", "Player 5"])
    # The veterans 1 and 6 now have 3 points each.
    expect(phone.locator(".won p > b")).to_have_text([f"Player {n}" for n in (2, 5, 1, 6)])

    moving = """[...document.querySelectorAll(".ceremony *")]
        .some((part) => getComputedStyle(part).animationName !== "none")"""
    expect(screen.locator(".confetti")).to_be_visible()
    assert screen.evaluate(moving)
    screen.emulate_media(reduced_motion="reduce")
    expect(screen.locator(".confetti")).to_be_hidden()
    assert not screen.evaluate(moving)
