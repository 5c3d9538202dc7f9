"""From an empty site to score cards, and on to the next sitting's, counting the clicks."""

from playwright.sync_api import expect

from tests.support.building import PASSWORD, TRICKS_COUNT, new_event, play, play_results
from tournaments.accounts.invitations import invite_first_organiser
from tournaments.models import Event

NAMES = "Åse Lien\nOla Berg\nKari Moe\nPer Dahl\nSiv Aune\nJon Eide\nEva Lund\nTor Vik"


def type_the_name(page, name):
    """With no click. The browser gives the box its focus only when it first draws the page."""
    expect(page.locator("[name=name]")).to_be_focused()
    page.keyboard.type(name)


def test_from_an_empty_site_to_the_second_sittings_cards(server, new_page):
    page, clicks = new_page(), []

    def click(role, name):
        page.get_by_role(role, name=name).first.click()
        clicks.append(name)

    def print_cards():
        link = page.get_by_role("link", name="Print the score cards")
        clicks.append("Print")
        # The same cards as pages, which need no PDF to be waited for.
        return page.request.get(f"{server}{link.get_attribute('href')}&browser").text()

    page.goto(f"{server}/join/{invite_first_organiser().key}/")
    expect(page.locator("[name=username]")).to_be_focused()
    for text in ("kari", PASSWORD, PASSWORD):
        page.keyboard.type(text)
        page.keyboard.press("Tab")
    click("button", "Create the account")
    click("link", "New event")
    type_the_name(page, "Selbu Open")
    click("radio", "A championship")
    click("button", "Create the event")
    expect(page.get_by_role("textbox", name="Or paste names")).to_be_focused()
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


def test_from_the_last_sheet_at_the_desk_through_a_tie_to_the_cards_in_three_clicks(
    server, new_page, organiser
):
    stages = [{"sitting_count": 1}, {"sitting_count": 1, "cut": 2}]
    event = new_event(organiser, 4, rules=TRICKS_COUNT, stages=stages)
    play_results(event, {1: 2, 2: 5, 3: 2, 4: 1})
    page = new_page(user=organiser)
    page.goto(f"{server}/o/selbu-open/desk/1/1/")
    page.get_by_role("button", name="Confirm the sheet").click()
    lot = page.get_by_role("button", name="Settle it by lot")
    expect(lot).to_be_visible()
    # Signed totals and typed cards end on these pages.
    for path in ("totals/", ""):
        page.goto(f"{server}/o/selbu-open/desk/1/{path}")
        expect(lot).to_be_visible()

    lot.click()
    page.get_by_role("button", name="Publish sitting 2").click()
    cards = page.get_by_role("link", name="Print the score cards").get_attribute("href")
    assert "Omgang 2" in page.request.get(f"{server}{cards}&browser").text()


def test_the_schedule_follows_the_form_and_a_double_click_makes_one_event(
    server, new_page, organiser
):
    page = new_page(user=organiser)
    page.goto(f"{server}/new/")
    type_the_name(page, "Klubbkveld")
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
