from datetime import timedelta

import pytest
from django.utils import timezone

from scoring import house_rules
from tests.support.building import ORGANISER, draw, new_event, play, save
from tournaments.common.exceptions import Refused
from tournaments.demo import autoplay, championship
from tournaments.draws import drawing
from tournaments.events import finishing
from tournaments.events.copying import copy_event
from tournaments.events.format import change_event
from tournaments.models import Draft, Event, Player, Round
from tournaments.players import entering
from tournaments.sheets import interruptions
from tournaments.standings.ceremony import ceremony


@pytest.fixture
def event(organiser):
    return championship.start_demo(organiser)


def tick(times=1, after=autoplay.PACE):
    for _time in range(times):
        autoplay.play_demos(timezone.now() + after)


def rounds(table):
    return list(table.rounds.values_list("bids", "tricks"))


def end_all_but(event, *numbers):
    for table in event.tables.exclude(number__in=numbers):
        interruptions.end_game(table, by=ORGANISER)


def test_a_demo_begins_with_24_players_at_six_tables(event):
    assert (event.demo, event.players.count(), event.tables.count()) == (True, 24, 6)
    assert len({player.name.split()[0] for player in event.players.all()}) == 24


def test_a_second_click_gives_the_same_demo(event, organiser):
    assert (championship.start_demo(organiser), Event.objects.count()) == (event, 1)


def test_the_tables_take_turns_to_bid_and_then_to_take_tricks(event):
    tick(7)
    assert [(t.rounds.count(), t.complete) for t in event.tables.all()] == [
        (0, 0),
        (1, 1),
        (1, 1),
        (1, 0),
        (1, 0),
        (1, 0),
    ]


def test_a_second_server_does_not_double_the_pace(event):
    tick()
    autoplay.play_demos(event.changes.latest("pk").at + autoplay.PACE / 2)
    assert Round.objects.count() == 1


def test_left_alone_it_plays_to_the_end_but_never_at_the_visitors_table(event):
    change_event(event, rules=house_rules.from_data({"cards": [1, 2]}), by=ORGANISER)
    # Five tables of two rounds, bids and tricks, in each of three sittings, and then two finals.
    # Each sitting before it also takes an ending and a draw, and the finals a finish.
    tick(3 * (5 * 2 * 2 + 2) + 2 * 2 * 2 + 1, after=autoplay.VISITOR_TIMEOUT)
    event.refresh_from_db()
    assert event.finished_at
    assert [table.rounds.count() for table in event.tables.filter(number=1).order_by("pk")] == [
        0,
        0,
        0,
        2,
    ]
    assert Round.objects.count() == 3 * 5 * 2 + 2 * 2

    finishing.resume(event, by=ORGANISER)
    tick(after=autoplay.VISITOR_TIMEOUT)
    assert Event.objects.get().finished_at is None


def test_the_visitors_game_is_ended_only_after_a_long_silence_and_keeps_its_rounds(event):
    end_all_but(event, 1)
    table = event.tables.get(number=1)
    save(table, 1, [1, 1, 0, 0], [1, 0, 0, 0])
    save(table, 2, [2, 2, 0, 0])

    tick(after=autoplay.VISITOR_TIMEOUT / 2)
    assert not event.tables.get(number=1).finished
    tick(after=autoplay.VISITOR_TIMEOUT)
    assert event.tables.get(number=1).ended_after == 1
    assert rounds(table) == [([1, 1, 0, 0], [1, 0, 0, 0]), ([2, 2, 0, 0], None)]


def test_the_next_sitting_follows_a_short_break_when_the_visitor_has_finished(event):
    end_all_but(event, 1)
    play(event.tables.get(number=1))
    tick()
    assert event.sittings.count() == 1
    tick(after=autoplay.BREAK)
    assert event.sittings.count() == 2


def test_any_table_where_a_person_enters_something_is_theirs(event):
    end_all_but(event, 2, 3)
    table = event.tables.get(number=2)
    save(table, 1, [1, 1, 1, 1])
    tick(4)
    assert rounds(table) == [([1, 1, 1, 1], None)]
    assert event.tables.get(number=3).complete == 2


def test_the_visitors_own_draft_is_waited_for_and_then_published_as_it_is(event):
    end_all_but(event)
    tables = [list(range(first, first + 4)) for first in range(1, 25, 4)]
    drawing.make_draft(event, tables=tables)
    tick(after=autoplay.BREAK)
    assert Draft.objects.exists()
    tick(after=autoplay.VISITOR_TIMEOUT)
    seats = event.sittings.get(number=2).seats.order_by("table__number", "position")
    assert [seat.player.number for seat in seats] == list(range(1, 25))


def test_it_waits_while_a_real_event_is_played(event, stranger):
    real = new_event(stranger)
    tick()
    assert Round.objects.count() == 1
    draw(real)
    tick(after=timedelta(minutes=14))
    assert Round.objects.count() == 1
    tick(after=timedelta(minutes=16))
    assert list(Round.objects.values_list("table__event", flat=True)) == [event.pk] * 2


def crowd(event):
    entering.enter(event, [Player(name=f"Guest {n}", number=0) for n in range(37)], by=ORGANISER)


def wear_out(event):
    Event.objects.update(revision=autoplay.MOST_CHANGES)


def leave_nobody_to_draw(event):
    end_all_but(event)
    event.players.update(withdrawn=True)


@pytest.mark.parametrize("spoil", [crowd, wear_out, leave_nobody_to_draw])
def test_it_stops_for_good_when_it_has_been_made_into_something_else(event, spoil):
    spoil(event)
    tick(after=autoplay.VISITOR_TIMEOUT)
    assert (autoplay.playing().count(), Round.objects.count()) == (0, 0)


def test_a_deleted_demo_costs_one_query_a_tick(event, django_assert_num_queries):
    tick(3)
    championship.delete_demo(event)
    with django_assert_num_queries(1):
        tick()
    assert (Event.objects.count(), Round.objects.count()) == (0, 0)


def test_a_copy_of_a_demo_is_an_ordinary_event(event, organiser):
    assert copy_event(event, organiser, "Selbu Open").title == "Selbu Open"


def test_skipping_ahead_reaches_two_finals_and_a_winner_for_every_prize(event):
    change_event(event, rules=house_rules.from_data({"cards": [1, 2, 3]}), by=ORGANISER)
    tick(7)
    for number in (1, 1, 2, 3):
        autoplay.skip_ahead(event, number)
    assert [t.group for t in event.tables.filter(sitting__number=4, finished=False)] == ["A", "B"]
    autoplay.skip_ahead(event, 4)
    event.refresh_from_db()
    assert Round.objects.count() == (3 * 6 + 2) * 3
    titles = dict.fromkeys(step.award.prize.title for step in ceremony(event))
    assert list(titles) == ["Club table", "Veteran", "Junior", "B final", "Overall"]
    assert event.result_held


def test_skipping_ahead_ends_the_visitors_own_game_where_it_stands(event):
    end_all_but(event, 1)
    table = event.tables.get(number=1)
    save(table, 1, [1, 1, 1, 1], [1, 0, 0, 0])
    autoplay.skip_ahead(event, 1)
    assert (rounds(table), event.sittings.count()) == ([([1, 1, 1, 1], [1, 0, 0, 0])], 2)


def test_a_real_event_is_never_skipped_or_held_up(event, stranger):
    real = new_event(stranger)
    draw(real)
    for refused in (real, event):
        with pytest.raises(Refused):
            autoplay.skip_ahead(refused, 1)
    assert not Round.objects.exists()
