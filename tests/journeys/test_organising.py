"""From an empty site to score cards, and on to the next sitting's, counting the clicks."""

from playwright.sync_api import expect

from tests.support.building import play
from tournaments.models import Event

NAMES = "Åse Lien\nOla Berg\nKari Moe\nPer Dahl\nSiv Aune\nJon Eide\nEva Lund\nTor Vik"


def test_from_an_empty_site_to_the_second_sittings_cards(server, new_page, organiser):
    page, clicks = new_page(user=organiser), []

    def click(role, name):
        page.get_by_role(role, name=name).first.click()
        clicks.append(name)

    def print_cards():
        link = page.get_by_role("link", name="Print the score cards")
        clicks.append("Print")
        # The same cards as pages, which need no PDF to be waited for.
        return page.request.get(f"{server}{link.get_attribute('href')}&browser").text()

    page.goto(f"{server}/o/")
    click("link", "New event")
    page.keyboard.type("Selbu Open")
    click("radio", "A championship")
    click("button", "Create the event")
    click("textbox", "Or paste names")
    page.keyboard.insert_text(NAMES)
    click("button", "8 players")
    click("button", "Draw sitting 1")
    click("button", "Publish sitting 1")
    assert "Åse Lien" in print_cards()
    assert len(clicks) <= 8

    first, second = Event.objects.get().tables.all()
    play(first, 4)
    expect(page.locator(f"#table-{first.pk}")).to_contain_text("Round 5 of 20")
    play(first)
    play(second)
    clicks.clear()
    expect(page.get_by_role("heading", name="Next: draw the tables")).to_be_visible()
    click("button", "Draw sitting 2")
    click("button", "Publish sitting 2")
    assert "Sitting 2" in print_cards()
    assert len(clicks) <= 3


def test_the_schedule_follows_the_form_and_a_double_click_makes_one_event(
    server, new_page, organiser
):
    page = new_page(user=organiser)
    page.goto(f"{server}/new/")
    page.keyboard.type("Klubbkveld")
    page.get_by_label("Version 2").check()
    expect(page.locator("#schedule")).to_contain_text("3 players: 17 rounds.")
    page.get_by_text("More options").click()
    page.get_by_label("Cards in each round").select_option("own")
    page.get_by_role("textbox", name="Our own order").fill("3-1-3")
    page.get_by_label("A made zero bid scores").fill("5")
    page.keyboard.press("Tab")
    expect(page.locator(".ladder b")).to_have_text(["3", "2", "1", "2", "3"])
    expect(page.locator("#examples")).to_contain_text("Bid 0, took 0: 5")
    page.get_by_role("button", name="Create the event").dblclick()
    expect(page.get_by_role("heading", name="Next: add the players")).to_be_visible()
    assert Event.objects.get().game_rules.cards == (3, 2, 1, 2, 3)
