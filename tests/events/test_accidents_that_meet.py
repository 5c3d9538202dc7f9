"""Two things that are each sound alone, and together could book a score wrongly."""

import pytest
from django.utils import timezone

from tests.support.building import (
    BY,
    SHORT,
    TRICKS_COUNT,
    draw,
    new_event,
    play_results,
    player,
    save,
)
from tests.support.cards import CARD, MADE, POINTS, now, type_card
from tournaments.common.exceptions import Refused
from tournaments.draws import clocks, drawing, inputs, reseating
from tournaments.events import details, finishing
from tournaments.players import editing, entering, withdrawals
from tournaments.sheets import corrections, interruptions, paper
from tournaments.standings.ranking import standings

CONTROL = "/o/selbu-open/"


@pytest.fixture
def ahead(organiser):
    """Eight players, and four sittings published ahead."""
    event = new_event(organiser, 8, rules=SHORT, stages=[{"sitting_count": 4}])
    drawing.draw_stage(event.stages.get(), seed=1, **BY)
    return event


@pytest.fixture
def final(organiser):
    """The first of two sittings for players 1, 4 and 5. Player 2 is the first reserve."""
    stages = [{"sitting_count": 1}, {"sitting_count": 2, "cut": 3}]
    event = new_event(organiser, 6, rules=TRICKS_COUNT, stages=stages)
    play_results(event, {1: 7, 2: 3, 3: 0}, {4: 5, 5: 4, 6: 1})
    return draw(event, tables=[[1, 4, 5]])[0].sitting


def result(event):
    event.refresh_from_db()
    return standings(event).result


def points(event):
    return {row.player: row.figures.points for row in result(event)}


def seated(event):
    return [sitting.seats.count() for sitting in event.sittings.all()]


@pytest.mark.parametrize("signed", [False, True])
def test_a_leaver_at_a_paper_table_is_not_taken_to_have_played_nothing(table, signed):
    if signed:
        paper.enter_totals(table, POINTS, MADE, **BY)
    else:
        paper.set_on_paper(table, True, **BY)
    with pytest.raises(Refused, match="last round that the player finished"):
        interruptions.leave_game(table, player(table.event, 1), **BY)


def test_the_desk_is_told_until_a_leavers_rounds_are_typed(pages, table):
    told = "Player 1 left after round 2, and gets those points only when"
    shown = (CONTROL, f"{CONTROL}desk/1/", f"{CONTROL}desk/1/totals/", f"{CONTROL}desk/1/1/")
    interruptions.leave_game(table, player(table.event, 1), 2, **BY)
    paper.enter_totals(table, POINTS, MADE, **BY)
    assert [pages.get(address).text.count(told) for address in shown] == [1, 1, 1, 1]

    type_card(table, CARD[:2])

    assert told not in pages.get(CONTROL).text
    assert points(table.event) == {1: 21, 2: 23, 3: 10}


def test_the_desk_is_told_when_a_late_phone_contradicts_the_signed_totals(pages, table):
    told = "Player 2 signed for 22 points, but the rounds give 23"
    paper.enter_totals(table, [32, 22, 10], MADE, **BY)
    assert told not in pages.get(CONTROL).text
    for number, entry in enumerate(CARD, 1):
        save(table, number, entry.bids, entry.tricks)
    assert told in pages.get(CONTROL).text
    paper.remove_totals(table, **BY)
    assert told not in pages.get(CONTROL).text


def test_time_is_up_does_not_throw_away_a_card_that_has_not_come_in(table):
    paper.set_on_paper(table, True, **BY)
    with pytest.raises(Refused, match="on paper"):
        interruptions.end_game(table, **BY)
    assert not now(table).table.finished


def test_signed_totals_count_again_when_an_early_end_is_undone(table):
    paper.enter_totals(table, POINTS, MADE, **BY)
    type_card(table, CARD[:1], ended=True)
    interruptions.resume_game(table, **BY)
    assert points(table.event) == {1: 32, 2: 23, 3: 10}


def test_a_stand_in_still_gains_nothing_after_a_latecomer_joins_the_table(table):
    interruptions.leave_game(table, player(table.event, 1), 0, **BY)
    reseating.move(table.sitting, entering.add_player(table.event, "Late Larsen", **BY), 1, **BY)
    save(table, 1, [1, 1, 0, 0], [1, 0, 0, 0])
    assert points(table.event) == {1: 0, 2: 0, 3: 10, 4: 10}


@pytest.mark.parametrize(
    "sign",
    [
        lambda sitting: paper.set_all_on_paper(sitting, True, **BY),
        lambda sitting: clocks.set_clock(sitting, timezone.now(), None, **BY),
        lambda sitting: save(sitting.tables.first(), 1, [0, 0, 0, 0]),
    ],
    ids=["on paper", "clock running", "a round entered"],
)
def test_a_late_entry_leaves_alone_what_the_hall_may_have_played(ahead, sign):
    sign(ahead.sittings.get(number=3))
    entering.add_player(ahead, "Late Larsen", **BY)
    assert seated(ahead) == [8, 8, 8, 9]


def test_the_organiser_mends_a_paper_sitting_that_has_not_begun(pages, ahead):
    paper.set_all_on_paper(ahead.sittings.get(number=3), True, **BY)
    entering.add_player(ahead, "Late Larsen", **BY)
    assert 'name="sitting" value="3"' in pages.get(CONTROL).text

    pages.post(f"{CONTROL}incidents/mend-seating/", {"sitting": 3})

    assert seated(ahead) == [8, 8, 9, 9]
    assert 'name="sitting" value="3"' not in pages.get(CONTROL).text


def test_a_reserve_who_is_seated_by_mistake_leaves_the_final_again(final):
    change = reseating.swap(final, player(final.event, 5), player(final.event, 2), **BY)
    reseating.undo_reseating(change, **BY)
    assert [row.player for row in result(final.event) if row.stage == 2] == [1, 4, 5]
    assert inputs.players_to_seat(final.event, final.event.stages.last()) == [1, 4, 5]


def test_a_disqualified_finalist_has_no_rank_when_the_reserve_takes_the_seat(final):
    withdrawals.set_disqualified(player(final.event, 1), True, **BY)
    reseating.swap(final, player(final.event, 1), player(final.event, 2), **BY)
    assert [(row.rank, row.player) for row in result(final.event)] == [
        *((1, 4), (2, 5), (3, 2), (4, 6), (5, 3), (None, 1))
    ]


def test_whoever_made_the_cut_plays_the_whole_final_checked_in_or_not(final):
    editing.set_for_all(final.event, [1, 4], "checked_in", True, **BY)
    details.change_details(final.event, checked_in_only=True, **BY)
    assert sorted(seat.player.number for seat in draw(final.event, force=True)[0].seats.all()) == [
        *(1, 4, 5)
    ]


@pytest.mark.parametrize(
    "change",
    [
        lambda table: entering.add_player(table.event, "Late Larsen", **BY),
        lambda table: corrections.reset_sheet(table, reason="Wrong card", **BY),
        lambda table: interruptions.resume_game(table, **BY),
        lambda table: type_card(table, CARD[:1], reason="Wrong card", **BY),
    ],
    ids=["late entry", "reset", "end undone", "rounds removed"],
)
def test_a_finished_event_gets_no_new_player_and_no_unfinished_game(table, change):
    type_card(table, CARD[:2], ended=True)
    finishing.finish(table.event, **BY)
    with pytest.raises(Refused, match="The event is finished"):
        change(table)
    assert points(table.event) == {1: 21, 2: 12, 3: 10}
    assert now(table).table.confirmed


def test_a_finished_event_still_takes_a_correction(table):
    type_card(table)
    finishing.finish(table.event, **BY)
    save(table, 1, (1, 1, 0), (0, 1, 0), reason="Wrong column", **BY)
    assert points(table.event) == {1: 21, 2: 34, 3: 10}


def test_a_finalist_who_misses_a_sitting_is_drawn_for_the_next(pages, final):
    reseating.move(final, player(final.event, 5), None, **BY)
    assert "No seat in sitting 2: Player 5." in pages.get(CONTROL).text
    [table] = draw(final.event, force=True)
    assert sorted(seat.player.number for seat in table.seats.all()) == [1, 4, 5]


def test_a_reserve_who_is_given_an_extra_chair_by_mistake_is_not_drawn_again(final):
    reseating.undo_reseating(reseating.move(final, player(final.event, 2), 1, **BY), **BY)
    assert inputs.players_to_seat(final.event, final.event.stages.last()) == [1, 4, 5]


def test_a_finalist_who_is_swapped_out_leaves_the_sittings_published_ahead(final):
    [ahead] = draw(final.event, tables=[[1, 4, 5]], force=True)
    change = reseating.swap(final, player(final.event, 5), player(final.event, 2), **BY)
    assert sorted(seat.player.number for seat in ahead.seats.all()) == [1, 2, 4]
    assert [row.player for row in result(final.event) if row.stage == 2] == [1, 4, 2]

    reseating.undo_reseating(change, **BY)
    assert [seat.player.number for seat in ahead.seats.all()] == [1, 4, 5]
    assert not final.event.tables.filter(reprint=True).exists()


def test_a_reserve_who_took_the_chair_of_one_who_withdrew_can_be_taken_back(final):
    withdrawals.set_withdrawn(player(final.event, 5), True, **BY)
    change = reseating.swap(final, player(final.event, 5), player(final.event, 2), **BY)
    reseating.undo_reseating(change, **BY)
    assert inputs.seatings([final]) == [((1, 4, 5),)]
    assert inputs.players_to_seat(final.event, final.event.stages.last()) == [1, 4]
