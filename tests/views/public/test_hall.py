import re

import pytest

from tests.support.building import (
    ORGANISER,
    TRICKS_COUNT,
    change,
    draw,
    new_event,
    play,
    play_results,
    save,
)
from tests.support.following import WITH_FINAL, played, two_tables
from tests.support.groups import qualified
from tests.support.replies import rows, text, words
from tournaments.events import finishing
from tournaments.sheets import adjustments, confirming

HALL, CONTROLS = "/e/selbu-open/hall/", "/o/selbu-open/hall/"


def scene(client):
    return re.search(r'data-scene="(\w+)"', client.get(HALL).text)[1]


def test_the_screen_shows_the_seating_until_most_tables_play(visitor, organiser):
    event = new_event(organiser, 8)
    assert scene(visitor) == "welcome"

    one, other = draw(event, tables=[[1, 2, 3, 4], [5, 6, 7, 8]])
    save(one, 1, [1, 0, 0, 1])
    assert "Player 4 Table 1 Player 5 Table 2" in text(visitor, HALL)

    save(other, 1, [1, 0, 0, 1])
    assert scene(visitor) == "standings"


def test_the_final_table_shows_the_bids_as_they_are_made(visitor, organiser):
    event, _ = played(organiser, stages=WITH_FINAL)
    (table,) = draw(event, tables=[[1, 5, 6]], advance=[6])
    save(table, 1, [1, 0, 1], [1, 0, 0])
    save(table, 2, [2, 0, 1])

    assert (
        "Round 2 of 2 Player 1 Player 5 Player 6 1 card 1/1 ✓ 0/0 ✓ 1/0 "
        "2 cards bids 2 bids 0 bids 1 Points 11 10 0"
    ) in text(visitor, HALL)

    for visibility in ("confirmed", "hidden"):
        change(event, visibility=visibility)
        assert scene(visitor) != "final"


def test_the_final_table_shows_five_rounds_from_the_start_and_marks_the_leader(visitor, organiser):
    (table,) = draw(new_event(organiser, 3))

    def shown():
        page = visitor.get(HALL).text
        return re.findall(r'id="round-(\d+)"', page), re.findall(r'"lead">(\d+)', page)

    assert shown() == (["1", "2", "3", "4", "5"], [])
    save(table, 1, [1, 0, 1], [1, 0, 0])
    assert shown() == (["1", "2", "3", "4", "5"], ["11"])
    assert text(visitor, HALL).count("deals") == 1


def test_the_podium_gives_away_one_place_a_click(visitor, pages, organiser):
    event, _ = played(organiser)
    change(event, visibility="hidden")
    finishing.finish(event, by=ORGANISER)

    def after(step):
        pages.post(f"{CONTROLS}podium/", {"step": step})
        return re.findall(r"Player (\d)", visitor.get(HALL).text)

    assert after(0) == []
    assert after(1) == after(1) == ["2", "6"]
    assert "Reveal place 2" in text(pages, CONTROLS)
    assert after(2) == ["5", "2", "6"]
    assert after(3) == ["1", "5", "2", "6"]
    assert after("") == []


def test_the_ceremony_waits_for_the_end(visitor, pages, organiser):
    played(organiser)

    reply = pages.post(f"{CONTROLS}podium/", {"step": 3}, headers={"Referer": CONTROLS})

    assert 'role="alert"' in pages.get(reply["Location"]).text
    assert scene(visitor) == "standings"


def test_an_announcement_reaches_the_hall_and_the_phones(visitor, pages, organiser):
    two_tables(organiser)

    pages.post(CONTROLS, {"text": "Waffles <now>"})
    assert "Waffles <now>" in text(visitor, HALL)
    assert "Waffles <now>" in text(visitor, "/e/selbu-open/player/1/")

    too_long = pages.post(CONTROLS, {"text": "x" * 501}).text
    assert "at most 500 characters" in too_long
    assert "x" * 501 in too_long

    pages.post(CONTROLS, {"text": "Waffles <now>", "clear": ""})
    assert "Waffles" not in text(visitor, HALL)


@pytest.mark.parametrize("address", [CONTROLS, f"{CONTROLS}podium/"])
def test_outsiders_do_not_control_the_screen(visitor, organiser, stranger, address):
    new_event(organiser, 0)
    assert visitor.post(address).status_code == 302

    visitor.force_login(stranger)
    assert visitor.post(address).status_code == 404


def footer(client):
    """The totals under the table's rounds, and the one that is marked."""
    foot = client.get(HALL).text.partition("<tfoot>")[2].partition("</tfoot>")[0]
    return words(foot), re.findall(r'"lead">(\d+)', foot)


def test_a_tables_points_are_said_to_include_adjustments(visitor, organiser):
    (table,) = draw(event := new_event(organiser, 3, rules=TRICKS_COUNT))
    play(table, 1)
    assert "Adjustments" not in text(visitor, HALL)
    adjustments.adjust(table.sitting, event.players.get(number=2), -2, "Revoke", by=ORGANISER)
    assert "Adjustments are included: Player 2 −2." in text(visitor, HALL)
    assert "Adjustments are not included." in text(visitor, "/e/selbu-open/sheet/1/1/")


def test_the_leader_of_a_final_with_carry_over_is_the_leader_in_all(visitor, organiser):
    stages = [{"sitting_count": 1}, {"sitting_count": 1, "cut": 2, "carry_over": True}]
    event = new_event(organiser, 3, rules=TRICKS_COUNT, stages=stages)
    play_results(event, {1: 8, 2: 2, 3: 0})
    play_results(event, {1: 4, 2: 6})
    assert footer(visitor) == ("This game 4 6 In all 12 8", ["12"])


@pytest.mark.parametrize(
    ("ranking", "shown"),
    [
        ("points", ("This game 2 5 3 In all 12 5 3", ["12"])),
        ("placement", ("This game 2 5 3 Placement 12 15 9", ["15"])),
    ],
)
def test_the_leader_at_a_club_nights_only_table_is_that_of_the_standings(
    visitor, organiser, ranking, shown
):
    event = new_event(organiser, 3, rules=TRICKS_COUNT, ranking=ranking)
    play_results(event, {1: 10, 2: 0, 3: 0})
    play_results(event, {1: 2, 2: 5, 3: 3})
    assert footer(visitor) == shown


def test_the_screen_says_why_it_has_no_standings(visitor, organiser):
    event, tables = two_tables(organiser)
    for table in tables:
        save(table, 1, [1, 0, 0, 1])
    assert "The standings appear when the first round has been played." in text(visitor, HALL)
    assert "Player 1" not in text(visitor, HALL)

    change(event, visibility="confirmed")
    play(tables[0])
    assert scene(visitor) == "seating"
    assert "Scores appear as the sheets are confirmed." in text(visitor, HALL)
    play(tables[1])
    assert "The standings appear when the first sheet is confirmed." in text(visitor, HALL)
    confirming.confirm(tables[1], by=ORGANISER)
    assert [row[0] == "–" for row in rows(visitor, HALL)] == [False] * 4 + [True] * 4
    assert "Only confirmed sheets count here." in text(visitor, HALL)


def test_an_a_final_at_one_table_is_followed_while_the_other_finals_are_played(visitor, organiser):
    event = qualified(organiser, 12)
    first, *others = draw(event)
    save(first, 1, [1, 1, 0, 0])
    assert 'data-scene="seating"' in visitor.get(HALL, {"seen": 1}).text

    save(others[0], 1, [1, 1, 0, 0])
    assert scene(visitor) == "final"
    assert "A final Selbu Open" in text(visitor, HALL)
    change(event, visibility="confirmed")
    assert scene(visitor) == "seating"

    change(event, visibility="live")
    save(first, 1, [1, 1, 0, 0], [10, 0, 0, 0])
    assert scene(visitor) == "standings"
