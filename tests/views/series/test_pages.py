"""A series' own pages, and its permanent address."""

import re
from datetime import UTC, datetime, time

from django.test import Client
from django.utils import timezone

from tests.support.building import BY, PASSWORD, draw
from tests.support.replies import ENGLISH, words
from tests.support.seasons import (
    ANNE,
    BERIT,
    CATO,
    VIGDIS,
    day,
    held_night,
    import_night,
    new_night,
    roster,
    scores,
)
from tournaments.events import finishing
from tournaments.events.format import change_stage
from tournaments.models import Event, Series
from tournaments.players import editing
from tournaments.series import shared_code
from tournaments.series.events import next_night
from tournaments.series.seasons import add_season


def test_one_quiet_link_leads_to_a_series_that_takes_earlier_events(organiser, pages):
    earlier = held_night(organiser, None, 6, {ANNE: 7, BERIT: 3})
    for path in (
        "/new/",
        f"/o/{earlier.slug}/",
        f"/o/{earlier.slug}/settings/",
        f"/o/{earlier.slug}/hall/",
        f"/e/{earlier.slug}/",
    ):
        assert not re.search("(?i)series|season|group|qualifiers", words(pages.get(path).text))
    assert pages.get("/o/").text.count("/series/") == 1

    sent = {"name": "Røros BK", "measure": "points", "minimum": 0}
    assert pages.post("/series/", sent).url == "/series/roros-bk/"
    pages.post("/series/roros-bk/events/", {"event": earlier.pk})
    assert scores(Series.objects.get()) == [(1, ANNE, 7), (2, BERIT, 3)]
    assert "Jan. 6, 2026 Night 6 Take out" in words(pages.get("/series/roros-bk/").text)

    clicks = [pages.post("/series/roros-bk/", {"date": "2026-01-13"}).url for _twice in range(2)]
    assert clicks == ["/o/roros-bk-13-januar-2026/check-in/"] * 2
    pages.post(f"/series/roros-bk/events/{earlier.pk}/remove/")
    assert (scores(Series.objects.get()), Event.objects.count()) == ([], 2)


def test_going_back_makes_no_second_series_and_an_early_night_gets_the_roster(organiser, pages):
    sent = {"name": "Røros BK", "measure": "points", "minimum": 0}
    pages.post("/series/", sent)
    assert 'href="/series/roros-bk/"' in pages.post("/series/", sent).text
    tonight = next_night(Series.objects.get(), day(13), **BY)
    assert "Add the players" in words(pages.get("/series/roros-bk/").text)

    pasted = {"text": f"Navn;6.1.2026\n{ANNE};7\n{BERIT};3"}
    agreed = pages.post("/series/roros-bk/import/", pasted).context["plan"].digest
    pages.post("/series/roros-bk/import/", pasted | {"agree": agreed})
    assert [one.name for one in tonight.players.all()] == [ANNE, BERIT]


def test_a_second_night_on_one_date_is_asked_about_and_named_apart(pages, series):
    asked = pages.post("/series/selbu/", {"date": "2026-01-06"})
    assert "has a finished night on Jan. 6, 2026 already" in asked.text
    assert series.events.count() == 1
    for _twice in range(2):
        pages.post("/series/selbu/", {"date": "2026-01-06", "another": "2026-01-06"})
    second = series.events.get(finished_at=None)
    assert second.name == "Selbu 6. januar 2026 (2)"
    assert "leaves the table of Selbu" in pages.get(f"/o/{second.slug}/delete/").text


def test_a_half_is_rounded_up_and_qualifiers_are_offered_the_seasons_by_name(pages, series):
    for first_day in (10, 20):
        add_season(series, day(first_day))
    import_night(series, 13, {ANNE: 1, BERIT: 1} | {f"Guest {n}": n for n in range(2, 9)})
    page = pages.get(f"/s/selbu/?season={series.seasons.get(starts_on=day(10)).pk}").text
    assert f"{ANNE} 6.25 1 6.3" in words(page)
    final = pages.get(f"/o/{next_night(series, day(21), **BY).slug}/players/qualifiers/")
    assert [name for _at, name in final.context["seasons"]] == ["Selbu · 2026/2", "Selbu · 2026/1"]


def test_the_permanent_address_has_the_table_tonight_and_past_champions(visitor, series):
    add_season(series, day(10), name="Spring")
    import_night(series, 13, {ANNE: 1, BERIT: 2, "<b>Cato</b>": 3})
    import_night(series, 20, {ANNE: 9, BERIT: 2})
    tonight = next_night(series, timezone.localdate(), **BY)
    editing.set_for_all(tonight, [1, 2, 3], "checked_in", True, **BY)
    draw(tonight)

    page = visitor.get("/s/selbu/").text

    assert f"1 {ANNE} 100.00 2 100 (0) dropped 2 <b>Cato</b> 100.00 1 100" in words(page)
    assert "<b>Cato" not in page
    assert f'href="/e/{tonight.slug}/seating/">Where do I sit?' in page
    assert f"Past champions Season 2026 {ANNE}" in words(page)
    past = visitor.get("/s/selbu/" + re.search(r'href="(\?season=\d+)"', page)[1]).text
    assert f"2 {VIGDIS} 50.00 1 50" in words(past)


def test_a_persons_page_has_their_nights_bids_and_record(organiser, visitor, series):
    held_night(organiser, series, 13, {ANNE: 0, VIGDIS: 10})
    import_night(series, 20, {ANNE: 4, VIGDIS: 4, CATO: 9})

    page = words(visitor.get("/s/selbu/person/2/").text)

    assert "Rank 1 in season 2026, with 100 Mean share 58.33 Nights played 3 Nights won 1" in page
    assert "with the newest last: 50, 100, 25." in page
    assert "20.1.2026 dropped 2 of 3 4 25 13.1.2026 1 of 2 10 100" in page
    assert f"{ANNE} 1–1–1 1–0–1 {BERIT} 1–0–0 1–0–0 {CATO} 0–0–1" in page
    assert "Bids made 1 of 2 Zero bids made 0 of 0 Overbids: too few tricks 1" in page


def test_a_co_organiser_runs_every_night_until_removed(pages, series):
    def invite():
        settings = pages.post("/series/selbu/settings/invitations/", follow=True).text
        return re.search(r"/join/\w+/", settings)[0]

    helper, link = Client(headers=ENGLISH), invite()
    account = {"username": "ola", "password": PASSWORD, "password_again": PASSWORD}
    assert helper.post(link, account).url == "/series/selbu/"
    night = helper.post("/series/selbu/", {"date": "2026-01-13"}).url
    private = ["/series/selbu/roster/", "/o/night-6/settings/", night]
    assert [helper.get(path).status_code for path in private] == [200] * 3
    assert helper.post("/series/selbu/settings/invitations/").status_code == 404
    assert helper.get("/new/").status_code == 403

    pages.post(f"/series/selbu/settings/organisers/{series.members.last().pk}/remove/")
    assert [helper.get(path).status_code for path in private] == [404] * 3


def test_a_person_is_mended_merged_and_anonymised_from_the_roster(organiser, pages, series):
    new_night(organiser, series, 13, ["Vigdis Nygård"])
    assert "is on the roster already" in pages.post("/series/selbu/roster/4/", {"name": ANNE}).text
    assert "both played on" in pages.post("/series/selbu/roster/1/", {"into": 2}).text
    merged = pages.post("/series/selbu/roster/2/", {"into": 4}, follow=True).text
    assert "Also entered as If you part them" in words(merged)
    assert "no longer on the roster" in pages.post("/series/selbu/roster/4/", {"into": 2}).text
    assert "Vigdis Nygård 1" in words(pages.get("/series/selbu/roster/?q=vold").text)

    pages.post("/series/selbu/roster/4/anonymise/", {"sure": "on"})
    assert roster(series) == [ANNE, "Anonym 4", BERIT]


def test_deleting_a_series_keeps_its_events(pages, visitor, series, data_folder):
    assert "/s/selbu/" in visitor.get("/e/night-6/").text
    pages.post("/series/selbu/settings/delete/", {"sure": "on"})
    assert (Series.objects.count(), visitor.get("/s/selbu/").status_code) == (0, 404)
    assert "/s/selbu/" not in visitor.get("/e/night-6/").text


def test_a_past_season_has_no_champion_while_one_of_its_nights_is_open_again(
    organiser, visitor, series
):
    last = held_night(organiser, series, 13, {BERIT: 6, CATO: 3, ANNE: 1})
    add_season(series, day(20))

    def champions():
        return words(visitor.get("/s/selbu/").text).partition("Past champions")[2]

    assert BERIT in champions()
    finishing.resume(last, **BY)
    assert ANNE not in champions()
    assert BERIT not in champions()
    past = visitor.get(f"/s/selbu/?season={series.seasons.first().pk}")
    assert "1 night is not finished, and does not count yet." in past.text


def test_the_next_night_says_so_when_it_gets_a_format_that_was_cut_short(organiser, pages, series):
    late = new_night(organiser, series, 13, [ANNE, BERIT], stages=[{"sitting_count": 3}])
    draw(late)
    change_stage(late.stages.get(), sitting_count=2, **BY)
    page = pages.post("/series/selbu/", {"date": day(20)}, follow=True)
    assert "has it as it ended: 2 sittings of 1 round." in page.text
    page = pages.post("/series/selbu/", {"date": day(27)}, follow=True)
    assert "as it ended" not in page.text


def test_an_event_without_a_date_is_added_in_the_order_of_the_day_it_was_made(organiser, pages):
    dated, undated = (held_night(organiser, None, n, {ANNE: 7, BERIT: 3}) for n in (6, 13))
    made = datetime.combine(day(13), time(12), UTC)
    Event.objects.filter(pk=undated.pk).update(date=None, created_at=made)
    pages.post("/series/", {"name": "Røros BK", "measure": "points", "minimum": 0})
    page = pages.post("/series/roros-bk/events/", {"event": [dated.pk, undated.pk]}, follow=True)
    assert "Added to the series: Night 6 and Night 13." in words(page.text)


def test_an_event_that_is_added_on_another_nights_date_gets_a_warning(organiser, pages, series):
    import_night(series, 13, {ANNE: 7, BERIT: 3})
    for number, warned in ((6, True), (13, True), (20, False)):
        event = held_night(organiser, None, number, {ANNE: 7, BERIT: 3})
        page = pages.post("/series/selbu/events/", {"event": event.pk}, follow=True)
        assert (f"more than one night on Jan. {number}, 2026" in page.text) is warned


def test_a_persons_rank_says_that_a_night_is_held_back(organiser, series):
    held = held_night(organiser, series, 13, {ANNE: 1, BERIT: 9})
    Event.objects.filter(pk=held.pk).update(result_held=True)

    page = Client(headers={"Accept-Language": "en"}).get("/s/selbu/person/1/")

    assert "with 100 1 night is not counted here, since its result is held back." in words(
        page.text
    )


def test_going_back_to_what_was_removed_leads_to_the_series(pages, series):
    import_night(series, 1, {CATO: 1})
    night = f"imported/{series.imported_nights.get().pk}/"
    event = f"events/{series.events.get().pk}/remove/"
    season = f"settings/seasons/{add_season(series, day(20)).pk}/"
    for path in (f"{night}remove/", event, season):
        pages.post(f"/series/selbu/{path}", {"drop": 1}, follow=True)
    for path in (f"{night}remove/", night, event, season, "roster/4/", "roster/4/anonymise/"):
        address = f"/series/selbu/{path}"
        reply = pages.get(address, headers={"Referer": address}, follow=True)
        assert reply.redirect_chain == [("/series/selbu/", 302)]
        assert "That is no longer in the series." in reply.text


def test_a_night_in_play_does_not_lose_the_shared_code_unwarned(organiser, pages, series):
    earlier, tonight = series.events.get(), new_night(organiser, series, 13, [ANNE, BERIT, CATO])
    paths = [f"events/{earlier.pk}/remove/", f"events/{tonight.pk}/remove/", "settings/delete/"]

    def warned():
        return ["lose their sheets" in pages.get(f"/series/selbu/{path}").text for path in paths]

    draw(tonight)
    assert warned() == [False, False, False]
    shared_code.turn_on(tonight, **BY)
    assert warned() == [False, True, True]
