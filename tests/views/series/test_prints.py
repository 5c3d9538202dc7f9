"""The season's table on paper and as a spreadsheet, and its diplomas."""

from io import BytesIO

from python_calamine import CalamineWorkbook

from tests.support.building import BY, change
from tests.support.reading_pdfs import pdf_text
from tests.support.replies import fetch, text
from tests.support.seasons import ANNE, BERIT, VIGDIS, day, held_night, import_night, number_of
from tournaments.events import finishing
from tournaments.series.events import next_night
from tournaments.series.privacy import anonymise_person
from tournaments.series.seasons import add_season

TABLE, DIPLOMAS = "/s/selbu/results.pdf", "/series/selbu/print/diplomas.pdf"


def printed(client, address):
    return pdf_text(fetch(client, address).content)


def test_the_print_follows_the_table_and_shows_each_reader_their_own(
    organiser, pages, visitor, series, data_folder
):
    night = held_night(organiser, series, 13, {BERIT: 7, ANNE: 3}, visibility="hidden")
    (own,) = printed(pages, TABLE)
    assert "Selbu 6.–13. januar 2026 Sesong 2026" in own
    assert f"1 {ANNE} 100,00 2 100 (0) 1 {BERIT} 100,00 2 (0) 100 3 {VIGDIS} 50,00 1 50" in own
    (public,) = printed(visitor, TABLE)
    assert f"1 {ANNE} 100,00 1 100 2 {VIGDIS} 50,00 1 50 3 {BERIT} 0,00 1 0" in public
    assert "1 kveld er ikke regnet med" in public

    change(night, visibility="live")
    assert printed(visitor, TABLE) == [own]
    finishing.resume(night, **BY)
    anonymise_person(series, number_of(series, VIGDIS), **BY)
    assert "2 Anonym 2 50,00 1 50 3 Berit Aas 0,00 1 0" in printed(visitor, TABLE)[0]


def test_a_long_season_prints_its_latest_nights_and_every_person(pages, series):
    for number in range(7, 22):
        import_night(series, number, {f"Player {n}": n for n in range(40)})
    first, second = printed(pages, TABLE)
    assert "Kvelder 8.1. 9.1." in first
    assert "1 Player 39 100,00 15 (100)" in first
    assert "alle 16 kveldene, og de siste 14 vises" in second
    assert sum(page.count("Player") for page in (first, second)) == 40


def test_the_spreadsheet_has_every_night_and_names_the_dropped(pages, series):
    import_night(series, 13, {BERIT: 7, "=1+1": 5, VIGDIS: 4, ANNE: 3})
    reply = pages.get("/s/selbu/season.csv")
    assert 'filename="selbu-sesong.csv"' in reply["Content-Disposition"]
    assert reply.content.decode("utf-8-sig").splitlines() == [
        "Plass;Navn;Klubb;Sum;Kvelder;2026-01-06;2026-01-13;Strøkne kvelder",
        f"1;{ANNE};;100;2;100;0;2026-01-13",
        f"1;{BERIT};;100;2;0;100;2026-01-06",
        "3;'=1+1;;66,6667;1;;66,6667;",
        f"4;{VIGDIS};;50;2;50;33,3333;2026-01-13",
    ]
    book = CalamineWorkbook.from_filelike(BytesIO(pages.get("/s/selbu/season.xlsx").content))
    assert book.get_sheet_by_index(0).to_python()[3] == [3, "=1+1", "", 66.6667, 1, "", 66.6667, ""]


def test_all_who_share_a_place_get_a_diploma_also_for_a_past_season(pages, series):
    import_night(series, 13, {BERIT: 7, ANNE: 3})
    anne, berit = printed(pages, f"{DIPLOMAS}?places=2")
    assert f"{ANNE} Delt 1. plass Sesong 2026" in anne
    assert (BERIT in berit, "Foreløpig" in berit) == (True, False)
    next_night(series, day(1).replace(year=9000), **BY)
    assert ["Foreløpig" in page for page in printed(pages, DIPLOMAS)] == [True] * 3

    add_season(series, day(20))
    assert "no results to give diplomas for" in pages.get(DIPLOMAS, follow=True).text
    past = text(pages, f"{DIPLOMAS}?browser&season={series.seasons.first().pk}")
    assert (f"{VIGDIS} 3. plass" in past, "Foreløpig" in past) == (True, False)
