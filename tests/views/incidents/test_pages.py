import re

import pytest

from tests.support.building import (
    ORGANISER,
    SHORT,
    TRICKS_COUNT,
    draw,
    new_event,
    play,
    play_results,
    save,
)
from tests.support.incidents import INCIDENTS as PAGE
from tests.support.incidents import report, undo_addresses
from tests.support.storage import queries
from tournaments.draws import inputs
from tournaments.players import withdrawals
from tournaments.sheets import interruptions
from tournaments.standings.ranking import compute


@pytest.fixture
def event(organiser):
    """Table 1 has played a round. Tables 2 and 3 have not started."""
    event = new_event(organiser, 9, rules=SHORT)
    first, *_ = draw(event, tables=[[1, 2, 3], [4, 5, 6], [7, 8, 9]])
    save(first, 1, [1, 1, 0], [1, 0, 0])
    return event


def state(event):
    event.refresh_from_db()
    return (
        compute(event).result,
        inputs.seatings(list(event.sittings.all())),
        list(event.players.values_list("number", "withdrawn")),
        list(event.tables.values_list("finished")),
    )


@pytest.mark.parametrize(
    ("incident", "values", "says"),
    [
        ("adjust", {"player": 1, "points": -10, "reason": "Revoke"}, "Player 1: adjusted by −10."),
        ("leave", {"player": 1}, "Player 1 left after round 1."),
        ("leave", {"player": 1, "withdraw": "on"}, "Player 1 has withdrawn."),
        ("end", {"table": 1}, "The game at table 1 has ended."),
        (
            "end",
            {"table": "none"},
            "1 game has ended. Tables 2 and 3 are on paper or have no complete",
        ),
        ("move", {"player": 4, "table": 3}, "Tables 2 and 3 need new score cards."),
        ("move", {"player": 4, "table": "none"}, "Table 2 needs a new score card."),
        ("swap", {"one": 4, "other": 9}, "Tables 2 and 3 need new score cards."),
        ("enter", {"name": "Late Larsen"}, "Late Larsen is entered, with start number 10."),
        ("withdraw", {"player": 2}, "Player 2 has withdrawn."),
        ("disqualify", {"player": 1, "reason": "Peeking"}, "Player 1 is disqualified."),
    ],
)
def test_every_accident_has_an_undo(pages, event, incident, values, says):
    before = state(event)
    reply = report(pages, incident, **values)
    assert says in reply.text
    assert state(event) != before
    assert "That has been undone." in pages.post(undo_addresses(reply)[0], follow=True).text
    assert state(event) == before


def test_undoing_time_up_leaves_a_game_that_was_ended_before(pages, event):
    interruptions.end_game(event.tables.get(number=1), by=ORGANISER)
    save(event.tables.get(number=2), 1, [1, 1, 0], [1, 0, 0])
    event.tables.filter(number=3).update(on_paper=True)
    reply = report(pages, "end", table="none")
    assert list(event.tables.values_list("finished", flat=True)) == [True, True, False]
    pages.post(undo_addresses(reply)[0])
    assert list(event.tables.values_list("finished", flat=True)) == [True, False, False]


def test_what_is_in_force_can_be_undone_later(pages, event):
    before = state(event)
    report(pages, "adjust", player=1, points=5, reason="<b>Kind</b>")
    report(pages, "leave", player=2)
    report(pages, "end", table=1)
    report(pages, "withdraw", player=3)
    report(pages, "disqualify", player=4, reason="Peeking")
    page = pages.get(PAGE)
    assert "(&lt;b&gt;Kind&lt;/b&gt;)" in page.text
    for address in undo_addresses(page):
        pages.post(address)
    assert state(event) == before


def test_a_refusal_stands_beside_its_field_and_keeps_what_was_typed(pages, event):
    reply = report(pages, "adjust", player=1, points=0, reason="Revoke in round 4")
    assert re.search(r'id="id_adjust-points_error"><li>Give 1 to 1000 points', reply.text)
    assert 'value="Revoke in round 4"' in reply.text


def test_a_form_applies_to_the_sitting_that_was_on_the_screen(pages, event):
    for table in event.tables.all():
        play(table)
    draw(event)
    data = {"adjust-player": 1, "adjust-points": 5, "adjust-reason": "Revoke"}
    pages.post(PAGE, data | {"incident": "adjust", "sitting": 1})
    assert event.adjustments.get().sitting.number == 1


def test_a_tables_page_offers_only_its_players(pages, event):
    text = pages.get(f"{PAGE}1/1/").text
    assert "Player 3, table 1" in text
    assert "Player 4, table 2" not in text
    assert "Change the seating" not in text


def test_an_empty_chair_is_pointed_out_and_mended_with_one_click(pages, organiser):
    event = new_event(organiser, 8, rules=SHORT)
    draw(event, tables=[[1, 2, 3, 4], [5, 6, 7, 8]])
    withdrawals.set_withdrawn(event.players.get(number=6), True, by=ORGANISER)
    assert "has not started: Player 6." in pages.get("/o/selbu-open/").text
    pages.post(f"{PAGE}mend-seating/", {"sitting": 1})
    assert state(event)[1] == [((1, 2, 3, 4), (5, 7, 8))]


def test_a_shared_first_place_is_settled_by_a_play_off(pages, organiser):
    event = new_event(organiser, 2, rules=TRICKS_COUNT, stages=[{"sitting_count": 1}])
    play_results(event, {1: 5, 2: 5})
    before = state(event)
    reply = report(pages, "first", winner=2)
    assert [(row.rank, row.player) for row in state(event)[0]] == [(1, 2), (2, 1)]
    pages.post(undo_addresses(reply)[0])
    assert state(event) == before


def test_the_clock_is_set_from_a_time_of_day(pages, event):
    event.date = "2099-05-04"
    event.save(update_fields=["date"])
    pages.post(f"{PAGE}1/clock/", {"starts": "14:30", "minutes": 45})
    pages.post(f"{PAGE}1/clock/", {"do": "longer"})
    assert event.sittings.get().ends_at.isoformat() == "2099-05-04T13:20:00+00:00"
    assert "Give a start time" in pages.post(f"{PAGE}1/clock/", {"minutes": 0}, follow=True).text


def test_the_page_costs_the_same_queries_in_a_large_event(pages, organiser):
    counts = []
    for players in (20, 200):
        event = new_event(organiser, players, rules=SHORT, stages=[{"sitting_count": 1}])
        draw(event)
        counts.append(queries(pages.get, f"/o/{event.slug}/incidents/"))
    assert counts[0] == counts[1]
