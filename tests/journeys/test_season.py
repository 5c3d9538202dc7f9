"""A club's season of three nights, and a final that is filled from it."""

from playwright.sync_api import expect
from rest_framework.test import APIClient

from tests.support.browsing import PHONE
from tests.support.tapping import confirm_sheet, tap_round
from tournaments.models import Event

ANNE, BERIT, CATO, DAG = "Anne Lien", "Berit Aas", "Cato Moen", "Dag Rui"
ELI, FRODE, VIGDIS = "Eli Sand", "Frode Bakken", "Vigdis Vold"
# Three rounds of one card, in which a made bid gives 10 points.
ROUNDS = 3
RULES = {"cards": [1] * ROUNDS, "changer": "nobody", "made": {"per_trick": 0}}


def rounds(names, made):
    """Seat 1 takes every trick, and each player makes as many bids as `made` says."""
    tricks = [1] + [0] * (len(names) - 1)
    for number in range(ROUNDS):
        hits = zip(tricks, (number < made[name] for name in names), strict=True)
        yield [taken if hit else 1 - taken for taken, hit in hits], tricks


class Secretary:
    def __init__(self, page, server):
        self.page, self.server = page, server

    def click(self, role, name):
        self.page.get_by_role(role, name=name).first.click()
        self.page.wait_for_load_state()

    def sees(self, words):
        expect(self.page.locator("main")).to_contain_text(words)

    def open(self, path=""):
        self.page.goto(f"{self.server}/o/{self.event.slug}/{path}")

    def next_night(self, day):
        self.page.goto(f"{self.server}/series/selbu/")
        self.page.get_by_label("Date").fill(day)
        self.click("button", "Next night")
        self.event = Event.objects.get(date=day)

    def tick(self, names):
        for name in names:
            here = self.page.locator(f'li[data-name="{name}"] [name=checked_in]')
            here.click()
            expect(here).to_have_attribute("aria-pressed", "true")

    def walk_in(self, name):
        self.click("link", "Add a walk-in")
        self.page.locator("main [name=name]").fill(name)
        self.click("button", "Add and check in")

    def draw(self, button):
        """Returns the names at each table, in the order of the seats."""
        self.click("button", button)
        self.click("button", "Publish sitting 1")
        self.sees("sitting 1")
        tables = self.event.tables.order_by("number")
        return [[seat.player.name for seat in one.seats.order_by("position")] for one in tables]

    def type_card(self, table, names, made, reason=None):
        self.open(f"desk/1/{table}/card/")
        self.page.get_by_label(f"Round 1, {names[0]}, bid").click()
        for bids, tricks in rounds(names, made):
            self.page.keyboard.type("".join(map("{}{}".format, bids, tricks)))
        if reason:
            self.page.get_by_label("Reason", exact=True).fill(reason)
        self.click("button", "Save the card")
        totals = ", ".join(str(10 * made[name]) for name in names)
        self.sees(f"Table {table} is saved: {totals}.")

    def finish(self):
        self.open()
        self.click("button", "Finish the event")
        self.sees("The results are ready")


def table_on(page, server):
    """Each row as rank, name, sum, number of nights, and the nights with the newest first."""
    page.goto(f"{server}/s/selbu/")
    rows = page.locator("table.season tbody tr").all_inner_texts()
    return [" ".join(row.replace("dropped", "").split()) for row in rows]


def test_three_nights_and_a_final(server, new_page, organiser):
    club, public = Secretary(new_page(user=organiser), server), new_page(PHONE)
    page = club.page
    page.goto(f"{server}/series/")
    page.get_by_label("Name of the series").fill("Selbu")
    page.get_by_label("Nights that count").fill("2")
    club.click("button", "Create the series")

    # The first night is played on paper, and gives the roster.
    club.next_night("2026-01-06")
    short = {"rules": RULES, "ranking": ["points"], "table_size": 3}
    api = APIClient()
    api.force_authenticate(organiser)
    assert api.patch(f"/api/v1/events/{club.event.slug}/", short, format="json").status_code == 200
    api.patch(f"/api/v1/events/{club.event.slug}/stages/1/", {"sittings": 1}, format="json")
    made = {ANNE: 3, BERIT: 2, CATO: 2, DAG: 1, ELI: 0, VIGDIS: 1}
    page.reload()
    page.get_by_label("Or paste names").fill("\n".join(made))
    club.click("button", "Enter 6 players")
    for table, names in enumerate(club.draw("Draw sitting 1"), 1):
        club.type_card(table, names, made)
    club.finish()
    assert table_on(public, server) == [
        f"1 {ANNE} 100.00 1 100",
        f"2 {BERIT} 70.00 1 70",
        f"2 {CATO} 70.00 1 70",
        f"4 {DAG} 30.00 1 30",
        f"4 {VIGDIS} 30.00 1 30",
        f"6 {ELI} 0.00 1 0",
    ]

    # The second has a walk-in and a misspelt name, and nothing is printed.
    club.next_night("2026-01-20")
    club.tick([ANNE, BERIT, CATO, DAG])
    club.walk_in(FRODE)
    club.walk_in("Vigdis Wold")
    club.click("button", f"Yes, it is {VIGDIS}")
    tables = club.draw("Draw the 6 checked in")
    club.click("link", "Show the codes on screen")
    club.click("button", "Use one shared code")
    shared_code = page.locator("#shared-link").inner_text()
    made = {ANNE: 0, BERIT: 3, CATO: 0, DAG: 1, FRODE: 2, VIGDIS: 2}
    for names in tables:
        phone = new_page(PHONE)
        phone.goto(shared_code)
        phone.get_by_role("button", name=names[-1]).click()
        for bids, tricks in rounds(names, made):
            tap_round(phone, bids, tricks)
        confirm_sheet(phone)
        phone.close()
    club.finish()
    assert not club.event.tables.exclude(printed_address="").exists()

    # On the third, a card is typed wrongly: Vigdis made all three of her bids.
    club.next_night("2026-02-03")
    made = {ANNE: 2, BERIT: 0, CATO: 3, DAG: 1, ELI: 1, FRODE: 0, VIGDIS: 1}
    club.tick(made)
    tables = dict(enumerate(club.draw("Draw the 7 checked in"), 1))
    for table, names in tables.items():
        club.type_card(table, names, made)
    club.finish()
    assert table_on(public, server)[:4] == [
        f"1 {ANNE} 183.33 3 83.3 (10) 100",
        f"2 {CATO} 170.00 3 100 (10) 70",
        f"3 {BERIT} 170.00 3 (8.3) 100 70",
        f"4 {VIGDIS} 120.00 3 50 70 (30)",
    ]
    club.click("button", "Open the event again")
    assert table_on(public, server)[0] == f"1 {BERIT} 170.00 2 100 70"
    table = next(number for number, names in tables.items() if VIGDIS in names)
    club.type_card(table, tables[table], made | {VIGDIS: 3}, reason="Misread")
    club.finish()
    # Vigdis and Cato differ only in their dropped nights.
    assert table_on(public, server) == [
        f"1 {BERIT} 170.00 3 (8.3) 100 70",
        f"2 {ANNE} 166.67 3 66.7 (10) 100",
        f"3 {VIGDIS} 161.67 3 91.7 70 (30)",
        f"4 {CATO} 161.67 3 91.7 (10) 70",
        f"5 {DAG} 81.67 3 41.7 40 (30)",
        f"6 {FRODE} 78.33 2 8.3 70",
        f"7 {ELI} 41.67 2 41.7 0",
    ]
    public.get_by_role("link", name=VIGDIS).click()
    expect(public.locator(".figures dd").first).to_have_text("63.89")
    expect(public.get_by_role("row", name=CATO).locator("td").first).to_have_text("1–1–1")

    # The three best play the final.
    page.goto(f"{server}/o/")
    club.click("link", "New event")
    page.locator("main [name=name]").fill("The final")
    club.click("button", "Create the event")
    club.event = Event.objects.get(name="The final")
    club.click("link", "Players")
    club.click("link", "Take qualifiers")
    page.get_by_label("How many").fill("3")
    page.get_by_label("Reserves").fill("1")
    page.get_by_label("The best from").select_option(label="Selbu")
    club.click("button", "Enter 3 players")
    club.sees("3 players entered. 1 is a reserve.")
    expect(page.locator("#reserves li strong")).to_have_text([CATO])
    for number, name in enumerate([BERIT, ANNE, VIGDIS], 1):
        public.goto(f"{server}/e/{club.event.slug}/player/{number}/")
        expect(public.locator("h1")).to_have_text(name)
        expect(public.locator("#heading")).to_contain_text(
            f"Qualified from Selbu 2026, rank {number}"
        )
    club.open()
    assert sorted(*club.draw("Draw sitting 1")) == [ANNE, BERIT, VIGDIS]
