"""A phone that has scanned the shared code is led to its player's sheets."""

import logging
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from tests.support.building import BY, SHORT, change, draw, new_event, play, player
from tests.support.seasons import ANNE, BERIT, CATO, VIGDIS, day, new_night, number_of, play_night
from tests.support.shared_codes import phone_of, pick, place, shared_address, where
from tests.support.storage import queries
from tournaments.archiving.export import export_event
from tournaments.archiving.loading import load
from tournaments.draws import publishing, reseating
from tournaments.events import finishing
from tournaments.events.copying import copy_event
from tournaments.models import Player, SharedCode
from tournaments.players import editing, entering, privacy, withdrawals
from tournaments.series import people, shared_code
from tournaments.series.details import create_series
from tournaments.series.events import next_night, set_series
from tournaments.sheets import confirming, corrections, paper
from tournaments.site.logs import RedactingFormatter

FIRST, SECOND = [[1, 2, 3], [4, 5, 6]], [[2, 4, 6], [3, 5, 1]]
TRICKS = {ANNE: 5, BERIT: 3, CATO: 2}


@pytest.fixture
def event(organiser):
    return new_event(organiser, 6, rules=SHORT, stages=[{"sitting_count": 3}])


@pytest.fixture
def phone(event):
    return phone_of(player(event, 1))


@pytest.fixture
def series(organiser):
    return create_series(organiser, "Selbu BK")


def test_a_phone_picks_a_name_once_and_opens_its_sheet_at_each_sitting(event, visitor):
    visitor.default_format = "multipart"
    assert SharedCode.of(event) is None
    scanned = visitor.get(shared_address(event))
    assert (scanned.url, visitor.get("/p/").url) == ("/p/", "/p/name/")
    assert "Player 6" in visitor.get("/p/name/").text
    pick(visitor, player(event, 1))
    assert "The tables are not drawn yet" in visitor.get("/p/").text

    one, two = draw(event, tables=FIRST)
    assert visitor.get("/p/").url == f"/t/{one.key}/?me"
    play(one), play(two)
    assert where(visitor) == (1, 1)
    later = draw(event, tables=SECOND)[1]
    assert visitor.get("/p/").url == f"/t/{later.key}/?me"
    found = place(visitor, one)
    assert (found["name"], found["seat"]["seat"]) == ("Player 1", 3)
    assert found["earlier"]["address"] == f"/t/{one.key}/"


def test_a_wrong_name_is_put_right(event, phone):
    draw(event, tables=FIRST)
    pick(phone, player(event, 4))
    assert where(phone) == (1, 2)


def test_a_name_without_the_code_opens_nothing(event, phone):
    (table, _other) = draw(event, tables=FIRST)
    for code in ("", "x" * 22, table.key, table.code, "\0" * 22):
        phone.cookies["shared_code"] = code
        assert place(phone) == {"address": "/p/", "state": "no_code"}
        assert pick(phone, player(event, 1)).url == phone.get("/p/name/").url == "/p/"
        assert "Player" not in phone.get("/p/").text


@pytest.mark.parametrize("mark", ["", "1", "1..", "..", "1.\0.\0", "9" * 99 + ".a.b", "1.ø.å"])
def test_a_damaged_cookie_asks_for_the_name_again(phone, mark):
    phone.cookies["own_player"] = mark
    assert phone.get("/p/").url == "/p/name/"


def test_a_walk_in_waits_for_the_next_draw(event):
    for table in draw(event, tables=FIRST):
        play(table)
    (late,) = entering.enter(event, [Player(name="Tor Vik", number=0)], **BY)
    phone = phone_of(late)
    assert "You have no seat just now" in phone.get("/p/").text
    draw(event, tables=[[1, 2, 3], [4, 5, 6, 7]])
    assert where(phone) == (2, 2)


def test_one_who_has_not_checked_in_is_told_to(event, phone):
    change(event, checked_in_only=True)
    assert "Tell the organiser that you have come" in phone.get("/p/").text


def test_the_phone_follows_a_swap_a_new_key_and_a_draw_that_is_taken_back(event, phone):
    one, two = draw(event, tables=FIRST)
    reseating.swap(one.sitting, player(event, 1), player(event, 4), **BY)
    assert where(phone, one) == (1, 2)
    corrections.replace_key(two, **BY)
    assert place(phone, two)["address"] == f"/t/{two.key}/?me"
    publishing.take_back(one.sitting, **BY)
    assert where(phone, two) == "not_drawn"


def test_a_withdrawn_player_keeps_the_last_result_until_the_next_draw(event, phone):
    one, two = draw(event, tables=FIRST)
    play(one), play(two)
    withdrawals.set_withdrawn(player(event, 1), True, **BY)
    assert where(phone, one) == (1, 1)
    draw(event, tables=[[2, 3, 4, 5, 6]])
    assert where(phone, one) == "out"
    assert f"/t/{one.key}/" in phone.get("/p/").text


def test_a_start_number_that_passes_on_does_not_take_the_phone_along(event, phone):
    draw(event, tables=FIRST)
    before = player(event, 1)
    editing.edit(player(event, 1), name="PLAYER 1", **BY)
    assert place(phone)["name"] == "PLAYER 1"
    editing.replace(player(event, 1), "Tor Vik", **BY)
    assert where(phone) == "no_name"
    assert "The list has changed" in pick(phone, before).text


def test_an_anonymised_player_is_neither_offered_nor_followed(event, phone):
    privacy.anonymise(player(event, 1), **BY)
    assert where(phone) == "no_name"
    assert phone.get("/p/name/").text.count('name="player"') == 5


def test_with_sittings_published_ahead_the_result_stays_until_it_is_confirmed(event, phone):
    one, _two = draw(event, tables=FIRST)
    later = draw(event, tables=SECOND, force=True)[1]
    assert where(phone) == (1, 1)
    play(one)
    assert where(phone) == where(phone, one) == (1, 1)
    assert place(phone, one)["later"]["address"] == f"/t/{later.key}/?me"
    assert where(phone, later) == (2, 2)
    confirming.confirm(one, **BY)
    assert where(phone, one) == (2, 2)


def test_a_card_that_is_not_typed_in_holds_the_phone_until_its_next_game_begins(event, phone):
    one, _two = draw(event, tables=FIRST)
    later = draw(event, tables=SECOND, force=True)[1]
    paper.set_on_paper(one, True, **BY)
    assert where(phone, one) == (1, 1)
    play(later, 1)
    assert where(phone, one) == (2, 2)


def test_a_phone_is_not_taken_from_a_game_that_is_being_scored(event, phone):
    one, _two = draw(event, tables=FIRST)
    later = draw(event, tables=SECOND, force=True)[1]
    play(one, 1), play(later, 1)
    assert where(phone, one) == (1, 1)


def test_after_the_event_an_open_result_stays_and_a_new_visit_says_it_is_over(organiser):
    event = new_event(organiser, 3, rules=SHORT, stages=[{"sitting_count": 1}])
    phone, (table,) = phone_of(player(event, 1)), draw(event)
    play(table)
    finishing.finish(event, **BY)
    assert (where(phone, table), where(phone)) == ((1, 1), "finished")


def test_a_new_code_shuts_out_old_phones_with_the_keys_that_they_have(event, phone):
    one, two = draw(event, tables=FIRST)
    play(one, 1), play(two)
    confirming.confirm(two, **BY)
    old = shared_address(event)
    shared_code.replace(event, **BY)

    assert where(phone, one) == "no_code"
    assert phone.get(old).status_code == phone.get(f"/t/{one.key}/").status_code == 404
    assert phone.post("/t/", {"code": one.code}).status_code == 200
    assert phone.get(f"/t/{two.key}/").status_code == 200
    assert not event.tables.filter(reprint=True).exists()
    phone.get(shared_address(event))
    assert (where(phone), one.rounds.count()) == ((1, 1), 1)


def test_turned_off_and_on_again_it_is_another_code(event, phone):
    one, _two = draw(event, tables=FIRST)
    old = shared_address(event)
    shared_code.turn_off(event, **BY)
    assert phone.get(f"/t/{one.key}/").status_code == 200
    assert shared_address(event) != old
    assert where(phone) == "no_code"


def test_a_copy_has_the_option_with_a_code_of_its_own(organiser, event):
    assert SharedCode.of(copy_event(event, organiser, "Before")) is None
    shared_address(event)
    assert SharedCode.of(copy_event(event, organiser, "After")).key != SharedCode.of(event).key


def test_the_code_is_in_no_archive_no_log_and_no_later_address(organiser, event, phone):
    draw(event, tables=FIRST)
    shared_code.turn_off(event, **BY), shared_address(event), shared_code.replace(event, **BY)
    key, archive = SharedCode.of(event).key, export_event(event)
    assert key.encode() not in archive
    assert SharedCode.of(load(archive, organiser).event) is None
    line = logging.makeLogRecord({"msg": f"Internal Server Error: /p/{key}/"})
    assert RedactingFormatter().format(line).endswith("/p/[hidden]/")

    scanned = phone.get(f"/p/{key}/")
    assert (scanned["Referrer-Policy"], scanned["Cache-Control"]) == ("no-referrer", "no-store")
    cookie = scanned.cookies["shared_code"]
    assert (cookie["path"], cookie["httponly"]) == ("/p/", True)
    for address in ("/p/", "/p/name/", "/p/place/"):
        reply = phone.get(address, follow=True)
        assert key not in reply.text + str(reply.redirect_chain)
        assert "no-store" in reply["Cache-Control"]


def test_asking_costs_as_many_queries_for_a_hall_as_for_a_club(organiser):
    counts = []
    for size in (8, 80):
        event = new_event(organiser, size, rules=SHORT, stages=[{"sitting_count": 2}])
        draw(event)
        phone = phone_of(player(event, 1))
        counts.append([queries(phone.get, f"/p/{page}") for page in ("", "place/", "name/")])
    assert counts[0] == counts[1] == [3, 3, 3]


def test_in_a_series_one_scan_lasts_from_night_to_night(organiser, series):
    first = new_night(organiser, series, 1, [VIGDIS, *TRICKS])
    phone = phone_of(first.players.get(name=CATO))
    play_night(first, {VIGDIS: 0} | TRICKS)
    second = next_night(series, day(8), **BY)
    assert second.players.get(name=CATO).number != first.players.get(name=CATO).number

    found = place(phone, first.tables.get())
    assert (found["event"], found["name"], found["state"]) == (second.slug, CATO, "not_checked_in")
    assert SharedCode.objects.get().series == series
    shared_code.replace(second, **BY)
    assert where(phone) == "no_code"
    shared_code.turn_off(first, **BY)
    assert SharedCode.of(next_night(series, day(15), **BY)) is None


def test_a_code_from_before_the_series_carries_on_and_follows_a_merge(organiser, series):
    first = new_night(organiser, None, 1, TRICKS)
    phone = phone_of(first.players.get(name=ANNE))
    set_series(play_night(first, TRICKS), series, **BY)
    assert where(phone) == "finished"
    second = next_night(series, day(8), **BY)
    entering.enter(second, [Player(name="Anne Lian", number=0)], **BY)
    people.merge(series, number_of(series, ANNE), number_of(series, "Anne Lian"), **BY)
    assert (place(phone)["event"], place(phone)["name"]) == (second.slug, "Anne Lian")


def test_the_code_opens_tonight_among_nights_forgotten_and_nights_to_come(organiser, series):
    def night(days):
        event = new_night(organiser, series, 1, TRICKS)
        change(event, date=timezone.localdate() + timedelta(days=days))
        return event

    forgotten = night(-7)
    draw(forgotten)
    forgotten.changes.update(at=timezone.now() - timedelta(days=7))
    key = shared_address(forgotten).split("/")[2]
    coming = night(7)
    assert shared_code.event_opened_by(key) == forgotten
    tonight = night(0)
    assert shared_code.event_opened_by(key) == tonight
    postponed = night(-14)
    draw(postponed)
    assert shared_code.event_opened_by(key) == postponed
    postponed.delete()
    past_midnight = night(-1)
    draw(past_midnight)
    assert shared_code.event_opened_by(key) == past_midnight
    for event in (past_midnight, tonight):
        set_series(event, None, **BY)
        assert SharedCode.of(event) is None
    forgotten.delete()
    assert shared_code.event_opened_by(key) == coming


def test_picking_a_name_needs_the_pages_own_form(event):
    phone = Client(enforce_csrf_checks=True)
    phone.get(shared_address(event))
    assert pick(phone, player(event, 1)).status_code == 403
