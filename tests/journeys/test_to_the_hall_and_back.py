"""A night's sign-up runs on a server, and it is played on a laptop. Both are real processes."""

import json

import httpx
import pytest
from playwright.sync_api import expect

from tests.support.browsing import PHONE
from tests.support.rehearsing import create_first_organiser
from tests.support.serving import wait_until

# The mark puts the server on both databases.
pytestmark = pytest.mark.django_db
CONTACT = "900 12 345"


def test_one_download_takes_it_there_and_one_button_hands_it_back(
    installation, spare, new_page, tmp_path
):
    server, laptop, office, desk = installation.start(), spare.start(), new_page(), new_page()
    create_first_organiser(office, server)
    api = server.api()
    series = api.post("series/", json={"name": "Mondays"}).raise_for_status().json()["slug"]
    night = {"name": "Cup", "rules": {"cards": [1]}, "stages": [{"sittings": 1}]}
    api.post("events/", json=night).raise_for_status()
    api.patch("events/cup/", json={"series": series}).raise_for_status()
    api.post("events/cup/players/import/", files={"file": ("list.txt", b"Ola Moe\nSiv Rud")})
    office.goto(f"{server.url}/o/cup/players/sign-ups/")
    office.get_by_label("Let players sign up").check()
    office.locator("form:has([name=open]) button").click()
    phone = new_page(PHONE)
    phone.goto(f"{server.url}/e/cup/sign-up/")
    phone.get_by_label("Name").fill("Åse Lien")
    phone.get_by_label("Phone or e-mail").fill(CONTACT)
    phone.get_by_role("button", name="Sign me up").click()
    expect(phone.get_by_text("You have a place")).to_be_visible()
    own_link = phone.url

    office.goto(f"{server.url}/o/cup/")
    office.get_by_role("link", name="Move to another computer").click()
    office.get_by_text("For clubs and large events").click()
    office.get_by_role("link", name="Take it to the hall").click()
    with office.expect_download() as download:
        office.get_by_role("button", name="Lock and download").click()
    download.value.save_as(file := tmp_path / "hall.json")
    expect(office.get_by_role("heading", name="The event is in the hall")).to_be_visible()
    assert api.patch("events/cup/", json={"venue": "Here"}).status_code == 409

    create_first_organiser(desk, laptop)
    desk.get_by_role("link", name="Load an event").click()
    desk.get_by_label("Archive file").set_input_files(file)
    desk.get_by_role("button", name="Load the event").click()
    expect(desk.locator("#borrowed")).to_contain_text(f"locked on {server.url}")
    desk.get_by_role("button", name="Send to the server").click()
    hall = laptop.api()
    hall.post("events/cup/players/", json={"name": "Tor Vik"}).raise_for_status()
    (table,) = hall.post("events/cup/sittings/", json={"tables": [[1, 2, 3, 4]]}).json()["tables"]
    entry = {"bids": [0, 0, 1, 1], "tricks": [0, 0, 1, 0], "base_revision": 0}
    hall.put(f"sheets/{table['key']}/rounds/1/", json=entry).raise_for_status()
    standings = f"{server.url}/api/v1/events/cup/standings/"
    wait_until(lambda: any(row["points"] == 11 for row in httpx.get(standings).json()["rows"]))
    phone.goto(f"{server.url}/e/cup/")
    expect(phone.get_by_text("Tor Vik").first).to_be_visible()
    hall.post("events/cup/finish/", json={}).raise_for_status()

    server.kill()
    desk.get_by_role("button", name="Hand it back to the server").click()
    expect(desk.get_by_text("The other computer does not answer.").first).to_be_visible()
    server.start()
    desk.get_by_role("button", name="Hand it back to the server").click()
    expect(desk.get_by_role("heading", name="The event is handed back")).to_be_visible()
    assert hall.patch("events/cup/", json={"venue": "There"}).status_code == 409
    assert hall.post("events/cup/hand-back/", json={}).json() == {"slug": "cup"}

    back = api.get("events/cup/archive/").json()
    played = hall.get("events/cup/archive/").json()
    assert back["results"] == played["results"]
    assert back["history"][: len(played["history"])] == played["history"]
    assert back["sittings"][0]["tables"][0]["key"] == table["key"]
    assert [row["contact"] for row in back["sign_ups"]] == [CONTACT]
    phone.goto(own_link)
    expect(phone.get_by_role("heading", name="Åse Lien")).to_be_visible()
    expect(phone.get_by_role("status")).to_have_text("The event is finished.")
    phone.goto(f"{server.url}/s/{series}/")
    expect(phone.get_by_role("row").filter(has_text="Tor Vik")).to_be_visible()
    key = json.loads(file.read_bytes())["ticket"]["link"].split("/")[-2]
    logs = server.log.read_text() + laptop.log.read_text()
    assert key not in logs
    assert "Traceback" not in logs
