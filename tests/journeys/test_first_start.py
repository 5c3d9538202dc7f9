"""From the printed link to a phone that reaches the site."""

from io import BytesIO

import zxingcpp
from axe_playwright_python.sync_playwright import Axe
from PIL import Image
from playwright.sync_api import expect

from tests.support.browsing import HALL, PHONE
from tests.support.building import PASSWORD
from tournaments.accounts import invitations


def test_the_first_organiser_signs_up_and_tries_a_phone(server, new_page, settings):
    settings.SITE_URL = server.replace("127.0.0.1", HALL)
    laptop = new_page()
    laptop.goto(f"{server}/join/{invitations.invite_first_organiser().key}/")
    laptop.get_by_label("User name").fill("Åse Lia")
    laptop.get_by_label("New password").fill(PASSWORD)
    laptop.get_by_label("The same password again").fill(PASSWORD)
    laptop.get_by_role("button", name="Create the account").click()
    laptop.get_by_role("link", name="Ready for the day?").first.click()
    expect(laptop.get_by_text("No phone has reached the site yet.")).to_be_visible()
    expect(laptop.get_by_text("firewall")).to_be_visible()
    assert Axe().run(laptop).response["violations"] == []

    picture = laptop.get_by_alt_text("The link as a QR code").screenshot()
    (code,) = zxingcpp.read_barcodes(Image.open(BytesIO(picture)))
    # The server believes this header from loopback, where a proxy would be.
    phone = new_page(PHONE, extra_http_headers={"X-Forwarded-For": "198.51.100.9"})
    phone.goto(code.text)
    expect(phone.get_by_text("It works.")).to_be_visible()
    expect(laptop.get_by_text("✓ A phone has reached the site.")).to_be_visible()
    expect(laptop.get_by_text("firewall")).to_be_hidden()
