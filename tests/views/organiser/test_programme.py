"""The programme and the invitation on the organiser's pages, the public's and the API."""

from datetime import UTC, datetime

import pytest

from tests.support.building import BY, draw, new_event, play, player
from tests.support.programmes import plan, times
from tests.support.replies import refusal, text, undo_address, words
from tournaments.events.format import change_stage
from tournaments.players import editing, sign_ups, withdrawals
from tournaments.printing import seating

PAGE, PUBLIC = "/o/selbu-open/settings/programme/", "/e/selbu-open/"
API, CLOCK = "/api/v1/events/selbu-open/", "/o/selbu-open/incidents/1/clock/"


@pytest.fixture
def event(organiser):
    return new_event(organiser, 4, stages=[{"sitting_count": 2}], language="en")


def as_shown(reply, **changes):
    """What the browser would send. `changes` are named like `starts_2`."""
    rows = reply.context["rows"]
    fields = [field for form in (rows.management_form, *rows) for field in form]
    sent = {field.html_name: field.value() or "" for field in fields}
    for name, value in changes.items():
        sent["form-{2}-{0}".format(*name.rpartition("_"))] = value
    return sent | {"version": reply.context["stored"].version}


def test_a_programme_is_suggested_changed_saved_and_removed(pages, event):
    assert "Suggest a programme" in text(pages, PAGE)
    reply = pages.get(PAGE, {"date": "2027-03-06", "starts": "18:00"})
    coffee = {"name_4": "<b>Coffee", "starts_4": "18:30", "minutes_4": 15, "remove_0": "on"}
    reply = pages.post(PAGE, as_shown(reply, **coffee) | {"line_up": ""})
    assert times(event) == []
    reply = pages.post(PAGE, as_shown(reply), follow=True)
    saved = [
        "06 18:00 Sitting 1",
        "06 19:00 <b>Coffee",
        "06 19:15 Sitting 2",
        "06 20:15 Prize-giving",
    ]
    assert times(event) == saved
    assert "date is now March 6, 2027" in reply.text
    assert "<b>Coffee" not in reply.text + pages.get(PUBLIC).text
    for changes, cause in (
        ({"starts_2": "17:00"}, "“Sitting 2” must start after “Sitting 1”."),
        ({"starts_4": "17:00"}, "A break needs a name."),
        ({"day_3": "2027-03-28", "starts_3": "02:30"}, "That night has no 02:30"),
    ):
        refused = pages.post(PAGE, as_shown(reply, **changes))
        assert cause in words(refused.text)
        assert f'value="{[*changes.values()][-1]}"' in refused.text
    removed = pages.post(PAGE, as_shown(reply) | {"remove": ""}, follow=True)
    assert times(event) == []
    pages.post(undo_address(removed))
    assert times(event) == saved


def test_a_tab_that_was_open_during_a_change_does_not_overwrite_it(pages, event):
    programme, old_tab = plan(event), pages.get(PAGE)
    delay = {"version": programme.version, "first": programme.items[1].uid, "minutes": 10}
    for _click in range(2):
        pages.post(f"{PAGE}delay/", delay)
    assert "has just been changed" in pages.post(PAGE, as_shown(old_tab)).text
    assert times(event)[1] == "06 10:10 Sitting 1"
    change_stage(event.stages.get(), sitting_count=3, **BY)
    assert "Sitting 3" in words(pages.post(PAGE, as_shown(old_tab)).text)


@pytest.mark.parametrize(
    ("begun", "sent", "starts"),
    [
        (False, {"starts": "10:00"}, datetime(2027, 3, 7, 9, tzinfo=UTC)),
        (False, {"starts": "19:30"}, datetime(2027, 3, 6, 18, 30, tzinfo=UTC)),
        (True, {"starts": "16:00"}, datetime(2027, 3, 6, 15, tzinfo=UTC)),
        (False, {"starts": "20:00", "day": "2027-03-28"}, datetime(2027, 3, 28, 18, tzinfo=UTC)),
    ],
)
def test_a_time_typed_on_the_first_evening(pages, event, monkeypatch, begun, sent, starts):
    (table,) = draw(event)
    play(table, int(begun))
    monkeypatch.setattr("django.utils.timezone.now", lambda: datetime(2027, 3, 6, 19, tzinfo=UTC))
    pages.force_login(event.members.get().user)
    pages.post(CLOCK, sent | {"minutes": 60})
    assert event.sittings.get().starts_at == starts


def test_the_clock_is_set_by_the_programme_and_a_late_one_offers_a_delay(pages, event):
    plan(event)
    draw(event)
    pages.post(CLOCK, {"do": "programme"})
    assert event.sittings.get().ends_at == datetime(2027, 3, 6, 10, tzinfo=UTC)
    assert "Next in the programme: Check-in, Saturday at 09:30" in text(pages, "/o/selbu-open/")
    pages.post(CLOCK, {"day": "2027-03-06", "starts": "10:25"})
    assert "“Sitting 1” is 25 min behind the programme" in text(pages, "/o/selbu-open/")


def test_the_front_invites_until_the_first_draw_and_keeps_what_is_private(pages, visitor, event):
    plan(event)
    written = {
        "description": "Hei <i>\nSee https://example.org",
        "fee": "200 kr",
        "payment": "Vipps 5",
    }
    pages.post("/o/selbu-open/settings/", {"part": "invitation", **written})
    withdrawals.set_withdrawn(player(event, 4), True, **BY)
    editing.edit(player(event, 1), club="Flora", note="Owes us", **BY)
    sign_ups.set_terms(event, open=True, closes_at=None, cap=4, **BY)
    keys = {name: name.ljust(22, "x") for name in ("Siv", "Tor")}
    for name, key in keys.items():
        sign_ups.sign_up(event, name, "", "900 00 000", key=key, address="127.0.0.1")
    front = text(visitor, PUBLIC)
    for part in (
        *("6–7 March 2027", "Hei <i> See", "Entry fee 200 kr Vipps 5", "Join the waiting list"),
        *("Sunday 7 March 10:00 Sitting 2", "Who is coming (4)", "1 more is on the waiting list"),
        "Player 1 Flora Player 2 Player 3 Siv",
    ):
        assert part in front
    assert not [secret for secret in ("Tor", "Player 4", "900", "Owes") if secret in front]
    # One who waits is not asked to pay.
    asked = ["Vipps 5" in text(visitor, f"{PUBLIC}sign-up/{key}/") for key in keys.values()]
    assert asked == [True, False]
    draw(event)
    assert "Vipps 5" not in text(visitor, PUBLIC)
    assert f'href="{PUBLIC}programme/"' in visitor.get(PUBLIC).text
    assert "Vipps 5" in text(visitor, f"{PUBLIC}programme/")


def test_a_slip_has_the_times_also_of_what_is_not_drawn(event):
    plan(event)
    slips = words(seating.slips(event, draw(event)[0].sitting).pages[0].body)
    for part in (
        "Sitting 1 Sat 10:00 Table 1",
        "Sitting 2 Sun 10:00 Table",
        "Sun 11:00 Prize-giving",
    ):
        assert slips.count(part) == 4


def test_the_api_suggests_stores_and_delays(api, event):
    api.patch(API, {"date": "2027-03-06", "end_date": "2027-03-07"})
    suggested = api.get(f"{API}programme/suggestion/?starts=10:00").json()
    stored = api.put(f"{API}programme/", suggested).json()
    assert refusal(api.put(f"{API}programme/", suggested)) == (409, "programme_changed")
    assert api.put(f"{API}programme/", stored).json() == stored
    moved = api.post(f"{API}programme/delay/", {"first": stored["items"][2]["uid"], "minutes": 5})
    assert moved.json()["items"][2] == stored["items"][2] | {
        "starts_at": "2027-03-07T10:05:00+01:00"
    }
    unknown = {"items": [{"sitting": 3, "starts_at": "2027-03-06T10:00"}]}
    assert refusal(api.put(f"{API}programme/", unknown)) == (400, "invalid")
    written = api.patch(f"{API}invitation/", {"fee": " 200  kr"}).json()
    assert written == {"description": "", "fee": "200 kr", "payment": ""}
