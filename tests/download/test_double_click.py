"""A volunteer's day with the download. Nothing is typed but names and a password."""

import subprocess
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.support.browsing import PHONE
from tests.support.building import PASSWORD
from tests.support.folders import LISTS
from tests.support.reading_pdfs import fonts_of, pdf_text, qr_codes
from tests.support.rehearsing import Organiser
from tests.support.serving import wait_until
from tests.support.tapping import expect_round, expect_saved, expect_totals, tap_round


class Desktop:
    """It has a browser, but no Pango, as on Windows. It notes what it is asked to open."""

    def __init__(self, site, headless):
        self.site, self._opened = site, site.programs / "opened"
        self._opened.touch()
        # The program looks here before it looks among the machine's libraries.
        (site.unpacked / "_internal/libpango-1.0.so.0").touch(exist_ok=False)
        site.env["BROWSER"] = self._program("open", f'echo "$1$LD_LIBRARY_PATH" >> {self._opened}')
        self._program("chromium", f'PATH=/usr/bin:/bin exec "{headless}" "$@"')

    def double_click(self):
        """The process, and the address that it opens."""
        before = len(self._addresses())
        process = subprocess.Popen(
            self.site.program,
            env=self.site.env,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        if not self.site.process or self.site.process.poll() is not None:
            self.site.process = process
        return process, wait_until(lambda: self._addresses()[before:])[0]

    def _addresses(self):
        return self._opened.read_text().splitlines()

    def _program(self, name, script):
        (path := self.site.programs / name).write_text(f"#!/bin/sh\n{script}\n")
        path.chmod(0o700)
        return str(path)


class Volunteer(Organiser):
    """Has no API token, since that takes a command."""

    def __init__(self, page, link):
        self.page, self.clicks = page, 0
        page.goto(link)
        page.get_by_label("User name").fill("kari")
        for field in page.locator("[type=password]").all():
            field.fill(PASSWORD)
        self.click("button", "Create the account")


@pytest.fixture
def desktop(download, headless):
    return Desktop(download, headless)


def test_from_the_first_start_to_a_saved_round_a_pdf_and_a_restored_backup(desktop, new_page):
    server, link = desktop.double_click()
    port = urlsplit(link).port
    kari = Volunteer(new_page(), link)
    kari.click("link", "This computer")
    kari.click("button", "Let phones in")
    kari.click("link", "My events")
    kari.click("link", "New event")
    kari.page.locator("[name=name]").fill("Selbu Open")
    kari.click("button", "Create the event")
    kari.page.get_by_label("Choose a file").set_input_files(LISTS / "start-list.xlsx")
    kari.click("button", "Enter 10 players")
    kari.click("button", "Draw sitting 1")
    kari.click("button", "Publish sitting 1")

    cards = kari.pdf("Print the score cards")
    assert "Máret Sárá Gaup" in " ".join(pdf_text(cards))
    # The names that a browser gives the fonts.
    assert fonts_of(cards) == {"SourceSansPro-Regular", "SourceSansPro-Bold"}

    # A second loopback address stands for the hall's network.
    sheet = f"http://127.0.0.2:{port}{urlsplit(qr_codes(cards)[0]).path}"
    phone = new_page(PHONE)
    phone.goto(sheet)
    tap_round(phone, [1, 1, 0, 0], [1, 0, 0, 0])
    expect_saved(phone)

    second, link = desktop.double_click()
    assert (second.wait(60), server.poll(), urlsplit(link).port) == (0, None, port)
    kari.page.goto(link)
    kari.click("link", "This computer")
    kari.click("link", "See the backups")
    with kari.page.expect_download() as backup:
        kari.page.get_by_role("button", name="Download a fresh backup").click()
    tap_round(phone, [0, 0, 0, 0], [2, 0, 0, 0])
    expect_round(phone, 3)
    expect_saved(phone)
    # An open page would send its second round again.
    phone.close()

    kari.click("link", "Restore a backup")
    kari.page.locator("[type=file]").set_input_files(backup.value.path())
    kari.click("button", "Choose this file")
    kari.sees("1 round entered or corrected")
    kari.click("button", "Restore the backup")
    kari.sees("The backup is restored.")
    phone = new_page(PHONE)
    phone.goto(sheet)
    expect_round(phone, 2)
    expect_totals(phone, [11, 0, 10, 10])

    kari.click("link", "This computer")
    kari.page.get_by_text("Stop the site").click()
    kari.click("button", "Stop it now")
    assert server.wait(60) == 0
    assert (desktop.site.folder / "errors.txt").read_text() == ""


def test_a_start_that_fails_says_why_in_the_browser(desktop, new_page):
    desktop.site.folder.write_text("A file is in the folder's place.")
    process, link = desktop.double_click()
    assert process.wait(60) == 1
    page = new_page()
    page.goto(link)
    expect(page.locator("h1")).to_have_text(
        ["Bondebridge kunne ikke starte", "Bondebridge could not start"]
    )
    expect(page.locator("main")).to_contain_text(f"keeps the events, {desktop.site.folder}.")
