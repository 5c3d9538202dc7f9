"""Two days for 61 players, with three finals, two classes, a club prize and a protest."""

import re
from itertools import product

from playwright.sync_api import expect

from tests.journeys.reckoning import MEASURES, Reckoning
from tests.support.browsing import PHONE
from tests.support.installed_api import send_and_confirm
from tests.support.reading_pdfs import pdf_text
from tests.support.rehearsing import Organiser

FIRST = ("Åse", "Ola", "Kari", "Øyvind", "Siri", "Nils", "Tone", "Geir")
LAST = ("Haug", "Ødegård", "Lie", "Sæther", "Moen", "Vold", "Eide", "Rønning")
NAMES = dict(zip(range(1, 62), map(" ".join, product(FIRST, LAST)), strict=False))
# Røros has too few to be ranked, and one player has no club.
CLUBS = {n: ("Selbu", "Tydal", "Flora", "Hamar", "Voss")[n % 5] for n in range(1, 59)}
CLUBS |= {59: "Røros", 60: "Røros"}
CLASSES = {"Veteran": {n for n in NAMES if n % 3 == 0}, "Women": {n for n in NAMES if n % 2 == 0}}


def entry_list(path):
    """Half of Selbu's players spell their club another way."""
    lines = ["Name;Club;Class"]
    for number, name in NAMES.items():
        club = "Selbu BK" if number % 10 == 5 else CLUBS.get(number, "")
        classes = ", ".join(title for title, members in CLASSES.items() if number in members)
        lines.append(f"{name};{club};{classes}")
    path.write_text("\n".join(lines), encoding="utf-8")
    return path


def ranked(merit):
    """The highest first. Equals share a rank."""
    ranks = {one: 1 + sum(other > merit[one] for other in merit.values()) for one in merit}
    return {one: ranks[one] for one in sorted(ranks, key=lambda one: (ranks[one], one))}


def narrowed(ranks, players):
    return ranked({player: -ranks[player] for player in players})


def club_table(ranks):
    """Rank, club, score and those who count."""
    best = {club: [p for p in ranks if CLUBS.get(p) == club][:3] for club in CLUBS.values()}
    counted = {club: [ranks[p] for p in own] for club, own in best.items() if len(own) == 3}
    order = ranked({club: [-sum(own), *(-rank for rank in own)] for club, own in counted.items()})
    rows = [(rank, club, sum(counted[club]), best[club]) for club, rank in order.items()]
    return [*rows, (None, "Røros", None, best["Røros"])]


def prize_winners(ranks, groups):
    """Title, place and name in the order of the list, with one prize each."""
    fields = {"Overall": NAMES, "B final": groups["B"], "C final": groups["C"], **CLASSES}
    left, winners = set(NAMES), []
    for title, field in fields.items():
        for player, place in narrowed(ranks, left.intersection(field)).items():
            if place <= (3 if title == "Overall" else 1):
                winners.append((title, place, NAMES[player]))
                left.remove(player)
    return winners + [("Club table", 1, club) for rank, club, *_ in club_table(ranks) if rank == 1]


def set_up(organiser, entries):
    page, click = organiser.page, organiser.click
    click("link", "New event")
    page.locator("[name$=name]").fill("NM")
    page.get_by_role("combobox", name="Language").select_option("en")
    click("radio", "A championship")
    page.get_by_text("House rules and more").click()
    page.get_by_label("Cards in each round").select_option("own")
    page.locator("[name$=cards]").fill("1, 2, 3")
    click("button", "Create the event")
    page.get_by_label("Choose a file").set_input_files(entries)
    click("button", "Enter 61 players")

    click("link", "Settings")
    click("link", "Change sittings and seating")
    page.get_by_role("spinbutton", name="Sittings").fill("2")
    click("button", "Save")
    page.get_by_role("link", name="Change sittings and seating").nth(1).click()
    click("radio", "Groups of our own sizes")
    page.get_by_label("Players in B, C and so on").fill("16")
    click("button", "Save")

    click("link", "Make a programme")
    page.get_by_label("Date").fill("2099-06-06")
    page.get_by_label("Last day").fill("2099-06-07")
    click("button", "Suggest a programme")
    click("button", "Save the programme")

    click("link", "Settings")
    click("link", "Choose who gets a prize")
    click("button", "Start from the usual list")
    page.get_by_label("One prize each").check()
    click("button", "Save")
    organiser.sees("“Selbu BK” and “Selbu” count as two clubs")
    click("link", "Look over the clubs")
    click("button", "Merge as “Selbu”")
    click("link", "Control")


def seat(organiser, sitting):
    organiser.click("button", re.compile(f"Draw sitting {sitting}$"))
    organiser.click("button", f"Publish sitting {sitting}")
    organiser.sees(f"score cards for sitting {sitting}")
    return organiser.api.get(f"events/nm/sittings/{sitting}/").json()["tables"]


def qualify(organiser, stage):
    """Five win both their games, so a protest against one of them decides the A final."""
    opening = seat(organiser, 1)
    for table in opening:
        send_and_confirm(organiser.api, table, stage.game(table, table["players"][0]))
    won, unbeaten = {table["players"][0] for table in opening}, []
    for table in seat(organiser, 2):
        again = len(unbeaten) < 5
        winner = min(table["players"], key=lambda player: (player in won) != again)
        unbeaten += [winner] * (winner in won)
        rounds = stage.game(table, winner, fined=next(iter(unbeaten), None))
        send_and_confirm(organiser.api, table, rounds)
    assert len(unbeaten) == 5
    return unbeaten


def uphold_protest(organiser, player):
    page, click = organiser.page, organiser.click
    organiser.sees("A tie at the cut")
    click("link", "Incidents")
    click("link", "A protest, or something to decide later")
    page.get_by_label("Table or player").select_option(label=NAMES[player])
    page.locator("#opening textarea").fill("Did not follow suit in the last round")
    click("button", "Open the case")
    click("link", "Control")
    organiser.sees("See to this before the cut: 1 protest is still open.")

    click("link", "See the protests")
    click("link", "Adjust points")
    form = page.get_by_role("form", name="revoke")
    form.get_by_label("Points").fill("-10")
    form.get_by_label("Reason").fill("Revoke")
    click("button", "Adjust the points")
    click("link", "Control")
    click("link", "See the protests")
    page.get_by_label("Decision").fill("Upheld: 10 points are taken away")
    click("button", "Close the case")
    click("link", "Control")
    organiser.sees("Next: draw the tables")
    expect(page.locator("main")).not_to_contain_text("still open")


def listed(page, address):
    """Each start number on a public list, with its rank there."""
    page.goto(address)
    cells = "rows => rows.map(row => [+row.id.slice(1), +row.cells[0].textContent])"
    return [tuple(row) for row in page.locator(".ranking tbody tr[id]").evaluate_all(cells)]


def hold_ceremony(organiser, screen, winners):
    """From the end of the list, and each place only when it is revealed."""
    organiser.click("link", "The ceremony")
    for index, title in enumerate(dict.fromkeys(title for title, *_ in reversed(winners))):
        organiser.click("button", f"Next prize: {title}" if index else "Begin the ceremony")
        own = [(place, name) for prize, place, name in winners if prize == title]
        for place in sorted(dict(own), reverse=True):
            organiser.click("button", f"Reveal place {place}")
            expect(screen.locator(".winner b")).to_have_text([n for p, n in own if p >= place])
        expect(screen.locator(".ceremony h2")).to_have_text(title)


def test_two_days_end_in_the_right_ranks_classes_clubs_and_prizes(installation, new_page, tmp_path):
    organiser, home = Organiser(installation.start(), new_page()), f"{installation.url}/e/nm/"
    api, phone, qualifying, finals = organiser.api, new_page(PHONE), Reckoning(), Reckoning()
    set_up(organiser, entry_list(tmp_path / "entries.csv"))
    phone.goto(f"{home}programme/")
    days = re.compile("Saturday.*Sitting 1.*Sunday.*Final", re.DOTALL)
    expect(phone.locator("main")).to_contain_text(days)

    fined, *finalists = qualify(organiser, qualifying)
    uphold_protest(organiser, fined)
    before = ranked({player: qualifying.of(player) for player in NAMES})
    tables = seat(organiser, 3)
    group_of = {player: table["group"] for table in tables for player in table["players"]}
    groups = {letter: {p for p in NAMES if group_of[p] == letter} for letter in "ABC"}
    assert (groups["A"], len(groups["B"]), len(groups["C"])) == (set(finalists), 16, 41)
    # Only a lot at the border may part those who are level.
    assert max(before[p] for p in groups["B"]) <= min(before[p] for p in groups["C"])
    for table in tables:
        send_and_confirm(api, table, finals.game(table, table["players"][-1]))
    organiser.click("button", "Finish the event")

    ranks = ranked({p: (-ord(group_of[p]), finals.of(p), -before[p]) for p in NAMES})
    rows = api.get("events/nm/standings/").json()["rows"]
    assert [
        (row["number"], row["rank"], row["group"], *map(row.get, MEASURES)) for row in rows
    ] == [(player, rank, group_of[player], *finals.of(player)) for player, rank in ranks.items()]
    assert listed(phone, home) == list(ranks.items())
    expect(phone.locator(".champions .place-1 a")).to_have_text(NAMES[next(iter(ranks))])
    for title, members in CLASSES.items():
        assert listed(phone, f"{home}?class={title}") == list(narrowed(ranks, members).items())
    clubs = api.get("events/nm/clubs/").json()["rows"]
    assert [(c["rank"], c["club"], c["score"], c["players"]) for c in clubs] == club_table(ranks)

    winners = prize_winners(ranks, groups)
    prizes = api.get("events/nm/prizes/winners/").json()["prizes"]
    assert [(p["title"], w["place"], w["name"]) for p in prizes for w in p["winners"]] == winners
    assert any(prize["passed_over"] for prize in prizes)
    diplomas = pdf_text(organiser.pdf("Print diplomas"))
    assert len(diplomas) == len(winners)
    for title, place, name in winners:
        assert any(re.search(rf"{name}.*\b{place}\w\w place.*{title}", one) for one in diplomas)

    screen = new_page()
    screen.goto(f"{home}hall/")
    hold_ceremony(organiser, screen, winners)
    phone.goto(f"{home}prizes/")
    expect(phone.locator(".won p > b")).to_have_text([name for *_, name in winners])

    (archive := tmp_path / "nm.json").write_bytes(api.get("events/nm/archive/").content)
    verified = installation.run("verify", archive)
    assert verified.returncode == 0, verified.stdout + verified.stderr
