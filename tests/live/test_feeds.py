import random
import re

import pytest

from tests.support.building import ORGANISER, change, draw, new_event, play, save
from tests.support.following import played, two_tables
from tournaments.core import access
from tournaments.core.cache import Version
from tournaments.events import details, finishing, hall, screens
from tournaments.live.board import board, stream_head
from tournaments.live.feeds import StandingsFeed
from tournaments.players import editing
from tournaments.printing.printed_cards import note_printed
from tournaments.sheets import confirming, paper


def look(feed, event):
    event.refresh_from_db()
    return feed.update(event)


def following(event):
    feed = StandingsFeed()
    look(feed, event)
    return feed


def test_a_message_holds_only_the_figures_that_changed(organiser, django_assert_num_queries):
    event, (table, _) = two_tables(organiser)
    feed = following(event)

    save(table, 1, [1, 0, 0, 1])
    assert look(feed, event)["rows"] == []

    save(table, 1, [1, 0, 0, 1], [1, 0, 0, 0])
    with django_assert_num_queries(5):
        message = look(feed, event)
    assert message["tables"] == {table.pk: event.revision}
    assert message["rows"] == [
        (1, 11, 12 * 420, 0, 1, 0, 1),
        (2, 10, 6 * 420, 0, 1, 0, 1),
        (3, 10, 6 * 420, 0, 1, 0, 1),
        (4, 0, 0, 0, 0, 0, 1),
    ]


def test_the_opening_brings_just_what_a_page_lacks(organiser):
    event, _ = played(organiser)
    feed = following(event)

    def players(since):
        return [row[0] for row in feed.opening(since)["rows"]]

    assert players(event.revision) == players(None) == []
    assert players(event.revision - 2) == [5, 6, 7, 8]
    assert players(event.revision - 3) == [1, 2, 3, 4, 5, 6, 7, 8]


def test_hiding_the_standings_silences_a_stream_that_is_open(organiser):
    event, (table, _) = two_tables(organiser)
    feed = following(event)
    change(event, visibility="hidden")
    look(feed, event)

    save(table, 1, [1, 0, 0, 1], [1, 0, 0, 0])

    assert look(feed, event)["rows"] == feed.opening(event.structure_revision)["rows"] == []


@pytest.mark.parametrize("visibility", ["live", "confirmed"])
@pytest.mark.parametrize("seed", range(3))
def test_a_page_that_follows_the_messages_equals_a_fresh_one(organiser, visibility, seed):
    final = {"sitting_count": 1, "cut": 8, "carry_over": True}
    event, tables = two_tables(organiser, stages=[{"sitting_count": 2}, final])
    change(event, visibility=visibility)
    rng, feed, scores = random.Random(seed), following(event), access.public_scores(event)
    shown, figures = None, {}

    def keep_up():
        nonlocal shown, figures
        message = look(feed, event)
        fresh = {row[0]: row for row in board(event, scores)["rows"]}
        assert stream_head(event).items() <= message.items()
        if message["layout"] != shown:
            shown, figures = message["layout"], dict(fresh)
        figures |= {row[0]: row for row in message["rows"]}
        assert figures == fresh

    first = tables[0]
    for sitting in range(3):
        tables = draw(event) if sitting else tables
        keep_up()
        for table in tables:
            steps = [lambda t: play(t, 1, seed=seed), lambda t: play(t, seed=seed)]
            if table != first and rng.random() < 0.4:
                steps = [
                    lambda t: paper.set_on_paper(t, True, by=ORGANISER),
                    lambda t: paper.enter_totals(t, [21, 20, 11, 10], [2, 2, 1, 1], by=ORGANISER),
                ]
            for step in [*steps, lambda t: confirming.confirm(t, by=ORGANISER)]:
                step(table)
                keep_up()
    save(first, 1, [1, 1, 1, 1], [0, 0, 0, 1], by=ORGANISER, reason="Misread")
    keep_up()


def test_a_new_layout_says_whether_its_rows_are_all_that_changed(organiser):
    event, (table, _) = two_tables(organiser)
    feed = following(event)

    save(table, 1, [1, 0, 0, 1], [1, 0, 0, 0])
    change(event, name="Selbu Cup")
    message = look(feed, event)
    assert message["continues"]
    assert [row[:2] for row in message["rows"]] == [(1, 11), (2, 10), (3, 10), (4, 0)]

    for visibility in ("hidden", "live"):
        change(event, visibility=visibility)
        message = look(feed, event)
        assert (message.get("continues"), message["rows"]) == (None, [])


def test_a_players_seats_are_those_of_the_two_sittings_to_come(organiser):
    event, tables = two_tables(organiser)
    draw(event, tables=[[5, 6, 7, 8], [4, 3, 1, 2]], force=True)
    draw(event, tables=[[2, 1, 7, 8], [4, 3, 5, 6]], force=True)
    feed = following(event)
    assert feed.own(1)["seats"] == [(1, 1, 1), (2, 2, 3)]

    for table in tables:
        play(table)
    look(feed, event)
    assert feed.own(1)["seats"] == [(2, 2, 3), (3, 1, 2)]
    assert feed.own(99)["seats"] == []


@pytest.mark.parametrize("values", [{"paid": True}, {"note": "Late"}, {"checked_in": True}])
def test_a_private_change_leaves_the_layout_and_every_public_page(client, organiser, values):
    event, _ = played(organiser)

    def shown():
        event.refresh_from_db()
        paths = ("", "seating/", "player/1/", "statistics/", "hall/", "sheet/1/1/")
        pages = [client.get(f"/e/selbu-open/{path}").text for path in paths]
        return [re.sub(r'revision(="|&quot;:)\d+|<noscript>.*', "", page) for page in pages]

    before, revision = shown(), event.revision
    editing.edit(event.players.get(number=1), **values, by=ORGANISER)
    note_printed(event, event.tables.all(), "hall", seen=Version.of(event), by=ORGANISER)

    assert shown() == before
    assert event.revision == revision + 2


def test_checking_in_is_not_private_where_it_decides_who_plays(organiser):
    event = new_event(organiser, 8)
    details.change_details(event, checked_in_only=True, by=ORGANISER)
    editing.edit(event.players.get(number=1), checked_in=True, by=ORGANISER)
    event.refresh_from_db()
    assert event.structure_revision == event.revision


def test_a_correction_after_the_finish_makes_every_page_fetch_its_winners(organiser):
    event, (table, _) = played(organiser)
    finishing.finish(event, by=ORGANISER)
    feed, finished = following(event), event.revision

    save(table, 2, [2, 2, 1, 1], [0, 2, 0, 0], by=ORGANISER, reason="Misread")

    assert look(feed, event)["layout"] == stream_head(event)["layout"] == finished + 1


def test_phones_fetch_when_the_ceremony_begins_and_the_result_is_out_but_not_between(organiser):
    event, _ = played(organiser)
    finishing.finish(event, by=ORGANISER)
    feed = following(event)

    def who_fetches(act, value):
        before = stream_head(event)
        act(event, value, by=ORGANISER)
        message = look(feed, event)
        if message["layout"] != before["layout"]:
            return "all"
        return "screens" if message["steerings"] != before["steerings"] else "nobody"

    steps = [who_fetches(hall.show_podium, step) for step in (0, 1, 2, 3)]
    assert steps == ["all", "screens", "screens", "all"]
    assert [who_fetches(screens.hold_result, held) for held in (True, False)] == ["all", "all"]
