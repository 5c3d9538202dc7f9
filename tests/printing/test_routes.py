"""Who gets which document, and what printing one records."""

from io import BytesIO

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from PIL import Image

from tests.printing.printouts import SITE, changed, fetch, named_event, picture, played_event
from tests.support.building import ORGANISER, SHORT, draw, new_event
from tests.support.reading_pdfs import pdf_text, qr_codes
from tournaments import limits
from tournaments.access import ANYONE
from tournaments.models import Logo
from tournaments.printing import pdf_available
from tournaments.services import printing, reseating, sheets

PRINT = "/o/selbu-open/print/"
API = "/api/v1/events/selbu-open/"
PRIVATE = [
    *("", "1/score-cards.pdf", "1/sheets.pdf", "1/seating-by-name.pdf", "1/seating-by-table.pdf"),
    *("1/slips.pdf", "blank-card.pdf", "standings.pdf", "table-signs.pdf", "diplomas.pdf"),
    *("export/players.csv", "export/seating.csv", "export/rounds.xlsx", "export/results.csv"),
    *("export/results.html", "rules.pdf"),
]


def code(response):
    return response.status_code, response.json()["errors"][0]["code"]


@pytest.mark.parametrize("accept", ["application/pdf", "text/html"])
def test_the_api_sends_pdfs_and_json_errors_whatever_is_accepted(api, visitor, organiser, accept):
    event = played_event(organiser)
    changed(event, name='Æ "cup"\r\nX: 1')
    cards = api.get(f"{API}sittings/1/score-cards.pdf", HTTP_ACCEPT=accept)
    assert cards["Content-Type"] == "application/pdf"
    assert cards["Content-Disposition"] == 'inline; filename="selbu-open-score-cards-1.pdf"'
    assert len(pdf_text(cards.content)) == 2
    missing = api.get(f"{API}sittings/2/score-cards.pdf", HTTP_ACCEPT=accept)
    assert code(missing) == (404, "not_found")
    anonymous = visitor.get(f"{API}sittings/1/score-cards.pdf", HTTP_ACCEPT=accept)
    assert code(anonymous) == (401, "not_authenticated")


def test_another_organiser_gets_nothing_private(api, pages, stranger):
    played_event(stranger)
    assert api.get(f"{API}sittings/1/score-cards.pdf").status_code == 404
    assert {pages.get(PRINT + name).status_code for name in PRIVATE} == {404}
    assert pages.post(f"{PRINT}logo/remove/").status_code == 404


def test_hidden_standings_reach_the_organiser_only(api, visitor, organiser):
    changed(played_event(organiser), visibility="hidden", language="nb")
    for kind in ("pdf", "csv", "xlsx"):
        assert api.get(f"{API}results.{kind}").status_code == 200
        assert code(visitor.get(f"{API}results.{kind}")) == (403, "standings_hidden")
    for query in ("", "?browser=1", "?since=0"):
        page = visitor.get(f"/e/selbu-open/results.pdf{query}")
        assert page.status_code == 403
        assert "The organiser has hidden the standings." in page.text


def test_unconfirmed_sheets_stay_out_of_public_files(api, visitor, organiser):
    event = played_event(organiser)
    sheets.confirm(event.tables.get(number=1), by=ANYONE)
    assert "Provisional 10" in pdf_text(visitor.get(f"{API}results.pdf").content)[0]
    changed(event, visibility="confirmed")

    assert "Provisional 10" in pdf_text(api.get(f"{API}results.pdf").content)[0]
    for response in (
        fetch(visitor, "/e/selbu-open/results.pdf?since=0"),
        visitor.get(f"{API}results.pdf"),
    ):
        [text] = pdf_text(response.content)
        assert "Åse Bø Selbu BK 34" in text
        assert "Ærle Dahl Selbu BK 0 0 0 0" in text
    assert "Ærle Dahl;Selbu BK;;0;0;0;0;0" in visitor.get(f"{API}results.csv").text


def test_a_stage_prints_ahead_and_only_changed_cards_print_again(pages, organiser, settings):
    settings.SITE_URL = SITE
    event = new_event(organiser, 9, rules=SHORT, table_size=3, language="en")
    draw(event, tables=[[1, 2, 3], [4, 5, 6], [7, 8, 9]])
    later = draw(event, tables=[[1, 4, 7], [2, 5, 8], [3, 6, 9]], force=True)
    assert len(pdf_text(fetch(pages, f"{PRINT}1/score-cards.pdf?ahead=1").content)) == 6
    event.refresh_from_db()
    assert event.printed_address == SITE

    one, other = event.players.filter(number__in=[1, 9])
    reseating.swap(later[0].sitting, one, other, by=ORGANISER)
    assert "Sitting 2: table 1, 3" in pages.get(PRINT).text
    address = pages.get(f"{PRINT}1/score-cards.pdf?ahead=1&reprint=1").url
    keys = [f"{SITE}/t/{table.key}/" for table in later[::2]]
    assert qr_codes(fetch(pages, address).content) == keys
    assert "must be printed again" not in pages.get(PRINT).text
    assert qr_codes(fetch(pages, address).content) == keys

    settings.SITE_URL = "http://moved.test"
    assert f"The printed cards point to {SITE}" in pages.get(PRINT).text


def test_a_card_that_changes_while_it_is_printed_keeps_its_mark(organiser):
    event = named_event(organiser)
    [table, _other] = draw(event, tables=[[1, 2, 3], [4, 5, 6]])
    seen = event.layout
    reseating.move(table.sitting, event.players.get(number=1), 2, by=ORGANISER)
    printing.note_printed(event, event.tables.all(), SITE, layout=seen, by=ORGANISER)
    assert event.tables.filter(reprint=True).count() == 2


def test_cards_that_no_phone_can_open_come_after_a_warning(pages, organiser, settings):
    settings.SITE_URL = "http://localhost:8000"
    event = played_event(organiser)
    assert "Phones cannot open QR codes" in pages.get(f"{PRINT}1/score-cards.pdf?table=2").text
    event.refresh_from_db()
    assert event.printed_address == ""
    [text] = pdf_text(fetch(pages, f"{PRINT}1/score-cards.pdf?table=2&anyway=1").content)
    assert "Table 2" in text


@pytest.mark.parametrize(
    ("address", "reason"),
    [
        ("1/score-cards.pdf?table=x", "Table: Enter a whole number."),
        (f"1/score-cards.pdf?table={10**30}", "This sitting has no such table."),
        ("1/score-cards.pdf?reprint=1", "No cards have changed"),
        ("blank-card.pdf?players=7", "2 to 5 players at a table, not 7"),
        ("table-signs.pdf?tables=99999", "less than or equal to 2500"),
        ("diplomas.pdf", "no results to give diplomas for yet"),
    ],
)
def test_a_print_that_cannot_be_made_says_why(pages, organiser, address, reason):
    draw(named_event(organiser))
    assert reason in pages.get(PRINT + address, HTTP_REFERER=PRINT, follow=True).text


@pytest.fixture
def _no_pango(tmp_path, monkeypatch):
    """WeasyPrint fails as it does where Pango is missing: with advice and an OSError."""
    (tmp_path / "weasyprint.py").write_text("print('Install Pango')\nraise OSError('libpango')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    pdf_available.cache_clear()
    yield
    pdf_available.cache_clear()


@pytest.mark.usefixtures("_no_pango")
def test_without_pango_the_browser_prints(api, pages, organiser):
    played_event(organiser)
    assert code(api.get(f"{API}sittings/1/score-cards.pdf")) == (503, "pdf_unavailable")
    assert code(api.get(f"{API}results.pdf")) == (503, "pdf_unavailable")
    assert "brew install pango" in pages.get(PRINT).text
    cards = pages.get(f"{PRINT}1/score-cards.pdf").text
    assert cards.count('class="paper"') == 2
    assert "brew install pango" in cards


def upload(pages, content):
    file = BytesIO(content)
    file.name = "logo.png"
    return pages.post(PRINT, {"logo": file}, follow=True)


def test_a_logo_is_kept_as_a_small_png_until_it_is_removed(pages, visitor, organiser):
    new_event(organiser)
    padded = picture((2400, 1200), "JPEG") + b"\0" * limits.MB
    assert "The logo is saved." in upload(pages, padded).text
    logo = Image.open(BytesIO(visitor.get("/e/selbu-open/logo.png").content))
    assert (logo.format, logo.size) == ("PNG", (600, 300))
    pages.post(f"{PRINT}logo/remove/")
    assert visitor.get("/e/selbu-open/logo.png").status_code == 404


def test_what_is_no_usable_logo_is_refused(pages, organiser):
    new_event(organiser)
    Image.new("1", (6000, 6000)).save(huge := BytesIO(), "PNG")
    for content, reason in [
        (b"<svg xmlns='http://www.w3.org/2000/svg'/>", "not a picture"),
        (picture()[:60], "not a picture"),
        (picture().ljust(limits.LOGO_BYTES + 1), "A logo can be at most 2 MB"),
        (huge.getvalue(), "at most 25 megapixels"),
    ]:
        assert reason in upload(pages, content).text
    assert not Logo.objects.exists()


def test_queries_do_not_grow_with_the_players(pages, organiser):
    def queries(count):
        event = new_event(organiser, count, rules=SHORT)
        draw(event)
        counts = {}
        for name in PRIVATE:
            with CaptureQueriesContext(connection) as made:
                pages.get(f"/o/{event.slug}/print/{name}?browser=1&tables=2")
            counts[name] = len(made)
        return counts

    assert queries(20) == queries(200)
