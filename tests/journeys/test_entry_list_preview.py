from playwright.sync_api import expect

from tests.support.browsing import PHONE
from tests.support.building import ORGANISER, new_event
from tests.support.folders import DOUBTFUL_LISTS
from tests.support.registering import entered
from tournaments.players.entering import add_player


def test_doubtful_rows_come_first_and_a_tick_decides(server, new_page, organiser):
    event = new_event(organiser, 0)
    page = new_page(PHONE, user=organiser)
    page.goto(f"{server}/o/selbu-open/players/import/")
    page.get_by_label("Choose a file").set_input_files(DOUBTFUL_LISTS / "two-in-a-cell.csv")
    expect(page.locator("#preview > :visible").first).to_contain_text("Should these be entered?")

    page.get_by_label("Per Lie og Eva Lie").check()
    page.get_by_label("Ida Moe").uncheck()
    expect(page.get_by_role("button", name="Enter 3 players")).to_be_enabled()
    name = page.get_by_label("Name in row 6")
    name.press("End")
    name.press_sequentially("s")
    expect(page.get_by_role("button", name="Enter 4 players")).to_be_enabled()
    page.keyboard.type("tad\n")
    page.locator("#preview").get_by_label("Klubb").select_option(label="Class")
    page.get_by_role("button", name="Enter 4 players").click()

    expect(page.get_by_text("4 players entered.")).to_be_visible()
    assert entered(event) == ["Aud Berg", "Per Lie", "Eva Lie", "Jon Rostad"]


def test_cancelled_players_are_taken_out_after_a_yes(server, new_page, organiser):
    event = new_event(organiser, 0)
    add_player(event, "Per Lie", "Selbu BK", by=ORGANISER)
    add_player(event, "Tor Vik", "Oslo BK", paid=True, by=ORGANISER)
    page = new_page(user=organiser)
    page.goto(f"{server}/o/selbu-open/players/import/")
    page.get_by_label("Choose a file").set_input_files(DOUBTFUL_LISTS / "yes-but.csv")
    page.get_by_label("Remove Per Lie").check()
    page.get_by_label("Withdraw Tor Vik").check()
    page.get_by_role("button", name="Enter 2 and take out 2").click()

    expect(page.get_by_text("Removed: Per Lie. Withdrawn: Tor Vik.")).to_be_visible()
    assert entered(event, "name", "withdrawn") == [
        ("Tor Vik", True),
        ("Aud Berg", False),
        ("Ida Moe", False),
    ]
    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_text("undone.")).to_be_visible()
    assert entered(event, "name", "withdrawn") == [("Per Lie", False), ("Tor Vik", False)]


def test_all_doubtful_rows_can_be_ticked_at_once(server, new_page, organiser):
    new_event(organiser, 0)
    page = new_page(user=organiser)
    page.goto(f"{server}/o/selbu-open/players/import/")
    page.get_by_label("Choose a file").set_input_files(DOUBTFUL_LISTS / "yes-but.csv")
    page.get_by_role("button", name="Tick all of these").click()
    expect(page.get_by_role("button", name="Enter 5 players")).to_be_enabled()
