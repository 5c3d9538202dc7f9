"""From an entry list to printed results, on a new installation, with no use of `scoring`."""

import random
import re
from collections import Counter

import pytest
from playwright.sync_api import expect

from benchmarks.crashes.hall import invent_round
from tests.support.browsing import PHONE
from tests.support.folders import LISTS
from tests.support.installed_api import send_and_confirm
from tests.support.reading_pdfs import pdf_text, qr_codes
from tests.support.rehearsing import Organiser
from tests.support.tapping import confirm_sheet, expect_saved, tap_round

ENTRY_LIST = LISTS / "championship.csv"
VERSION_1 = [*range(1, 11), *range(10, 0, -1)]
TRUMPS = ["clubs", "diamonds", "hearts", "spades", "none"]


class Day(Organiser):
    """It also keeps the points that each player should have."""

    def __init__(self, site, new_page):
        super().__init__(site, new_page())
        self.new_page, self.url = new_page, site.url
        self.points, self.rng = Counter(), random.Random(2010)

    def create(self, name, format, version):
        self.page.goto(f"{self.url}/o/")
        self.click("link", "New event")
        self.page.locator("[name=name]").fill(name)
        self.page.locator("[name=venue]").fill("Selbuhallen")
        self.page.locator("[name=language]").select_option("en")
        self.page.get_by_label(format).check()
        self.page.get_by_label(version).check()
        self.click("button", "Create the event")
        self.sees("Next: add the players")
        self.slug = self.page.url.split("/")[-2]

    def draw(self, number):
        self.click("button", f"Draw sitting {number}")
        self.click("button", f"Publish sitting {number}")
        expect(self.page.get_by_role("link", name="Print the score cards")).to_be_visible()
        return self.api.get(f"events/{self.slug}/sittings/{number}/").json()["tables"]

    def rounds(self, table, ladder):
        for cards in ladder:
            bids, tricks = invent_round(self.rng, len(table["players"]), cards)
            for player, bid, taken in zip(table["players"], bids, tricks, strict=True):
                self.points[player] += 10 + taken if bid == taken else 0
            yield bids, tricks

    def send(self, table, ladder, drawn=False):
        rounds = self.rounds(table, ladder)
        if drawn:
            rounds = ((*entry, self.rng.choice(TRUMPS)) for entry in rounds)
        send_and_confirm(self.api, table, rounds)

    def open(self, address):
        phone = self.new_page(PHONE)
        phone.goto(address)
        return phone

    def pdf_from_api(self, name):
        return self.api.get(f"events/{self.slug}/{name}.pdf").raise_for_status().content

    def standings(self):
        return self.api.get(f"events/{self.slug}/standings/").json()["rows"]

    def expect_points(self, screen, players):
        for player in players:
            expect(screen.locator(f"#p{player} td").nth(1)).to_have_text(str(self.points[player]))

    def finish(self):
        self.click("button", "Finish the event")
        self.sees("The results are ready")
        rows = self.standings()
        assert {row["number"]: row["points"] for row in rows} == self.points
        assert [row["points"] for row in rows] == sorted(self.points.values(), reverse=True)
        text = " ".join(pdf_text(self.pdf_from_api("results")))
        text = re.sub(r"ahead on [a-z ]+, [\d.]+ to [\d.]+", "", text)
        lines = (rf"\b{r['rank']} {re.escape(r['name'])}\D*{r['points']}\b" for r in rows)
        assert re.search(".*".join(lines), text), text


@pytest.fixture
def day(installation, new_page):
    return Day(installation.start(), new_page)


def test_twenty_three_players_play_three_sittings_of_version_1(day):
    day.create("NM i bondebridge", "A club night", "Version 1")
    day.page.get_by_label("Choose a file").set_input_files(ENTRY_LIST)
    day.click("button", "Enter 23 players")
    tables = day.draw(1)
    assert [len(table["players"]) for table in tables] == [4, 4, 4, 4, 4, 3]

    cards = day.pdf_from_api("sittings/1/score-cards")
    names = [line.split(";")[0] for line in ENTRY_LIST.read_text("utf-8-sig").splitlines()]
    for table, text in zip(tables, pdf_text(cards), strict=True):
        for words in ("NM i bondebridge", "Selbuhallen", "Sitting 1", f"Table {table['number']}"):
            assert words in text
        assert re.search(".*".join(re.escape(names[n]) for n in table["players"]), text), text
    assert qr_codes(cards) == [f"{day.url}/t/{table['key']}/" for table in tables]

    screen = day.open(f"{day.url}/e/{day.slug}/")
    screen.evaluate("window.neverReloaded = true")
    day.expect_points(screen, tables[0]["players"])
    host = day.open(qr_codes(cards)[0])
    for number, (bids, tricks) in enumerate(day.rounds(tables[0], VERSION_1), 1):
        assert tap_round(host, bids, tricks) <= 10
        if number in (1, 10):
            expect_saved(host)
            day.expect_points(screen, tables[0]["players"])
    confirm_sheet(host)

    for table in tables[1:]:
        day.send(table, VERSION_1)
    for sitting in (2, 3):
        for table in day.draw(sitting):
            day.send(table, VERSION_1)
    day.finish()
    day.expect_points(screen, range(1, 24))
    expect(screen.locator(".ranking tbody tr").first).to_contain_text(day.standings()[0]["name"])
    assert screen.evaluate("window.neverReloaded")


def test_seven_players_play_version_2_at_tables_of_four_and_three(day):
    day.create("Klubbkveld", "A single game", "Version 2")
    names = ["Aud Alm", "Bjørn Bø", "Dagny Dal", "Eirik Eng", "Frida Foss", "Geir Gran", "Åse Ås"]
    day.page.get_by_label("Or paste names").fill("\n".join(names))
    day.click("button", "Enter 7 players")
    four, three = day.draw(1)
    assert (len(four["players"]), len(three["players"])) == (4, 3)
    expect(day.page.get_by_text(re.compile("favour"))).to_be_visible()

    cards = day.pdf_from_api("sittings/1/score-cards")
    first, second = pdf_text(cards)
    assert all(names[number - 1] in first for number in four["players"])
    assert all(names[number - 1] in second for number in three["players"])

    screen = day.open(f"{day.url}/e/{day.slug}/")
    host = day.open(qr_codes(cards)[1])
    for bids, tricks in day.rounds(three, range(17, 0, -1)):
        tap_round(host, bids, tricks, day.rng.choice(TRUMPS))
    confirm_sheet(host)
    day.expect_points(screen, three["players"])
    day.send(four, range(13, 0, -1), drawn=True)
    day.finish()
