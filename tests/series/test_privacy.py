"""Anonymising reaches the whole series, an archive finds its way back, and backups hold it."""

import json
import re

import pytest
from django.core.management import call_command

from tests.support.building import BY, player
from tests.support.folders import ROOT
from tests.support.seasons import (
    ANNE,
    BERIT,
    CATO,
    VIGDIS,
    day,
    held_night,
    import_night,
    new_night,
    number_of,
    play_night,
    roster,
    scores,
)
from tests.support.storage import everything_stored
from tournaments.archiving.export import export_event
from tournaments.archiving.loading import load
from tournaments.core.access import Actor, VisibleScores, series_of
from tournaments.events import details, hall
from tournaments.models import Member, Player, Role, SignUp
from tournaments.players import editing, entering, removing, withdrawals
from tournaments.qualifiers import reserves
from tournaments.qualifiers.selection import Terms
from tournaments.qualifiers.sources import from_series
from tournaments.qualifiers.taking import take
from tournaments.series import people
from tournaments.series.details import change_series, delete_series
from tournaments.series.events import next_night, set_series
from tournaments.series.nights import calendar
from tournaments.series.privacy import anonymise_person, anonymise_player
from tournaments.series.seasons import add_season
from tournaments.standings.clubs import club_table


def test_anonymising_a_player_reaches_every_night_and_spelling(organiser, series, data_folder):
    import_night(series, 1, {"Vigdis Wold": 9, ANNE: 1})
    first = held_night(organiser, series, 6, {VIGDIS: 7, ANNE: 3})
    held_night(organiser, series, 13, {ANNE: 3, VIGDIS: 7})
    people.merge(series, number_of(series, "Vigdis Wold"), number_of(series, VIGDIS), **BY)
    absent = next_night(series, day(20), **BY)
    removing.remove(absent, [2], **BY)
    hall.announce(absent, "Vigdis Wold is ill", **BY)
    change_series(series, name="Vigdis Volds pokal")
    assert scores(series)[0] == (1, VIGDIS, 300)

    anonymise_player(player(first, 1), organiser, **BY)

    assert "vigdis" not in everything_stored().lower()
    assert scores(series) == [(1, "Anonym 3", 300), (2, ANNE, 0)]
    assert [one.name for one in next_night(series, day(27), **BY).players.all()] == [ANNE]


def test_anonymising_reaches_a_sign_up_under_a_merged_spelling(organiser, series):
    event = new_night(organiser, series, 6, [VIGDIS, "Vigdis Wold", ANNE])
    for one in event.players.filter(name__startswith="Vigdis"):
        SignUp.objects.create(event=event, player=one, name=one.name)
    people.merge(series, number_of(series, "Vigdis Wold"), number_of(series, VIGDIS), **BY)
    anonymise_person(series, number_of(series, VIGDIS), **BY)
    assert "vigdis" not in everything_stored().lower()


def test_anonymising_names_and_reaches_ones_own_events_that_took_players_from_the_series(
    organiser, stranger, pages, series
):
    saved = new_night(organiser, series, 6, [ANNE, VIGDIS, BERIT])
    on_laptop = load(export_event(saved), stranger).event
    play_night(on_laptop, {ANNE: 5, VIGDIS: 3, BERIT: 2})
    load(export_event(on_laptop), organiser)

    def final(name, count):
        event = details.create_event(organiser, name)
        take(event, from_series(series.slug, None, organiser, event), Terms(count), **BY)
        return event

    filled, as_reserve, called_in = final("Filled", 2), final("Reserve", 1), final("Called in", 1)
    editing.edit(player(filled, 2), name="Vigdis Wold", **BY)
    reserves.call_in(called_in, called_in.reserves.get(name=VIGDIS).pk, **BY)
    hall.announce(filled, "Vigdis brings cake", **BY)
    unrelated = new_night(organiser, None, 7, [VIGDIS])
    address = f"/series/{series.slug}/roster/{number_of(series, VIGDIS)}/anonymise/"

    asked = pages.get(address).text
    afterwards = pages.post(address, {"sure": "on"}, follow=True).text

    reached = [saved, filled, as_reserve, called_in]
    assert re.findall(r'href="/o/([-\w]+)/players/"', asked) == [one.slug for one in reached]
    assert "/o/filled/players/2/anonymise/" in afterwards
    holding = Player.objects.filter(name__startswith="Vigdis")
    assert {one.event for one in holding} == {on_laptop, unrelated}
    assert [row.name for row in as_reserve.reserves.all()] == [BERIT]


def test_an_organiser_of_one_event_anonymises_there_only(organiser, stranger, series):
    import_night(series, 1, {VIGDIS: 9, ANNE: 1})
    event = held_night(organiser, series, 6, {VIGDIS: 7, ANNE: 3})
    Member.objects.create(event=event, user=stranger, role=Role.ORGANISER)
    anonymise_player(player(event, 1), stranger, **BY)
    assert scores(series) == [(1, "Anonym 1", 100), (1, VIGDIS, 100), (3, ANNE, 0)]


def test_an_event_of_the_first_release_is_added_afterwards(organiser, series):
    event = load((ROOT / "tests/data/releases/0.1.0/archive.json").read_bytes(), organiser).event
    set_series(event, series, **BY)
    assert roster(series) == sorted(event.players.values_list("name", flat=True))
    assert next_night(series, day(6), **BY).stages.count() == event.stages.count()


def test_an_archive_from_a_laptop_finds_its_people_again(organiser, stranger, series):
    import_night(series, 1, {ANNE: 9, BERIT: 5, VIGDIS: 1})
    at_home = new_night(organiser, series, 6, [ANNE, BERIT, VIGDIS])
    # To someone who is not its organiser, the series is as absent as on a laptop.
    on_laptop = load(export_event(at_home), stranger).event
    assert on_laptop.series is None
    editing.edit(player(on_laptop, 1), name="Anne M. Lien", **BY)
    entering.add_player(on_laptop, CATO, **BY)
    play_night(on_laptop, {"Anne M. Lien": 4, BERIT: 3, VIGDIS: 2, CATO: 1})
    people.edit_person(series, number_of(series, BERIT), name="Berit Nygård")
    anonymise_person(series, number_of(series, VIGDIS), **BY)
    archive = export_event(on_laptop)

    back = load(archive, organiser)

    assert "in place of the event that it was saved from" in back.series_note
    assert list(series.events.all()) == [back.event]
    assert roster(series) == [ANNE, "Anonym 3", "Berit Nygård", CATO]
    assert [(name, round(score)) for _rank, name, score in scores(series)] == [
        *((ANNE, 200), ("Berit Nygård", 117), ("Anonym 3", 33), (CATO, 0))
    ]
    assert player(back.event, 3).anonymised
    again = load(archive, organiser)
    assert (again.event.series, "has this night already" in again.series_note) == (None, True)
    public = json.loads(export_event(back.event, public=True))
    assert "series" not in public["event"]
    assert not any("person" in one for one in public["players"])


def test_an_archive_comes_back_again_with_one_correction(organiser, stranger, series):
    on_laptop = load(export_event(new_night(organiser, series, 6, [ANNE, BERIT])), stranger).event
    play_night(on_laptop, {ANNE: 6, BERIT: 4})
    load(export_event(on_laptop), organiser)
    withdrawals.set_disqualified(player(on_laptop, 1), True, **BY)
    on_laptop.refresh_from_db()
    load(export_event(on_laptop), organiser)
    assert scores(series) == [(1, BERIT, 100)]


def test_an_archive_that_is_kept_out_brings_back_no_anonymised_name(organiser, series):
    archive = export_event(held_night(organiser, series, 6, {VIGDIS: 7, ANNE: 3}))
    anonymise_person(series, number_of(series, VIGDIS), **BY)
    assert load(archive, organiser).event.series is None
    assert "vigdis" not in everything_stored().lower()


def test_the_roster_stays_private_on_a_laptop_and_in_the_event_that_is_replaced(
    organiser, stranger, visitor, series
):
    new_night(organiser, series, 1, [CATO])
    saved = next_night(series, day(6), **BY)
    on_laptop = load(export_event(saved), stranger).event
    load(export_event(on_laptop), organiser)
    for event in (saved, on_laptop):
        assert visitor.get(f"/e/{event.slug}/player/1/").status_code == 404


@pytest.mark.django_db(transaction=True)
def test_a_backup_holds_the_series_with_its_merges_seasons_and_organisers(
    organiser, series, data_folder, tmp_path
):
    import_night(series, 1, {ANNE: 9, BERIT: 1})
    add_season(series, day(2))
    import_night(series, 3, {"Vigdis Wold": 9, ANNE: 1})
    held_night(organiser, series, 6, {VIGDIS: 7, ANNE: 3})
    people.merge(series, number_of(series, "Vigdis Wold"), number_of(series, VIGDIS), **BY)
    call_command("backup", path := tmp_path / "site.bak")
    anonymise_person(series, number_of(series, VIGDIS), **BY)
    assert scores(series)[0] == (1, "Anonym 4", 200)
    delete_series(series, by=Actor("kari", Role.OWNER))

    call_command("restore", path)

    assert scores(series) == [(1, VIGDIS, 200), (2, ANNE, 0)]
    assert [len(season.nights) for season in calendar(series).seasons] == [1, 2]
    assert list(series_of(organiser)) == [series]


def test_anonymising_leaves_the_club_table_as_it_was(organiser, series):
    tricks = {ANNE: 4, BERIT: 3, CATO: 2, VIGDIS: 1, "Dag Rui": 0}
    event = new_night(organiser, series, 6, tricks, club_size=2)
    for number, club in enumerate(["Selbu", "Tydal", "Selbu", "Tydal", "Flora"], 1):
        editing.edit(player(event, number), club=club, **BY)
    play_night(event, tricks)
    for name in (ANNE, "Dag Rui"):
        anonymise_person(series, number_of(series, name), **BY)

    event.refresh_from_db()
    rows = club_table(event, VisibleScores.ALL)
    assert [(row.rank, row.club, row.score) for row in rows] == [(1, "Selbu", 4), (2, "Tydal", 6)]
    assert player(event, 5).club == ""
    assert set(series.people.filter(anonymised=True).values_list("club", flat=True)) == {""}


def test_the_pages_say_that_someone_elses_final_keeps_the_name(
    organiser, series, client, django_user_model
):
    night = held_night(organiser, series, 6, {ANNE: 7, BERIT: 3})
    final = details.create_event(django_user_model.objects.create_user("per"), "Final")
    key = player(night, 1).person_key
    entering.enter(final, [Player(name=ANNE, number=0, person_key=key)], **BY)
    client.force_login(organiser)
    address, english = f"/series/{series.slug}/roster/1/anonymise/", {"Accept-Language": "en"}

    before = client.get(address, headers=english)
    after = client.post(address, {"sure": "on"}, headers=english, follow=True)
    for page in (before, after):
        assert "The name stays in 1 event that has this person" in page.text
    assert (player(night, 1).anonymised, player(final, 1).name) == (True, ANNE)


@pytest.mark.parametrize("how", ["taken out", "series deleted"])
def test_a_night_that_leaves_the_series_does_not_say_that_the_roster_is_coming(series, client, how):
    import_night(series, 6, {ANNE: 1, BERIT: 2})
    night = next_night(series, day(13), **BY)
    editing.edit(night.players.get(name=ANNE), checked_in=True, **BY)
    if how == "taken out":
        set_series(night, None, **BY)
    else:
        delete_series(series, **BY)
    page = client.get(f"/e/{night.slug}/").text
    assert (ANNE in page, BERIT in page) == (True, False)
