from playwright.sync_api import expect

from tests.support.browsing import PHONE
from tests.support.building import ORGANISER
from tests.support.printouts import picture, played_event
from tournaments.events import letterhead


def test_the_file_shows_results_and_sheets_by_itself(pages, organiser, new_page, tmp_path):
    event = played_event(organiser)
    event.players.filter(number=2).update(label="<script>alert(1)</script>")
    letterhead.set_logo(event, picture(), by=ORGANISER)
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
