"""The programme, and what it does when the format, the date or the day changes."""

from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta
from itertools import pairwise

import icalendar
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.building import BY, SHORT, draw, new_event, play, play_sitting, player
from tests.support.programmes import SATURDAY, SUNDAY, plan, times, told
from tournaments.archiving.export import export_event
from tournaments.archiving.loading import load
from tournaments.common.exceptions import Conflict, Refused
from tournaments.draws import clocks
from tournaments.events import finishing, scheduling, timetable
from tournaments.events.copying import copy_event
from tournaments.events.format import add_stage, change_event, change_stage, drop_stage
from tournaments.events.invitation import change_invitation, stored_invitation
from tournaments.events.letterhead import dates
from tournaments.events.programme import Item, PlannedSitting, programme_of, stored_programme
from tournaments.events.undo import undo
from tournaments.models import Stage
from tournaments.players import privacy

# Version 1 at a table of four is 20 minutes of dealing and 440 cards of 5 seconds: an hour.
PLANNED = [
    "06 09:30 Check-in",
    "06 10:00 Sitting 1 · Qualifying",
    "06 11:10 Sitting 2 · Qualifying",
    "06 12:10 Lunch",
    "06 12:55 Sitting 3 · Qualifying",
    "07 10:00 Sitting 4 · Qualifying",
    "07 11:10 Sitting 5 · Final",
    "07 12:10 Prize-giving",
]
CALENDAR = "/api/v1/events/selbu-open/programme.ics"


@pytest.fixture
def event(organiser):
    stages = [{"sitting_count": 4}, {"sitting_count": 1, "cut": 4}]
    plan(event := new_event(organiser, 4, stages=stages, language="en", venue="Hall 1, Selbu"))
    return event


def delay(event, index, minutes):
    return scheduling.delay(event, stored_programme(event).items[index].uid, minutes, **BY)


def test_a_delay_moves_the_rest_of_its_day_and_can_be_undone(event):
    assert (times(event), dates(event)) == (PLANNED, "6–7 March 2027")
    before = stored_programme(event)
    first = delay(event, 2, 20)
    moved = ["06 11:30 Sitting 2 · Qualifying", "06 12:30 Lunch", "06 13:15 Sitting 3 · Qualifying"]
    assert times(event) == [*PLANNED[:2], *moved, *PLANNED[5:]]
    with pytest.raises(Conflict, match="has just been changed"):
        scheduling.delay(event, before.items[2].uid, 20, version=before.version, **BY)
    with pytest.raises(Refused, match="“Lunch” must start after “Sitting 2"):
        delay(event, 3, -60)
    second = delay(event, 5, 5)
    with pytest.raises(Conflict, match="has changed since"):
        undo(event, first.pk, **BY)
    undo(event, second.pk, **BY)
    undo(event, first.pk, **BY)
    assert stored_programme(event) == before


def test_an_evening_that_passes_midnight_is_still_one_day(organiser):
    plan(event := new_event(organiser, 4, language="en"), last=SATURDAY, starts=time(21))
    delay(event, 3, 50)
    delay(event, 2, 10)
    assert times(event)[2:] == ["06 22:20 Sitting 2", "07 00:20 Sitting 3", "07 01:20 Prize-giving"]
    assert (event.date, event.end_date) == (SATURDAY, None)


def test_only_a_clock_set_to_the_programme_follows_it_and_only_until_play_begins(event):
    sittings = [draw(event, force=True)[0].sitting for _ in range(3)]
    ten = datetime(2027, 3, 6, 9, tzinfo=UTC)
    for sitting, minutes in zip(sittings, (0, 70, 180), strict=True):
        clocks.set_clock(sitting, ten + timedelta(minutes=minutes), 60, **BY)
    play(sittings[0].tables.get(), 1)
    delay(event, 1, 15)
    ends = [(one.ends_at - ten) // timedelta(minutes=1) for one in event.sittings.all()]
    assert ends == [60, 145, 240]


def test_the_sittings_that_remain_keep_their_times_when_the_format_changes(event):
    qualifying, final = event.stages.all()
    change_stage(qualifying, sitting_count=3, **BY)
    assert times(event) == [*PLANNED[:5], "07 11:10 Sitting 4 · Final", PLANNED[7]]
    add_stage(event, number=2, sitting_count=1, cut=4, **BY)
    assert [one.title for one in stored_programme(event).untimed] == ["Sitting 4 · Semi-final"]
    assert times(event)[5] == "07 11:10 Sitting 5 · Final"
    drop_stage(final, **BY)
    assert times(event) == [*PLANNED[:5], PLANNED[7]]


def test_an_event_that_is_finished_early_does_not_show_what_was_not_played(organiser):
    plan(event := new_event(organiser, 4, rules=SHORT, language="en"))
    play_sitting(event)
    finishing.finish(event, **BY)
    titles = [item.title for item in programme_of(event).items]
    assert titles == ["Check-in", "Sitting 1", "Prize-giving"]


def test_the_programme_moves_with_the_date_and_keeps_its_times_in_summer(event):
    change_event(event, date=date(2027, 3, 5), end_date=SUNDAY, **BY)
    assert times(event) == PLANNED
    change_event(event, date=SATURDAY, end_date=SUNDAY, **BY)
    # The clocks go forward in the night between these two days.
    change_event(event, date=date(2027, 3, 27), **BY)
    assert times(event) == [f"{int(line[:2]) + 21}{line[2:]}" for line in PLANNED]
    assert [stored_programme(event).item_for(n).starts_at.hour for n in (1, 4)] == [9, 8]
    assert event.end_date == date(2027, 3, 28)
    for days, cause in (
        ({"date": None}, "needs a date"),
        ({"end_date": None}, "would go on until Sunday 28 March"),
        ({"end_date": SUNDAY}, "cannot come before the first"),
        ({"date": date(9999, 12, 31)}, "must lie in the years"),
    ):
        with pytest.raises(Refused, match=cause):
            change_event(event, **days, **BY)


def test_a_copy_gets_the_invitation_and_on_its_own_date_the_programme(event, organiser):
    change_invitation(event, fee="200 kr", **BY)
    copy = copy_event(event, organiser, "Next year", date=date(2028, 7, 6))
    assert (times(copy), copy.end_date) == (PLANNED, date(2028, 7, 7))
    assert stored_invitation(copy).fee == stored_invitation(event).fee == "200 kr"
    assert not copy.programme_items.filter(uid__in=event.programme_items.values("uid")).exists()
    assert times(copy_event(event, organiser, "Rehearsal")) == []


def test_the_calendar_knows_each_item_again_after_a_delay(event, visitor):
    def entries():
        reply = visitor.get(CALENDAR, headers={"Accept": "text/calendar"})
        assert reply["Content-Type"] == "text/calendar; charset=utf-8"
        return icalendar.Calendar.from_ical(reply.content).walk("VEVENT")

    change_event(event, name="NM; BEGIN:VEVENT, æøå", **BY)
    before = entries()
    delay(event, 1, 20)
    after = entries()
    assert len({entry["uid"] for entry in before}) == 8
    assert [entry["uid"] for entry in after] == [entry["uid"] for entry in before]
    assert after[1]["sequence"] > before[1]["sequence"]
    assert (after[1].start, after[1].end) == tuple(
        datetime(2027, 3, 6, hour, 20, tzinfo=UTC) for hour in (9, 10)
    )
    assert after[1]["summary"] == "Sitting 1 · Qualifying – NM; BEGIN:VEVENT, æøå"
    assert after[1]["location"] == "Hall 1, Selbu"
    scheduling.set_programme(event, [], version=stored_programme(event).version, **BY)
    assert [(one.start, one.end) for one in entries()] == [(SATURDAY, date(2027, 3, 8))]


def test_anonymising_reads_the_invitation_and_the_breaks(event):
    change_invitation(event, description="Welcome!\r\nAsk Player 2.", payment="To Player 2", **BY)
    old = stored_programme(event)
    items = [replace(old.items[0], name="A speech by Player 2"), *old.items[1:]]
    scheduling.set_programme(event, items, version=old.version, **BY)
    privacy.anonymise(player(event, 2), **BY)
    assert stored_invitation(event).description == "Welcome!\nAsk Anonymous 2."
    assert b"Player 2" not in export_event(event)


@pytest.mark.parametrize(
    ("old", "new"),
    [(b'"stage":2,"position":1', b'"stage":3,"position":1'), (b'"position":2', b'"position":1')],
)
def test_an_archive_whose_programme_does_not_fit_the_format_is_refused(event, organiser, old, new):
    with pytest.raises(Refused, match=r"“programme\[\d\]” does not fit"):
        load(export_event(event).replace(old, new), organiser)


def test_lining_up_makes_room_for_a_break_and_takes_later_sittings_to_the_next_day(event):
    items = list(stored_programme(event).items)
    items[4] = replace(items[4], starts_at=datetime(2027, 3, 7, 8, tzinfo=UTC))
    items.append(Item(items[1].starts_at + timedelta(minutes=30), 20, name="Coffee"))
    assert [line.partition(" ·")[0] for line in told(timetable.lined_up(items))] == [
        *("06 09:30 Check-in", "06 10:00 Sitting 1", "06 11:00 Coffee", "06 11:20 Sitting 2"),
        *("06 12:20 Lunch", "07 09:00 Sitting 3", "07 10:10 Sitting 4", "07 11:20 Sitting 5"),
        "07 12:20 Prize-giving",
    ]
    assert told(timetable.lined_up(items, played=2))[3] == PLANNED[2]


@settings(max_examples=50)
@given(st.lists(st.tuples(st.integers(0, 600), st.integers(1, 60), st.booleans()), max_size=8))
def test_a_day_that_is_lined_up_has_its_sittings_in_order_and_nothing_at_once(rows):
    morning = datetime(2027, 3, 6, 8, tzinfo=UTC)
    items = [
        Item(
            morning + timedelta(minutes=at),
            minutes,
            PlannedSitting(n, Stage(), n, 1) if plays else None,
        )
        for n, (at, minutes, plays) in enumerate(rows, 1)
    ]
    lined = timetable.lined_up(items)
    assert sorted(item.uid for item in lined) == sorted(item.uid for item in items)
    assert all(one.ends_at <= other.starts_at for one, other in pairwise(lined))
    assert [i.sitting for i in lined if i.sitting] == [i.sitting for i in items if i.sitting]
