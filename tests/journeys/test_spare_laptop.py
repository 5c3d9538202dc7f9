"""The laptop dies in the middle of a sitting, and a spare takes over from an archive."""

import json

import httpx
from playwright.sync_api import expect

from tests.support.browsing import PHONE
from tests.support.installed_api import open_table
from tests.support.rehearsing import create_first_organiser
from tests.support.tapping import expect_saved, tap_round


def test_waiting_rounds_arrive_once_the_spare_has_the_old_address(
    installation, spare, new_page, tmp_path
):
    api = installation.start().api()
    key = open_table(api, ["Åse", "Ola", "Siv"], rules={"cards": [1, 2, 3]})
    phone = new_page(PHONE)
    phone.goto(f"{installation.url}/t/{key}/")
    tap_round(phone, [1, 1, 0], [1, 0, 0])
    expect_saved(phone)
    archive = api.get("events/cup/archive/").json()
    # As when the cards have been printed.
    archive["event"]["printed_address"] = installation.url
    (file := tmp_path / "archive.json").write_text(json.dumps(archive))
    # The archive lacks round 2, which the laptop saved, and round 3, which it never got.
    tap_round(phone, [1, 1, 1], [1, 1, 0])
    expect_saved(phone)
    installation.kill()
    tap_round(phone, [0, 0, 1], [0, 2, 1])

    desk = new_page()
    spare.start()
    create_first_organiser(desk, spare)
    desk.get_by_role("link", name="Load an event").click()
    desk.get_by_label("Archive file").set_input_files(file)
    desk.get_by_role("button", name="Load the event").click()
    expect(desk.locator("#moved-address")).to_contain_text(f"lead to {installation.url}")

    spare.kill()
    spare.port, spare.url = installation.port, installation.url
    spare.start()

    expect_saved(phone)
    assert httpx.get(f"{spare.url}/api/v1/sheets/{key}/").json()["totals"] == [32, 11, 21]
    desk.goto(f"{spare.url}/o/cup/")
    expect(desk.get_by_role("link", name="Score desk").first).to_be_visible()
    expect(desk.locator("#moved-address")).to_have_count(0)
