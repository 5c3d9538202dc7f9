"""An incident lands on the sitting that was meant, and asks before it does more than was meant."""

import pytest

from tests.support.building import (
    BY,
    SHORT,
    TRICKS_COUNT,
    draw,
    new_event,
    play,
    play_results,
    player,
    save,
)
from tests.support.incidents import INCIDENTS, report, say_yes, undo_addresses
from tests.support.replies import words
from tournaments.draws import drawing, publishing
from tournaments.events import finishing
from tournaments.players import editing, entering, withdrawals
from tournaments.sheets import adjustments

CONTROL = "/o/selbu-open/"


@pytest.fixture
def ahead(organiser):
    """Eight players, and three sittings published ahead."""
    event = new_event(organiser, 8, rules=SHORT)
    drawing.draw_stage(event.stages.get(), seed=1, **BY)
    return event


def ended(event):
    return list(event.tables.order_by("sitting", "number").values_list("ended_after", flat=True))


def play_first(event):
    for table in event.tables.filter(sitting__number=1):
        play(table)


def test_time_is_up_twice_ends_the_games_of_one_sitting(pages, ahead):
    for table in ahead.tables.filter(sitting__number=1):
        play(table, 1)
    reply = report(pages, "end", table="none")
    assert "Sitting 1: 2 games have ended." in reply.text
    assert reply.redirect_chain == [(f"{INCIDENTS}1/", 302)]

    for address in (f"{INCIDENTS}1/", INCIDENTS):
        report(pages, "end", address, table="none")
    assert ended(ahead) == [1, 1, None, None, None, None]


def test_the_same_adjustment_once_more_asks_first(pages, ahead):
    report(pages, "adjust", player=1, points=-10, reason="Revoke")
    asked = report(pages, "adjust", player=1, points=-10, reason="Did not follow suit")
    assert "Player 1 already has 1 adjustment of −10." in asked.text
    assert ahead.adjustments.count() == 1
    for _press in range(2):
        say_yes(pages, asked)
    assert ahead.adjustments.count() == 2


def test_one_who_leaves_for_good_gets_no_stand_in_in_a_sitting_ahead(pages, ahead):
    reply = report(pages, "leave", f"{INCIDENTS}2/", player=3, withdraw="on")
    assert "Player 3 has withdrawn." in reply.text
    assert "plays the seat out." not in reply.text
    assert "That has been undone." in pages.post(undo_addresses(reply)[0], follow=True).text
    seats = ahead.players.get(number=3).seats
    assert list(seats.values_list("left_after", flat=True)) == [None] * 3


def test_a_game_with_only_bids_is_not_ended_with_the_rest(pages, ahead):
    first, second = ahead.tables.filter(sitting__number=1)
    play(first, 2)
    save(second, 1, [0, 0, 0, 0])
    assert "Table 2 is on paper or has no complete round" in report(pages, "end", table="none").text
    assert ended(ahead)[:2] == [2, None]


def test_a_game_with_no_round_is_ended_only_after_a_yes(pages, ahead):
    asked = report(pages, "end", table=2)
    assert "Table 2 has no complete round in sitting 1" in asked.text
    assert "In force" not in asked.text
    assert ended(ahead) == [None] * 6
    say_yes(pages, asked)
    assert ended(ahead) == [None, 0, None, None, None, None]


@pytest.mark.parametrize("next_begun", [False, True])
def test_a_players_own_page_books_a_penalty_on_their_latest_game(pages, ahead, next_begun):
    play_first(ahead)
    if next_begun:
        play(ahead.tables.filter(sitting__number=2).exclude(seats__player__number=3).get(), 1)
    reply = report(pages, "adjust", f"{INCIDENTS}player/3/", player=3, points=-5, reason="Revoke")
    sitting = 2 if next_begun else 1
    assert f"Sitting {sitting}: Player 3: adjusted by −5." in reply.text
    assert ahead.adjustments.get().sitting.number == sitting


def test_a_penalty_on_a_sitting_that_has_not_begun_asks_first(pages, ahead):
    play_first(ahead)
    asked = report(pages, "adjust", player=3, points=-5, reason="Revoke")
    assert ("Sitting 2 has not begun" in asked.text, ahead.adjustments.count()) == (True, 0)
    say_yes(pages, asked)
    assert ahead.adjustments.get().sitting.number == 2


@pytest.fixture
def finished(organiser):
    """Player 1 has won with 6 points, against 4 and 0."""
    event = new_event(organiser, 3, rules=TRICKS_COUNT, stages=[{"sitting_count": 1}])
    play_results(event, {1: 6, 2: 4, 3: 0})
    finishing.finish(event, **BY)
    return event


@pytest.mark.parametrize(
    ("incident", "values"),
    [("adjust", {"points": -3, "reason": "Revoke"}), ("disqualify", {"reason": "Marked cards"})],
)
def test_another_winner_of_a_finished_event_takes_a_yes(pages, finished, incident, values):
    asked = report(pages, incident, player=1, **values)
    assert "move first place from Player 1 to Player 2" in asked.text
    assert "Winner: Player 1" in pages.get(CONTROL).text

    done = say_yes(pages, asked)
    control = pages.get(CONTROL).text
    assert ("Winner: Player 2" in control, "It was held by Player 1." in control) == (True, True)
    undone = pages.post(undo_addresses(done)[0], follow=True)
    assert "first place has moved from Player 2 to Player 1" in undone.text
    assert "It was held by" not in pages.get(CONTROL).text


def test_a_yes_is_no_answer_to_another_question(pages, finished):
    asked = report(pages, "adjust", player=1, points=-7, reason="Revoke")
    adjustments.adjust(finished.sittings.get(), player(finished, 3), 5, "Kind", **BY)
    assert "from Player 1 to Player 3" in say_yes(pages, asked).text
    assert finished.adjustments.count() == 1


def test_a_penalty_that_leaves_the_winner_asks_nothing(pages, finished):
    assert "adjusted by −1" in report(pages, "adjust", player=1, points=-1, reason="Revoke").text


def test_a_correction_that_changes_the_winner_is_pointed_out(pages, finished):
    save(finished.tables.get(), 1, [10] * 3, [4, 6, 0], reason="Wrong column", **BY)
    assert "It was held by Player 1." in pages.get(CONTROL).text


def test_a_settled_first_place_is_in_force_only_while_the_tie_lasts(pages, organiser):
    event = new_event(organiser, 2, rules=TRICKS_COUNT, stages=[{"sitting_count": 1}])
    play_results(event, {1: 5, 2: 5})
    finishing.finish(event, **BY)
    assert "First place has been settled." in report(pages, "first", winner=2).text
    assert "It was held by" not in pages.get(CONTROL).text

    done = say_yes(pages, report(pages, "adjust", player=2, points=-1, reason="Revoke"))
    assert "First place has been settled." not in done.text


def test_an_old_page_neither_settles_first_place_again_nor_undoes_a_later_play_off(
    pages, organiser
):
    event = new_event(organiser, 2, rules=TRICKS_COUNT, stages=[{"sitting_count": 1}])
    play_results(event, {1: 5, 2: 5})
    old = undo_addresses(report(pages, "first", winner=2))
    finishing.share_first_place(event, **BY)
    new = undo_addresses(report(pages, "first", winner=1))

    late = report(pages, "first", winner=2).text
    assert "this can no longer be chosen" in late
    assert "First place has been settled. Player 1 is the winner." in late
    assert len(old) == 2
    for address in old:
        assert "too old to undo" in pages.post(address, follow=True).text
    event.refresh_from_db()
    assert event.first_place["winner"] == 1

    pages.post(new[-1])
    event.refresh_from_db()
    assert event.first_place is None


@pytest.fixture
def final(organiser):
    """Two sittings are published for players 1, 4 and 5. Player 2 is next in line."""
    stages = [{"sitting_count": 1}, {"sitting_count": 2, "cut": 3}]
    event = new_event(organiser, 6, rules=TRICKS_COUNT, stages=stages)
    play_results(event, {1: 7, 2: 3, 3: 0}, {4: 5, 5: 4, 6: 1})
    draw(event, tables=[[1, 4, 5]])
    draw(event, tables=[[1, 4, 5]], force=True)
    return event


def test_a_late_entry_during_the_final_is_promised_no_seat(pages, final):
    assert "seated from the next draw" not in pages.get(INCIDENTS).text
    assert "start number 7. No later draw is open" in report(pages, "enter", name="Liv Moe").text
    assert "did not play before the cut, and has no seat Liv Moe" in words(pages.get(CONTROL).text)


def test_the_next_in_line_is_offered_the_seat_of_a_finalist_who_withdraws(pages, final):
    withdrawals.set_withdrawn(player(final, 4), True, **BY)
    assert 'name="swap-other" value="2">Seat Player 2 as reserve' in pages.get(CONTROL).text

    report(pages, "swap", f"{INCIDENTS}2/", one=4, other=2)

    for sitting in final.sittings.all()[1:]:
        assert sorted(sitting.seats.values_list("player__number", flat=True)) == [1, 2, 5]
    assert "as reserve" not in pages.get(CONTROL).text


def test_a_yes_is_not_given_for_one_who_has_taken_the_place_over(pages, organiser):
    event = new_event(organiser, 3, rules=SHORT)
    play(*draw(event))
    late = entering.add_player(event, "Liv Moe", **BY)
    draw(event)
    asked = report(pages, "adjust", player=4, points=-5, reason="Late")
    editing.replace(late, "Per Berg", **BY)
    assert "now belongs to Per Berg" in say_yes(pages, asked).text
    assert not event.adjustments.exists()


def test_an_old_tab_is_told_that_its_sitting_is_gone(pages, ahead):
    publishing.take_back(ahead.sittings.get(number=2), **BY)
    reply = report(pages, "adjust", f"{INCIDENTS}2/", player=1, points=-1, reason="Revoke")
    assert "The draw for sitting 2 has been taken back." in reply.text
    assert not ahead.adjustments.exists()


def test_a_finished_game_needs_no_new_card(pages, ahead):
    ahead.tables.update(reprint=True)
    assert "new score card" in pages.get(f"{INCIDENTS}1/").text
    play_first(ahead)
    assert "new score card" not in pages.get(f"{INCIDENTS}1/").text
