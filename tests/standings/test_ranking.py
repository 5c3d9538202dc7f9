"""Standings through a day's stages and accidents, many of which other systems have got wrong."""

import pytest

from tests.support.building import (
    ORGANISER,
    SHORT,
    TRICKS_COUNT,
    draw,
    new_event,
    play,
    play_results,
    player,
    save,
)
from tournaments.common import lots
from tournaments.common.exceptions import Conflict, Refused
from tournaments.draws import drafts, drawing, inputs, publishing, reseating
from tournaments.events import finishing
from tournaments.events.attention import attention
from tournaments.players import entering, withdrawals
from tournaments.sheets import adjustments, interruptions
from tournaments.standings.ranking import standings

FINAL = {"sitting_count": 1, "seating": "standing", "cut": 3}
# In the first, players 5 and 6 are level in fourth place.
QUALIFYING = {1: 7, 2: 3, 3: 0}, {4: 6, 5: 2, 6: 2}
CLEAR = {1: 7, 2: 3, 3: 0}, {4: 5, 5: 4, 6: 1}


@pytest.fixture
def event(organiser):
    return new_event(organiser, 6, rules=TRICKS_COUNT, stages=[{"sitting_count": 1}, FINAL])


def rows(event, stage=None):
    event.refresh_from_db()
    found = standings(event)
    return found.by_stage[stage - 1] if stage else found.result


def ranks(event, stage=None):
    return [(row.rank, row.player) for row in rows(event, stage)]


def figures(event, number):
    return next(row.figures for row in rows(event) if row.player == number)


def seated(event):
    return [set(table) for table in inputs.seatings([event.sittings.last()])[0]]


def due(event):
    event.refresh_from_db()
    return attention(event)


def test_finalists_who_end_level_are_separated_by_their_qualifying_rank(event):
    play_results(event, *CLEAR)
    play_results(event, {5: 4, 4: 4, 1: 2})
    assert ranks(event) == [(1, 4), (2, 5), (3, 1), (4, 2), (5, 6), (6, 3)]
    assert rows(event)[0].ahead_on == "earlier_stage"


def test_a_final_does_not_change_the_qualifying_ranks(event):
    play_results(event, *CLEAR)
    before = rows(event, 1)
    play_results(event, {5: 9, 4: 1, 1: 0})
    withdrawals.set_disqualified(player(event, 4), True, by=ORGANISER)
    assert rows(event, 1) == before
    assert ranks(event) == [(1, 5), (2, 1), (3, 2), (4, 6), (5, 3), (None, 4)]


def test_a_stage_can_carry_the_scores_over(organiser):
    stages = [{"sitting_count": 1}, FINAL | {"carry_over": True}]
    event = new_event(organiser, 6, rules=TRICKS_COUNT, stages=stages)
    play_results(event, *CLEAR)
    play_results(event, {5: 4, 4: 4, 1: 2})
    assert [(row.player, row.figures.points) for row in rows(event, 2)] == [(4, 9), (1, 9), (5, 8)]


def test_a_draw_by_standing_uses_a_corrected_result(organiser):
    stages = [{"sitting_count": 2, "seating": "standing"}]
    event = new_event(organiser, 6, rules=TRICKS_COUNT, stages=stages, table_size=3)
    first, _ = play_results(event, *CLEAR)
    assert ranks(event)[0] == (1, 1)
    save(first, 1, [10] * 3, [0, 3, 7])
    draw(event)
    assert seated(event) == [{3, 4, 5}, {2, 6, 1}]
    assert due(event).different_draws == []


def test_a_correction_after_a_draw_by_standing_leaves_it_and_warns(organiser):
    stages = [{"sitting_count": 2, "seating": "standing"}]
    event = new_event(organiser, 6, rules=TRICKS_COUNT, stages=stages, table_size=3)
    first, second = play_results(event, *CLEAR)
    draw(event)
    save(second, 1, [10] * 3, [4, 5, 1])
    assert due(event).different_draws == []
    save(first, 1, [10] * 3, [0, 3, 7])
    assert [sitting.number for sitting in due(event).different_draws] == [2]
    assert seated(event) == [{1, 4, 5}, {2, 6, 3}]


@pytest.mark.parametrize("accident", ["correction", "withdrawal"])
def test_an_accident_before_the_final_is_published_brings_in_the_right_reserve(event, accident):
    _, second = play_results(event, *CLEAR)
    draft = drawing.make_draft(event)
    assert set(draft.tables[0]) == {1, 4, 5}
    if accident == "correction":
        save(second, 1, [10] * 3, [8, 1, 1])
    else:
        withdrawals.set_withdrawn(player(event, 5), True, by=ORGANISER)
    with pytest.raises(Conflict):
        drafts.publish_draft(event, draft.stamp, by=ORGANISER)
    drafts.publish_draft(event, drawing.make_draft(event).stamp, by=ORGANISER)
    assert seated(event) == [{1, 4, 2}]
    assert due(event).different_cuts == []


def test_a_correction_after_the_cut_leaves_the_final_and_warns(event, pages):
    _, second = play_results(event, *CLEAR)
    draw(event)
    save(second, 1, [10] * 3, [8, 1, 1])
    [warning] = due(event).different_cuts
    assert [outsider.number for outsider in warning.outside] == [2, 6]
    assert seated(event) == [{1, 4, 5}]
    said = "Player 2 and Player 6. The published draw stays as it is."
    assert said in pages.get(f"/o/{event.slug}/").text


def test_a_settled_tie_at_the_cut_is_no_cause_for_a_warning(organiser):
    event = new_event(
        organiser, 6, rules=TRICKS_COUNT, stages=[{"sitting_count": 1}, FINAL | {"cut": 4}]
    )
    play_results(event, *QUALIFYING)
    draw(event, advance=[6])
    assert (seated(event), due(event).different_cuts) == ([{1, 4, 2, 6}], [])


def test_a_reserve_can_take_the_chair_of_a_finalist_who_withdraws_after_the_draw(event):
    play_results(event, *CLEAR)
    draw(event)
    withdrawals.set_withdrawn(player(event, 1), True, by=ORGANISER)
    assert [absent.number for absent in due(event).chairs.empty] == [1]
    reseating.swap(event.sittings.last(), player(event, 1), player(event, 2), by=ORGANISER)
    assert [row.player for row in rows(event)] == [4, 5, 2, 1, 6, 3]


def test_a_withdrawn_player_appears_exactly_once_and_keeps_the_results(event):
    play_results(event, *CLEAR)
    withdrawals.set_withdrawn(player(event, 1), True, by=ORGANISER)
    play_results(event, {4: 1, 5: 2, 2: 7})
    assert ranks(event) == [(1, 2), (2, 5), (3, 4), (4, 1), (5, 6), (6, 3)]
    assert figures(event, 1).points == 7


def test_a_stand_in_in_one_sitting_does_not_affect_the_players_other_sittings(organiser):
    event = new_event(organiser, 3, rules=SHORT)
    for sitting in (1, 2):
        [table] = draw(event, tables=[[1, 2, 3]])
        save(table, 1, [1, 1, 0], [1, 0, 0])
        if sitting == 1:
            interruptions.leave_game(table, player(event, 1), by=ORGANISER)
        save(table, 2, [2, 1, 0], [2, 0, 0])
        save(table, 3, [3, 1, 0], [3, 0, 0])
    left, stayed = figures(event, 1), figures(event, 3)
    assert (left.points, left.made, left.placement, left.wins) == (11 + 36, 1 + 3, 12, 1)
    assert (stayed.points, stayed.placement, stayed.wins) == (60, 12, 0)


def test_a_correction_before_the_player_left_changes_what_they_keep(organiser):
    event = new_event(organiser, 3, rules=SHORT)
    [table] = draw(event, tables=[[1, 2, 3]])
    save(table, 1, [1, 1, 0], [1, 0, 0])
    interruptions.leave_game(table, player(event, 1), by=ORGANISER)
    save(table, 2, [2, 1, 0], [2, 0, 0])
    save(table, 1, [1, 1, 0], [0, 1, 0])
    assert figures(event, 1).points == 0
    interruptions.stay_in_game(table, player(event, 1), by=ORGANISER)
    assert figures(event, 1).points == 12


def test_a_game_that_is_ended_counts_as_finished_and_takes_no_more_rounds(organiser):
    event = new_event(organiser, 3, rules=SHORT)
    [table] = draw(event, tables=[[1, 2, 3]])
    save(table, 1, [1, 1, 0], [1, 0, 0])
    save(table, 2, [2, 1, 0])
    assert (figures(event, 1).wins, figures(event, 1).provisional) == (0, True)
    interruptions.end_game(table, by=ORGANISER)
    assert (figures(event, 1).wins, figures(event, 1).provisional) == (1, False)
    with pytest.raises(Refused, match="ends with round 1"):
        save(table, 2, [2, 1, 0], [2, 0, 0])
    interruptions.resume_game(table, by=ORGANISER)
    assert save(table, 2, [2, 1, 0], [2, 0, 0]).totals == [23, 0, 20]


def test_a_game_with_no_complete_round_counts_for_nothing(organiser):
    event = new_event(organiser, 3, rules=SHORT)
    [table] = draw(event)
    save(table, 1, [1, 1, 0])
    interruptions.end_game(table, by=ORGANISER)
    assert {(row.rank, row.figures.placement, row.figures.wins) for row in rows(event)} == {
        (None, 0, 0)
    }


def test_an_adjustment_counts_in_points_places_and_wins(event):
    table, _ = play_results(event, *CLEAR)
    adjustment = adjustments.adjust(table.sitting, player(event, 1), -5, "Revoke", by=ORGANISER)
    punished, promoted = figures(event, 1), figures(event, 2)
    assert (punished.points, punished.placement, punished.best_game, promoted.wins) == (2, 6, 2, 1)
    adjustments.remove_adjustment(adjustment, by=ORGANISER)
    assert figures(event, 1).points == 7


def test_a_late_entry_gets_nothing_for_what_was_missed_and_is_seated_next(organiser):
    event = new_event(organiser, 4, rules=SHORT)
    play(draw(event)[0])
    late = entering.add_player(event, "Late Larsen", by=ORGANISER)
    assert (figures(event, late.number).points, figures(event, late.number).placement) == (0, 0)
    draw(event)
    assert seated(event) == [{1, 2, 3, 4, 5}]


def test_a_play_off_holds_only_while_the_same_players_share_first_place(organiser):
    event = new_event(organiser, 3, rules=TRICKS_COUNT, stages=[{"sitting_count": 1}])
    [table] = play_results(event, {1: 4, 2: 4, 3: 2})
    with pytest.raises(Refused, match="must be one of those"):
        finishing.settle_first_place(event, 3, by=ORGANISER)
    finishing.settle_first_place(event, 2, by=ORGANISER)
    assert ranks(event) == [(1, 2), (2, 1), (3, 3)]
    save(table, 1, [10] * 3, [2, 4, 4])
    assert ranks(event) == [(1, 2), (1, 3), (3, 1)]
    winner = finishing.settle_first_place(event, None, by=ORGANISER)
    assert winner == lots.by_lot([2, 3], event.first_place["seed"])[0]
    assert ranks(event) == [(1, winner), (2, 5 - winner), (3, 1)]


@pytest.mark.parametrize("winner", [2, None])
def test_a_tie_after_a_further_sitting_is_settled_anew(organiser, winner):
    event = new_event(organiser, 3, rules=TRICKS_COUNT, stages=[{"sitting_count": 2}])
    play_results(event, {1: 4, 2: 4, 3: 2})
    finishing.finish(event, by=ORGANISER)
    finishing.settle_first_place(event, winner, by=ORGANISER)
    early, settled = event.first_place, ranks(event)
    finishing.resume(event, by=ORGANISER)
    publishing.take_back(draw(event)[0].sitting, by=ORGANISER)
    assert ranks(event) == settled
    play_results(event, {1: 4, 2: 4, 3: 2})
    assert ranks(event) == [(1, 1), (1, 2), (3, 3)]
    finishing.settle_first_place(event, None, by=ORGANISER)
    assert event.first_place["seed"] != early.get("seed")
