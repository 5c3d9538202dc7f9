"""A series goes on while one of its nights is in the hall, and counts it when it is back."""

import pytest
from django.utils import timezone

from tests.support.building import BY, change, draw, new_event
from tests.support.hand_over import first, hand_back, lock, on_a_laptop, send
from tests.support.registering import entered, open_form, sign_up
from tests.support.seasons import (
    current_table,
    day,
    held_night,
    new_night,
    number_of,
    play_night,
    roster,
    scores,
)
from tests.support.shared_codes import phone_of, shared_address, where
from tournaments.archiving.export import export_event
from tournaments.archiving.loading import load
from tournaments.common.exceptions import Conflict
from tournaments.copies import borrowing, lending
from tournaments.models import Event, Player, SharedCode
from tournaments.players import editing, entering, privacy
from tournaments.qualifiers.sources import from_series
from tournaments.series import details, people, shared_code
from tournaments.series.events import next_night
from tournaments.series.nights import calendar
from tournaments.series.privacy import anonymise_person
from tournaments.series.report import report_of

pytestmark = pytest.mark.usefixtures("wire")
REGULARS = {"Ada Berg": 4, "Bo Dahl": 3, "Cato Eng": 2, "Dina Foss": 1}
TONIGHT = {"Ada Berg": 5, "Bo Dahl": 3, "Eli Gran": 2}


@pytest.fixture
def series(organiser):
    made = details.create_series(organiser, "Mondays")
    held_night(organiser, made, 5, REGULARS)
    return made


@pytest.fixture
def night(series):
    return next_night(series, day(12), **BY)


def played(night):
    """On a laptop, with a walk-in, and sent to the server."""
    laptop = on_a_laptop(lock(night))
    entering.enter(laptop, [Player(name="Eli Gran", number=0)], **BY)
    play_night(laptop, TONIGHT)
    assert send(laptop).fault == ""
    return laptop


def names_in(series, **options):
    return {name for _rank, name, _score in scores(series, **options)}


def test_it_counts_when_it_is_back_with_its_people_and_its_walk_in(series, night, pages, visitor):
    before = scores(series)
    laptop = played(night)
    assert (scores(series), roster(series)) == (before, sorted(REGULARS))
    assert "Dina Foss" not in visitor.get(f"/e/{night.slug}/").text
    for address in (f"/s/{series.slug}/", f"/o/{night.slug}/", f"/o/{night.slug}/players/"):
        assert pages.get(address).status_code == 200
    people.edit_person(series, number_of(series, "Ada Berg"), name="Ada Holm")
    assert len(entered(next_night(series, day(19), **BY))) == 4
    hand_back(laptop)
    assert roster(series) == ["Ada Holm", "Bo Dahl", "Cato Eng", "Dina Foss", "Eli Gran"]
    assert scores(series)[0][1:] == ("Ada Holm", 2 * before[0][2])
    assert "Eli Gran" in names_in(series)


def test_hidden_standings_stay_hidden_when_it_is_back(series, night):
    change(night, visibility="hidden")
    hand_back(played(night))
    assert "Eli Gran" not in names_in(series)
    assert "Eli Gran" in names_in(series, held=True)


def test_an_unlocked_night_counts_and_has_its_whole_roster(series, night):
    played(night)
    lending.unlock(night, **BY)
    assert entered(night, "name", "withdrawn") == [(n, False) for n in (*REGULARS, "Eli Gran")]
    assert "Eli Gran" in names_in(series)
    assert len(roster(series)) == 5


@pytest.mark.parametrize("ending", ["handed back", "unlocked"])
def test_anonymising_on_the_server_holds_whatever_the_hall_sends(series, night, organiser, ending):
    open_form(night)
    sign_up(night, "Bo Dahl", contact="bo@example.org")
    laptop = played(night)
    for name in ("Bo Dahl", "Dina Foss"):
        anonymise_person(series, number_of(series, name), user=organiser, **BY)

    def traces():
        written = export_event(night).decode() + (lock(night).decode() if night.copy else "")
        return [word for word in ("Dahl", "Foss", "bo@") if word in written]

    assert traces() == []
    change(laptop, announcement="Thank you")
    assert (send(laptop).fault, traces()) == ("", [])
    if ending == "unlocked":
        lending.unlock(night, **BY)
    else:
        hand_back(laptop)
    night.refresh_from_db()
    assert (night.announcement, traces(), len(roster(series))) == ("Thank you", [], 5)


def test_anonymising_on_the_server_says_that_the_laptop_keeps_the_name(series, night, pages):
    asking = f"/series/{series.slug}/roster/{number_of(series, 'Bo Dahl')}/anonymise/"
    assert "the laptop there keeps the name" not in pages.get(asking).text
    laptop = played(night)
    assert "the laptop there keeps the name" in pages.get(asking).text
    done = pages.post(asking, {"sure": "on"}, follow=True)
    assert "The name is gone" in done.text
    assert "the laptop there keeps the name" in done.text
    hand_back(laptop)
    assert "the laptop there keeps the name" not in pages.get(done.request["PATH_INFO"]).text


def test_anonymising_in_the_hall_is_for_that_night_alone(series, night):
    laptop = played(night)
    privacy.anonymise(laptop.players.get(name="Bo Dahl"), **BY)
    send(laptop)
    hand_back(laptop)
    assert "Dahl" not in export_event(night).decode()
    bo = series.people.get(name="Bo Dahl")
    assert not night.players.filter(person_key=bo.key).exists()


def test_the_series_own_changes_pass_it_by(series, night, organiser):
    other = next_night(series, day(19), **BY)
    entering.enter(night, [Player(name="A Berg", number=0)], **BY)
    editing.set_for_all(night, [1, 5], "checked_in", True, **BY)
    shared_code.turn_on(other, **BY)
    laptop = on_a_laptop(lock(night))
    people.merge(series, number_of(series, "A Berg"), number_of(series, "Ada Berg"), **BY)
    shared_code.replace(other, **BY)
    assert "is locked" in load(export_event(laptop), organiser).series_note
    with pytest.raises(Conflict, match="is in the hall"):
        details.delete_series(series, **BY)
    hand_back(laptop, unfinished=True)
    assert series.events.count() == 3


def test_the_series_code_goes_to_the_hall_and_does_not_come_back_once_replaced(
    series, night, monkeypatch
):
    other = next_night(series, day(19), **BY)
    shared_code.turn_on(other, **BY)
    key, file = SharedCode.objects.get().key, lock(night)
    # The laptop has it from an earlier night, and the server has replaced it.
    shared_code.replace(other, **BY)
    earlier = new_event(first())
    SharedCode.objects.create(key=key, event=earlier)
    Event.objects.filter(pk=earlier.pk).update(copy="back")
    laptop = on_a_laptop(file)
    assert shared_code.event_opened_by(key) == laptop

    sent = borrowing._all_of(laptop)
    SharedCode.objects.filter(event=laptop).delete()
    monkeypatch.setattr(borrowing, "_all_of", lambda _event: sent)
    hand_back(laptop, unfinished=True)
    assert shared_code.event_opened_by(key) is None


def test_the_shared_code_opens_sheets_only_where_the_night_is_run(series, night):
    for one in night.players.all():
        editing.edit(one, checked_in=True, **BY)
    draw(night)
    phone = phone_of(night.players.first())
    assert where(phone) == (1, 1)

    file = lock(night)
    assert where(phone) == "elsewhere"
    assert "is run on another computer" in phone.get("/p/").text

    laptop = on_a_laptop(file)
    in_the_hall = phone_of(laptop.players.first())
    assert (where(phone), where(in_the_hall)) == ("elsewhere", (1, 1))
    hand_back(laptop, unfinished=True)
    assert (where(phone), where(in_the_hall)) == ((1, 1), "elsewhere")


def test_the_server_hands_out_no_codes_for_a_night_in_the_hall(night, pages, visitor):
    for one in night.players.all():
        editing.edit(one, checked_in=True, **BY)
    (table,) = draw(night)
    code, addresses = shared_address(night), ["codes/", "desk/1/1/"]
    assert all(table.code[:4] in pages.get(f"/o/{night.slug}/{one}").text for one in addresses)
    lock(night)
    for address in addresses:
        page = pages.get(f"/o/{night.slug}/{address}").text
        assert "Get the codes on the computer that runs the event" in page
        assert table.key not in page
        assert code not in page
    assert "is run on another computer" in visitor.get(code, follow=True).text


def test_the_pages_say_that_a_finished_night_is_still_in_the_hall(organiser, pages, visitor):
    series = details.create_series(organiser, "Fridays")
    night = new_night(organiser, series, 12, ["Ada Berg", "Bo Dahl"])
    change(night, date=timezone.localdate())
    played(night)
    page = visitor.get("/s/fridays/").text
    assert "1 night has been played, and counts when" in page
    assert "The table begins" not in page
    assert "Where do I sit?" not in page
    own = pages.get("/series/fridays/").text
    assert "This night is in the hall" in own
    assert "Not finished" not in own


def test_a_season_is_not_settled_while_a_night_is_in_the_hall_unheard(series, night, organiser):
    assert current_table(series).champions == [number_of(series, "Ada Berg")]
    lock(night)
    found = calendar(series)
    assert current_table(series).champions == []
    assert report_of(found, found.current, held=True).nights_left
    assert from_series(series.slug, None, organiser, new_event(organiser)).unfinished


def test_a_night_made_meanwhile_has_the_wishes(series, night):
    editing.edit(night.players.get(name="Dina Foss"), fixed_table=1, **BY)
    played(next_night(series, day(19), **BY))
    assert next_night(series, day(26), **BY).players.get(name="Dina Foss").fixed_table == 1


def test_two_who_were_merged_meanwhile_and_both_played_are_asked_about(series, night, pages):
    entering.enter(night, [Player(name="Eli Gran", number=0)], **BY)
    laptop, eli = on_a_laptop(lock(night)), number_of(series, "Eli Gran")
    people.merge(series, eli, number_of(series, "Bo Dahl"), **BY)
    play_night(laptop, TONIGHT)
    hand_back(laptop)
    assert "are merged, but both played in" in pages.get("/series/mondays/").text
    page = pages.post(f"/series/mondays/roster/{eli}/part/", follow=True)
    assert "are merged, but" not in page.text
    assert "Eli Gran" in names_in(series)
