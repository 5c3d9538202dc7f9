"""A programme from its suggestion to the clock, as the organiser and a player see it."""

from playwright.sync_api import expect

from tests.support.browsing import PHONE
from tests.support.building import draw, new_event


def test_a_programme_is_made_and_delayed_while_a_phone_far_away_follows(
    server, new_page, organiser
):
    event = new_event(organiser, 4, stages=[{"sitting_count": 2}], language="en")
    page, phone = new_page(user=organiser), new_page(PHONE, timezone_id="Asia/Tokyo")
    phone.goto(f"{server}/e/selbu-open/")
    page.goto(f"{server}/o/selbu-open/settings/programme/")
    page.get_by_label("Date").fill("2099-06-06")
    page.get_by_label("Last day").fill("2099-06-07")
    page.get_by_role("button", name="Suggest a programme").click()
    page.get_by_role("button", name="Save the programme").click()
    expect(phone.get_by_role("row", name="10:00 Sitting 2")).to_be_visible()

    draw(event)
    expect(phone.locator("#p1")).to_be_visible()
    page.goto(f"{server}/o/selbu-open/")
    page.get_by_role("button", name="Set the clock by the programme").click()
    page.get_by_text("Next in the programme").click()
    page.get_by_role("button", name="Move the rest of the day").click()
    expect(phone.get_by_role("timer")).to_have_text("Starts on Saturday, June 6 at 10:15")
    page.get_by_role("button", name="Undo").click()
    expect(phone.get_by_role("timer")).to_contain_text("at 10:00")
    phone.get_by_role("link", name="Programme").click()
    expect(phone.locator("tr[aria-current]")).to_contain_text("Sitting 1")
