"""Who gets which document, and what printing one records."""

import pytest

from tests.support.building import ORGANISER, SHORT, change, draw, new_event, play
from tests.support.printouts import SITE, named_event, played_event
from tests.support.reading_pdfs import pdf_text, qr_codes
from tests.support.replies import fetch, refusal
from tests.support.storage import queries
from tournaments.core.access import ANYONE
from tournaments.core.cache import Version
from tournaments.draws import reseating
from tournaments.printing import pdf_available
from tournaments.printing.printed_cards import note_printed
from tournaments.printing.renderer import Renderer, RendererStopped
from tournaments.sheets import confirming

PRINT = "/o/selbu-open/print/"
API = "/api/v1/events/selbu-open/"
PRIVATE = [
    *("", "1/score-cards.pdf", "1/sheets.pdf", "1/seating-by-name.pdf", "1/seating-by-table.pdf"),
    *("1/slips.pdf", "blank-card.pdf", "standings.pdf", "table-signs.pdf", "diplomas.pdf"),
    *("export/players.csv", "export/seating.csv", "export/rounds.xlsx", "export/results.csv"),
    *("export/results.html", "rules.pdf"),
]


@pytest.mark.parametrize("accept", ["application/pdf", "text/html"])
def test_the_api_sends_pdfs_and_json_errors_whatever_is_accepted(api, visitor, organiser, accept):
    event = played_event(organiser)
    change(event, name='Æ "cup"\r\nX: 1')
    cards = api.get(f"{API}sittings/1/score-cards.pdf", HTTP_ACCEPT=accept)
    assert cards["Content-Type"] == "application/pdf"
    assert cards["Content-Disposition"] == 'inline; filename="selbu-open-score-cards-1.pdf"'
    assert len(pdf_text(cards.content)) == 2
    missing = api.get(f"{API}sittings/2/score-cards.pdf", HTTP_ACCEPT=accept)
    assert refusal(missing) == (404, "not_found")
    anonymous = visitor.get(f"{API}sittings/1/score-cards.pdf", HTTP_ACCEPT=accept)
    assert refusal(anonymous) == (401, "not_authenticated")


def test_another_organiser_gets_nothing_private(api, pages, stranger):
    played_event(stranger)
    assert api.get(f"{API}sittings/1/score-cards.pdf").status_code == 404
    assert {pages.get(PRINT + name).status_code for name in PRIVATE} == {404}
    assert pages.post(f"{PRINT}logo/remove/").status_code == 404


def test_hidden_standings_reach_the_organiser_only(api, visitor, organiser):
    change(played_event(organiser), visibility="hidden", language="nb")
    for kind in ("pdf", "csv", "xlsx"):
        assert api.get(f"{API}results.{kind}").status_code == 200
        assert refusal(visitor.get(f"{API}results.{kind}")) == (403, "standings_hidden")
    for query in ("", "?browser=1", "?since=0"):
        page = visitor.get(f"/e/selbu-open/results.pdf{query}")
        assert page.status_code == 403
        assert "The organiser has hidden the standings." in page.text


def test_unconfirmed_sheets_stay_out_of_public_files(api, visitor, organiser):
    event = played_event(organiser)
    confirming.confirm(event.tables.get(number=1), by=ANYONE)
    assert "Provisional 10" in pdf_text(visitor.get(f"{API}results.pdf").content)[0]
    change(event, visibility="confirmed")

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
    seen = Version.of(event)
    reseating.move(table.sitting, event.players.get(number=1), 2, by=ORGANISER)
    note_printed(event, event.tables.all(), SITE, seen=seen, by=ORGANISER)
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


@pytest.mark.usefixtures("no_pdf_maker")
def test_without_pango_or_a_headless_browser_the_print_page_is_left(api, pages, organiser):
    played_event(organiser)
    assert refusal(api.get(f"{API}sittings/1/score-cards.pdf")) == (503, "pdf_unavailable")
    assert refusal(api.get(f"{API}results.pdf")) == (503, "pdf_unavailable")
    assert "brew install pango" in pages.get(PRINT).text
    cards = pages.get(f"{PRINT}1/score-cards.pdf").text
    assert cards.count('class="paper"') == 2
    assert "brew install pango" in cards


def test_a_pdf_that_fails_opens_as_the_print_page(pages, organiser, monkeypatch):
    def fail(*job):
        raise RendererStopped

    played_event(organiser)
    assert pdf_available()
    monkeypatch.setattr(Renderer, "render", fail)
    assert fetch(pages, f"{PRINT}1/score-cards.pdf").text.count('class="paper"') == 2


def test_queries_do_not_grow_with_the_players(pages, organiser):
    def counts(size):
        event = new_event(organiser, size, rules=SHORT)
        play(draw(event)[0], 1)
        prints = f"/o/{event.slug}/print/"
        return {name: queries(pages.get, f"{prints}{name}?browser=1&tables=2") for name in PRIVATE}

    assert counts(20) == counts(200)
