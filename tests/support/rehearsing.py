"""A new installation, used in a browser by its first organiser."""

import re

from playwright.sync_api import expect

from tests.support.building import PASSWORD
from tests.support.serving import wait_until


def create_first_organiser(page, site):
    """Follows the link that the server printed, in either language, and ends signed in."""
    page.goto(re.search(r"http://\S+/join/\S+", site.log.read_text())[0])
    page.locator("[name=username]").fill("kari")
    for field in page.locator("[type=password]").all():
        field.fill(PASSWORD)
    page.locator("main form button").click()
    page.wait_for_url(re.compile("/o/"))


class Organiser:
    """The organiser's browser at one installation, counting its clicks."""

    def __init__(self, site, page):
        self.page, self.clicks = page, 0
        create_first_organiser(self.page, site)
        self.api = site.api()

    def click(self, role, name):
        self.page.get_by_role(role, name=name).first.click()
        self.page.wait_for_load_state()
        self.clicks += 1

    def sees(self, words):
        expect(self.page.locator("main")).to_contain_text(words)

    def pdf(self, link):
        """What the link opens, once its page of progress has given way."""
        address = self.page.get_by_role("link", name=link).evaluate("link => link.href")

        def made():
            body = self.page.request.get(address).body()
            return body.startswith(b"%PDF") and body

        return wait_until(made, seconds=120)
