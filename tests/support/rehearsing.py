"""What the journeys through a new installation share. None of it uses `scoring`."""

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


def invent_round(rng, players, cards):
    tricks = [0] * players
    for _ in range(cards):
        tricks[rng.randrange(players)] += 1
    bids = tricks
    while sum(bids) == cards:
        bids = [taken if rng.random() < 0.6 else rng.randint(0, cards) for taken in tricks]
    return bids, tricks


def send_sheet(api, table, rounds, first=1):
    """Sends (bids, tricks) or (bids, tricks, trump) as the table's phone would."""
    for number, entry in enumerate(rounds, first):
        body = dict(zip(("bids", "tricks", "trump"), entry, strict=False), base_revision=0)
        api.put(f"sheets/{table['key']}/rounds/{number}/", json=body).raise_for_status()


def send_and_confirm(api, table, rounds, first=1):
    send_sheet(api, table, rounds, first)
    api.post(f"sheets/{table['key']}/confirm/").raise_for_status()
