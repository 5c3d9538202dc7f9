"""Unlocking an event whose scores were held back from the server."""

import pytest

from tests.support.building import (
    BY,
    SHORT,
    TRICKS_COUNT,
    change,
    draw,
    new_event,
    play,
    play_results,
    player,
)
from tests.support.hand_over import lock, on_a_laptop, send
from tournaments.copies import leftovers, lending
from tournaments.draws import inputs
from tournaments.players import entering
from tournaments.sheets import adjustments, confirming, paper

pytestmark = pytest.mark.usefixtures("wire")


def test_unlocking_brings_back_no_adjustment_that_the_hall_removed_in_public(organiser):
    event = new_event(organiser, 4, rules=SHORT, visibility="confirmed")
    shown, held_back = draw(event, tables=[[1, 2], [3, 4]])
    play(shown)
    confirming.confirm(shown, **BY)
    for number in (1, 3):
        adjustments.adjust(held_back.sitting, player(event, number), -5, "Revoke", **BY)
    laptop = on_a_laptop(lock(event))
    adjustments.remove_adjustment(laptop.adjustments.get(player__number=1), **BY)
    send(laptop)
    lending.unlock(event, **BY)
    assert [row.player.number for row in event.adjustments.all()] == [3]


def test_unlocking_keeps_the_lots_that_were_hidden_with_the_scores(organiser):
    stages = [{"sitting_count": 1}, {"sitting_count": 1, "cut": 2}]
    event = new_event(organiser, 4, rules=TRICKS_COUNT, stages=stages, visibility="hidden")
    play_results(event, {1: 4, 2: 2, 3: 2, 4: 2})
    draw(event, lot=True)
    settled = {"winner": 1, "among": [1, 2], "how": "play_off"}
    change(event, first_place=settled)
    tie = event.stages.last().tie
    on_a_laptop(lock(event))
    lending.unlock(event, **BY)
    assert (tie["how"], event.stages.last().tie) == ("lot", tie)
    assert event.first_place == settled


def test_an_entry_after_unlocking_reseats_no_sitting_that_was_played_in_hiding(organiser):
    stages = [{"sitting_count": 4}]
    event = new_event(organiser, 4, rules=SHORT, stages=stages, visibility="hidden")
    laptop = on_a_laptop(lock(event))
    for rounds in (3, 3, 1, 0):
        play(draw(laptop, force=True)[0], rounds)
    send(laptop)
    lending.unlock(event, **BY)
    entering.add_player(event, "Siv Lie", **BY)
    assert [len(tables[0]) for tables in inputs.seatings(event.sittings.all())] == [4, 4, 4, 5]
    send(laptop)
    taken = leftovers.send_on(laptop, **BY)
    assert (taken.rounds, taken.left_out) == (7, [])


def test_unlocking_says_that_scores_which_were_hidden_later_are_gone(organiser, pages):
    event = new_event(organiser, 4, rules=SHORT)
    laptop = on_a_laptop(lock(event))
    play(draw(laptop)[0])
    send(laptop)
    change(laptop, visibility="hidden")
    send(laptop)
    assert not event.tables.get().rounds.exists()
    assert "even if they were shown earlier" in pages.get(f"/o/{event.slug}/copies/unlock/").text


def test_sittings_played_in_hiding_await_their_cards_and_keep_their_draw(organiser, pages):
    stages = [{"sitting_count": 3}]
    event = new_event(organiser, 4, rules=SHORT, stages=stages, visibility="hidden")
    laptop = on_a_laptop(lock(event))
    for rounds in (3, 3):
        play(draw(laptop)[0], rounds)
    send(laptop)
    lending.unlock(event, **BY)
    entering.add_player(event, "Siv Lie", **BY)
    paper.set_on_paper(draw(event, force=True)[0], True, **BY)

    def page(sitting):
        return pages.get(f"/o/{event.slug}/?sitting={sitting}").text

    assert "Next: type in the cards from sitting 1" in page(1)
    assert "mend the seating" not in page(1).lower()
    assert ['id="take-back"' in page(number) for number in (1, 2, 3)] == [False, False, True]
    event.tables.update(on_paper=False)
    assert "Next: score cards for sitting 1" in page(1)
