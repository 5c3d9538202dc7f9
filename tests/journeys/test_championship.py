"""A championship for 61 in Norwegian, with its mishaps."""

import re
from itertools import product

import xlsxwriter
from playwright.sync_api import expect

from tests.journeys.reckoning import MEASURES, Reckoning
from tests.support.browsing import PHONE
from tests.support.installed_api import send_and_confirm, send_sheet
from tests.support.reading_pdfs import pdf_text, qr_codes
from tests.support.rehearsing import Organiser
from tests.support.tapping import confirm_sheet, expect_saved, tap_round

FIRST = ("Åse", "Ola", "Kari", "Øyvind", "Siri", "Nils", "Tone", "Geir")
LAST = ("Haug", "Ødegård", "Lie", "Sæther", "Moen", "Vold", "Eide", "Rønning")
LISTED = list(product(FIRST, LAST))[:62]
NAMES = dict(enumerate([*map(" ".join, LISTED), "Vera Vik"], 1))
NO_SHOWS = {7, 40}


def untidy_spreadsheet(path):
    rows = [[f" {first}  ", last, "Selbu", "ja"] for first, last in LISTED]
    heading = [["Påmeldte til NM"], [], ["Fornavn", "Etternavn", "Klubb", "Betalt"]]
    with xlsxwriter.Workbook(path) as book:
        sheet = book.add_worksheet()
        for index, row in enumerate([*heading, *rows[:30], [], *rows[30:], rows[4], ["Totalt"]]):
            sheet.write_row(index, 0, row)
    return path


class ChampionshipOrganiser(Organiser):
    def __init__(self, site, new_page):
        super().__init__(site, new_page(locale="nb-NO"))

    def seat(self, sitting, button):
        """From the last confirmed sheet to the next cards. Returns the tables."""
        self.clicks = 0
        self.click("button", button)
        self.click("button", f"Publiser omgang {sitting}")
        expect(self.page.get_by_role("link", name="Skriv ut skjemaene")).to_be_visible()
        assert self.clicks + 1 <= 3, "The link to the cards is the last click."
        return self.api.get(f"events/nm/sittings/{sitting}/").json()["tables"]

    def incident(self, table, title, player):
        self.click("link", "Oversikt")
        self.click("link", re.compile(rf"^Bord {table['number']} "))
        self.click("link", "Hendelser")
        form = self.page.get_by_role("form", name=title)
        form.get_by_role("combobox").select_option(label=f"{NAMES[player]}, bord {table['number']}")
        return form

    def type_rounds(self, table, rounds):
        box = self.page.get_by_label(f"Runde 1, {NAMES[table['players'][0]]}, melding")
        box.wait_for()
        self.page.wait_for_load_state()
        box.click()
        pairs = (pair for entry in rounds for pair in zip(*entry, strict=True))
        self.page.keyboard.type("".join(f"{bid}{taken}" for bid, taken in pairs))

    def standings(self):
        rows = self.api.get("events/nm/standings/").json()["rows"]
        return {row["number"]: row for row in rows if row["number"] not in NO_SHOWS}


def figures(rows):
    return {player: tuple(row[name] for name in MEASURES) for player, row in rows.items()}


def register(organiser, entry_list):
    page, click = organiser.page, organiser.click
    click("link", "Ny turnering")
    page.get_by_label("Navn på turneringen").fill("NM")
    click("radio", "Mesterskap")
    page.get_by_text("Husregler").click()
    page.get_by_label("Kort i hver runde").select_option("own")
    page.locator("[name$=cards]").fill("1, 2, 3")
    click("button", "Opprett turneringen")
    page.get_by_label("Velg en fil").set_input_files(entry_list)
    organiser.sees("Rader som hoppes over (2)")
    click("button", "Meld på 62 spillere")

    click("link", "Kryss av for oppmøte")
    organiser.sees("0 av 62 har møtt")
    page.wait_for_load_state()
    present = page.locator(".check-in li:not(#player-7, #player-40) [name=checked_in]")
    present.evaluate_all("buttons => buttons.forEach(button => button.click())")
    organiser.sees("60 av 62 har møtt")
    click("link", "Meld på i døra")
    page.get_by_label("Navn").fill("Vera Vik")
    click("button", "Meld på og kryss av")
    click("link", "Videre til bordtrekningen")
    organiser.sees("Ikke møtt: Åse Eide og Siri Rønning")
    click("button", "de 61 som har møtt")
    # The draw decides how many stay unbeaten, so it must be the same in every run.
    page.get_by_label("Trekningstall").fill("2010")


def play_first_sitting(organiser, phone, tables, stage):
    """Seat 1 wins everywhere. Returns the last table's true rounds, since it sends a wrong one."""
    page, api, click = organiser.page, organiser.api, organiser.click
    offline, on_paper, revoked, left, *others, mistaken = tables

    def game(table, **mishaps):
        return stage.game(table, table["players"][0], **mishaps)

    cards = organiser.pdf("Skriv ut skjemaene")
    for table, text in zip(tables, pdf_text(cards), strict=True):
        assert re.search(".*".join(NAMES[player] for player in table["players"]), text), text
    phone.goto(qr_codes(cards)[0])
    first, *rest = game(offline)
    tap_round(phone, *first)
    expect_saved(phone)
    phone.context.set_offline(True)
    for entry in rest:
        tap_round(phone, *entry)
    expect(phone.locator("#status")).to_contain_text("2 runder venter")

    form = organiser.incident(revoked, "Fargesvikt", fined := revoked["players"][1])
    form.get_by_label("Poeng").fill("-10")
    form.get_by_label("Begrunnelse").fill("Fargesvikt i runde 1")
    click("button", "Juster poengene")
    organiser.sees("Fargesvikt i runde 1")
    send_and_confirm(api, revoked, game(revoked, fined=fined))

    first, *rest = game(left, leaver=(leaver := left["players"][2]))
    send_sheet(api, left, [first])
    organiser.incident(left, "går midt i spillet", leaver).get_by_role("checkbox").check()
    click("button", "Sett inn en innbytter")
    organiser.sees(f"{NAMES[leaver]} gikk etter runde 1")
    send_and_confirm(api, left, rest, first=2)

    for table in others:
        send_and_confirm(api, table, game(table))
    (bids, _), *rest = true_rounds = game(mistaken)
    send_and_confirm(api, mistaken, [(bids, [1, 0, 0, 0]), *rest])
    phone.context.set_offline(False)
    confirm_sheet(phone)

    click("link", "Sekretariat")
    page.get_by_label("Bordnummer").fill("2")
    page.keyboard.press("Enter")
    organiser.type_rounds(on_paper, game(on_paper))
    click("button", "Lagre skjemaet")
    organiser.sees("Bord 2 er lagret: 30, ")
    return true_rounds


def play_sitting(organiser, tables, stage, unbeaten):
    """One unbeaten player wins at each table that has any. Returns those still unbeaten."""
    winners = {min(table["players"], key=lambda p: p not in unbeaten): table for table in tables}
    for winner, table in winners.items():
        send_and_confirm(organiser.api, table, stage.game(table, winner))
    return unbeaten & set(winners)


def test_a_championship_with_its_mishaps_ends_in_the_right_result(
    installation, spare, new_page, tmp_path
):
    organiser, qualifying = ChampionshipOrganiser(installation.start(), new_page), Reckoning()
    page, click = organiser.page, organiser.click
    register(organiser, untidy_spreadsheet(tmp_path / "påmeldte.xlsx"))
    opening = organiser.seat(1, "Trekk med dette tallet")
    field = {player for table in opening for player in table["players"]}
    assert field == set(NAMES) - NO_SHOWS
    true_rounds = play_first_sitting(
        organiser, new_page(PHONE, locale="nb-NO"), opening, qualifying
    )
    tables = organiser.seat(2, "Trekk omgang 2")
    assert [len(table["players"]) for table in tables] == [4] * 15
    unbeaten = play_sitting(organiser, tables, qualifying, {t["players"][0] for t in opening})

    assert figures(organiser.standings()) != {player: qualifying.of(player) for player in field}
    click("link", re.compile("^Omgang 1"))
    page.wait_for_url(re.compile("sitting=1"))
    click("link", re.compile("^Bord 15 "))
    click("link", "Rett eller legg til runder")
    organiser.type_rounds(opening[-1], true_rounds[:1])
    page.get_by_role("textbox", name="Begrunnelse").fill("Stikket var ført på feil spiller")
    click("button", "Lagre skjemaet")
    organiser.sees("Bord 15 er lagret: 30, ")
    assert figures(organiser.standings()) == {player: qualifying.of(player) for player in field}

    click("link", "Oversikt")
    click("link", "Flytt til en annen maskin")
    with page.expect_download() as download:
        click("link", "Last ned arkivet")
    download.value.save_as(archive := tmp_path / "nm.json")
    installation.kill()
    organiser = ChampionshipOrganiser(spare.start(), new_page)
    page, click = organiser.page, organiser.click
    click("link", "Last inn en turnering")
    page.get_by_label("Arkivfil").set_input_files(archive)
    click("button", "Last inn turneringen")
    for sitting in (3, 4):
        tables = organiser.seat(sitting, re.compile(f"Trekk omgang {sitting}$"))
        unbeaten = play_sitting(organiser, tables, qualifying, unbeaten)

    assert len(unbeaten) > 4
    organiser.sees("Det er 4 plasser igjen")
    for player in unbeaten:
        expect(page.get_by_role("checkbox", name=NAMES[player])).to_be_visible()
    (table,) = organiser.seat(5, "loddtrekning")
    finalists, final = set(table["players"]), Reckoning()
    assert len(finalists & unbeaten) == 4
    send_and_confirm(organiser.api, table, final.game(table, champion := table["players"][-1]))
    organiser.sees("Neste: se over")
    click("button", "Avslutt turneringen")
    organiser.sees(f"Vinner: {NAMES[champion]}")

    reckoned = {p: (final if p in finalists else qualifying).of(p) for p in field}
    merit = {p: (p in finalists, reckoned[p]) for p in field}
    ranks = {p: 1 + sum(other > merit[p] for other in merit.values()) for p in field}
    rows = organiser.standings()
    assert figures(rows) == reckoned
    assert {player: row["rank"] for player, row in rows.items()} == ranks
    order = sorted(field, key=lambda player: (ranks[player], player))
    results = " ".join(pdf_text(organiser.pdf("Skriv ut resultat")))
    lines = re.findall(rf"\b(\d+)\D? ({'|'.join(NAMES.values())})", results)
    assert lines[:61] == [(str(ranks[player]), NAMES[player]) for player in order], results
    diplomas = pdf_text(organiser.pdf("Skriv ut diplomer"))
    for player, text in zip([p for p in order if ranks[p] <= 3], diplomas, strict=True):
        assert NAMES[player] in text
        assert f"{ranks[player]}. plass" in text
