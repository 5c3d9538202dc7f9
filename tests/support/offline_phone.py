"""What a host's page keeps while it is offline, for a release's test data."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from tests.support.browsing import PHONE, launch
from tests.support.serving import Installation
from tests.support.tapping import expect_saved, tap_bids, tap_numbers, tap_round


def kept_by_phone(database, key):
    """A round, the next one's bids and one seat's tricks, at an unstarted table of three."""
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        site = Installation(Path(folder, "site"))
        site.folder.mkdir()
        shutil.copy(database, site.folder / "bondebridge.sqlite3")
        try:
            page = launch(playwright).new_page(**PHONE)
            page.goto(f"{site.start().url}/t/{key}/")
            expect_saved(page)
        finally:
            site.kill()
        tap_round(page, [1, 1, 0], [1, 0, 0])
        tap_bids(page, [2, 2, 0])
        tap_numbers(page, [2])
        return {"key": key, "storage": page.evaluate("({ ...localStorage })")}
