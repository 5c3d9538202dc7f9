"""A club brings its old spreadsheet, and fills a final from the season's table."""

from playwright.sync_api import expect

from tests.support.building import BY
from tests.support.seasons import ANNE, BERIT, CATO, VIGDIS, scores
from tournaments.events.details import create_event
from tournaments.players.entering import add_player
from tournaments.series.details import create_series

OLD = (
    f"Navn;6.jan;13.jan;3.feb;Sum\n{VIGDIS};90;80;;170\nVigdis Wold;;;70;70\n"
    f"{ANNE};50;40,5;30;120,5\n{BERIT};50;40;30;120\n{CATO};10;-;10;20"
)


def test_from_an_old_spreadsheet_to_a_final(server, new_page, organiser):
    series, final = create_series(organiser, "Selbu BK"), create_event(organiser, "Finale")
    page = new_page(user=organiser)
    page.goto(f"{server}/series/selbu-bk/")
    page.get_by_role("link", name="Import past nights").click()
    file = {"name": "old.csv", "mimeType": "text/csv", "buffer": OLD.encode()}
    page.get_by_label("Choose a file").set_input_files(file)
    page.get_by_label("The year of the first night").fill("2026")
    expect(page.locator("#planned-nights")).to_contain_text("Tuesday Feb. 3, 2026")
    page.get_by_role("textbox", name="Points").fill("40")
    expect(page.locator("#night-2026-01-13")).to_contain_text("3 players")
    page.get_by_label(f"Yes, it is {VIGDIS}").check()
    page.get_by_role("button", name="Import 3 nights").click()
    expect(page.get_by_text("3 nights imported. 4 people are new on the roster.")).to_be_visible()
    assert scores(series) == [(1, VIGDIS, 300), (2, ANNE, 125), (2, BERIT, 125), (4, CATO, 0)]

    page.goto(f"{server}/o/finale/players/")
    page.get_by_role("link", name="Take qualifiers").click()
    page.get_by_label("How many").fill("2")
    page.get_by_label("The best from").select_option(label="Selbu BK")
    page.locator("#tie").get_by_label(BERIT).check()
    expect(page.locator("#agree")).to_be_enabled()
    # Another tab gets in first, and the answer about the tie stays.
    add_player(final, VIGDIS, **BY)
    page.get_by_role("button", name="Enter 2 players").click()
    expect(page.get_by_role("alert")).to_contain_text("changed since the preview")
    page.get_by_role("button", name="Enter 1 player").click()
    page.get_by_role("button", name=f"Call in {ANNE}").click()
    expect(page.locator("#player-3")).to_contain_text("Qualified from Selbu BK 2026, rank 2")
    field = final.players.values_list("name", "qualified_rank")
    assert list(field) == [(VIGDIS, 1), (BERIT, 2), (ANNE, 2)]
