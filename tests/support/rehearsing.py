"""The first steps on a new installation, in a browser."""

import re

from tests.support.building import PASSWORD


def create_first_organiser(page, site):
    """Follows the link that the server printed, in either language, and ends signed in."""
    page.goto(re.search(r"http://\S+/join/\S+", site.log.read_text())[0])
    page.locator("[name=username]").fill("kari")
    for field in page.locator("[type=password]").all():
        field.fill(PASSWORD)
    page.locator("main form button").click()
    page.wait_for_url(re.compile("/o/"))
