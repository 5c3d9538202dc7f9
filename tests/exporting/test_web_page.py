from django.template.loader import render_to_string
from playwright.sync_api import expect

from tests.support.browsing import PHONE
from tests.support.building import ORGANISER, save
from tests.support.following import played
from tests.support.printouts import picture, played_event
from tournaments.events.finishing import finish
from tournaments.events.logos import set_logo
from tournaments.exporting.web_page import web_page
from tournaments.sheets.table_sheet import sheets_of


def test_the_file_shows_results_and_sheets_by_itself(pages, organiser, new_page, tmp_path):
    event = played_event(organiser)
    event.players.filter(number=2).update(label="<script>alert(1)</script>")
    set_logo(event, picture(), by=ORGANISER)
    response = pages.get("/o/selbu-open/print/export/results.html")
    (file := tmp_path / "results.html").write_bytes(response.content)
    page, asked = new_page(PHONE), []
    page.on("request", lambda request: asked.append(request.url))

    page.goto(file.as_uri())
    page.get_by_text("Table 1:").click()

    rows = page.get_by_role("row")
    expect(rows.nth(1)).to_have_text("1 Åse Bø Selbu BK 34 1 3 34", use_inner_text=True)
    expect(rows.nth(2)).to_contain_text("<script>alert(1)</script>")
    expect(rows.filter(has_text="Total")).to_have_text("Total 34 20 10", use_inner_text=True)
    expect(page.locator("details")).to_have_count(2)
    assert page.evaluate("document.querySelector('img').naturalWidth") == 80
    assert [url for url in asked if not url.startswith("data:")] == [file.as_uri()]
    for table in event.tables.all():
        assert table.key not in response.text
        assert table.code not in response.text


# Each cell's words, whether it has the dealer's dot, and how its parts are drawn.
ROUNDS = """[...document.querySelectorAll('.read-sheet tbody tr > *')].map(cell => [
  (cell.textContent + (cell.lastChild?.ariaLabel ?? '')).trim(),
  getComputedStyle(cell, '::after').content,
  [...cell.children].map(part => ['color', 'borderTopColor', 'fontWeight', 'maskImage'].map(
    name => getComputedStyle(part)[name])),
])"""


def test_the_files_rounds_are_those_of_the_sites_own_sheet(organiser, new_page):
    event = played_event(organiser)
    save(event.tables.get(number=2), 2, [2, 1, 1])
    exported, page = web_page(event).decode(), new_page(PHONE)
    sheets = [
        render_to_string("partials/sheet.html", {"game": game})
        for game in sheets_of(event.tables.all())
    ]

    page.set_content(exported)
    written = page.evaluate(ROUNDS)
    page.set_content(exported.partition("<main")[0] + "".join(sheets))

    assert written == page.evaluate(ROUNDS)
    assert [text for text, *_ in written[:5]] == ["1", "1 No trump", "1/1 11", "0/0 10", "1/0 0"]
    assert [text for text, *_ in written[22:25]] == ["2/…", "1/…", "1/…"]


def test_the_file_says_how_far_an_unfinished_event_has_come(organiser):
    event, _tables = played(organiser, language="en")
    assert b"After sitting 1 of 3" in web_page(event)

    finish(event, by=ORGANISER)
    event.refresh_from_db()
    assert b"After sitting" not in web_page(event)
