"""Drawing and reseating a stage with groups."""

import pytest

from scoring import seating
from scoring.errors import CannotSeat
from tests.support.building import BY, draw, player, save
from tests.support.groups import play_to, qualified, result, tables_of
from tournaments.common.exceptions import Conflict, Refused
from tournaments.common.lots import by_lot
from tournaments.draws import drafts, drawing, inputs, publishing, reseating
from tournaments.draws.progress import progress
from tournaments.events.attention import attention
from tournaments.events.chairs import chairs
from tournaments.events.format import change_stage
from tournaments.models import Action, Stage
from tournaments.players import editing, entering, withdrawals


def members(event, sitting=2):
    groups = {}
    for group, players in tables_of(event, sitting):
        groups[group] = sorted(groups.get(group, []) + players)
    return groups


def test_every_method_seats_each_group_by_itself_and_a_as_without_groups(organiser):
    event = qualified(organiser, 17, cut=8)
    editing.edit(player(event, 17), fixed_table=3, **BY)
    editing.edit(player(event, 9), fixed_table=1, **BY)
    for method in Stage.Seating:
        change_stage(event.stages.last(), seating=method.value, groups=[], **BY)
        alone = drawing.make_draft(event, seed=5)
        change_stage(event.stages.last(), groups=[None], **BY)
        assert drawing.is_outdated(type(alone).objects.get())

        tables = drawing.make_draft(event, seed=5).tables

        assert tables[:2] == alone.tables
        assert sorted(tables[2] + tables[3]) == list(range(9, 18))
        # Table 1 is A's, so B's first is the nearest.
        assert {9, 17} <= set(tables[2])


def test_a_spread_stage_is_planned_and_mended_group_by_group(organiser):
    event = qualified(organiser, 18, cut=9, seating="spread", sitting_count=3, table_size=3)
    sittings = drawing.draw_stage(event.stages.last(), seed=2, **BY)
    before = inputs.seatings(sittings)
    assert seating.repeats(before) == 0
    assert [members(event, n) for n in (2, 3, 4)] == 3 * [
        {"A": list(range(1, 10)), "B": list(range(10, 19))}
    ]

    withdrawals.set_withdrawn(player(event, 1), True, **BY)

    assert [group for group, _players in tables_of(event, 3)] == list("AABBB")
    assert members(event, 3)["A"] == list(range(2, 10))
    assert inputs.seatings(sittings)[1][2:] == before[1][3:]
    withdrawals.set_withdrawn(player(event, 1), False, **BY)
    assert inputs.seatings(sittings) == before
    assert [group for group, _players in tables_of(event, 3)] == list("AAABBB")


def test_another_table_count_falls_to_the_lowest_group_and_swaps_stay_in_the_group(organiser):
    event = qualified(organiser, 24, cut=12)

    def sizes(count):
        return [len(table) for table in drawing.make_draft(event, table_count=count).tables]

    assert sizes(7) == [4, 4, 4, 3, 3, 3, 3]
    assert sizes(8) == [3] * 8
    with pytest.raises(CannotSeat):
        sizes(9)
    with pytest.raises(Refused, match="different groups"):
        drafts.swap_players(event, drawing.make_draft(event).stamp, [12, 13])


def test_a_tie_at_the_cut_is_asked_about_and_one_below_gets_a_lot_that_stands(organiser):
    event = qualified(organiser, 10, groups=[3, None], level=(4, 5, 6, 7, 8))
    with pytest.raises(Conflict) as asked:
        draw(event)
    assert asked.value.facts == {"tied": [4, 5, 6, 7, 8], "places": 1}

    draft = drawing.make_draft(event, advance=[8], seed=11)

    *won, lost = by_lot([4, 5, 6, 7], 11)
    lot = {"group": "B", "tied": [4, 5, 6, 7], "advance": sorted(won), "how": "lot", "seed": 11}
    assert draft.border_ties == [lot]
    assert not drawing.is_outdated(type(draft).objects.get())
    assert by_lot([4, 5, 6, 7], 12)[-1] != lost
    for _again in range(2):
        sitting = draw(event, advance=[8], seed=12)[0].sitting
        assert members(event) == {"A": [1, 2, 3, 8], "B": sorted(won), "C": [lost, 9, 10]}
        assert event.stages.last().border_ties == [lot]
        event.refresh_from_db()
        assert attention(event).different_cuts == []
        publishing.take_back(sitting, **BY)
    assert event.changes.filter(action=Action.DREW_BORDERS).first().facts["ties"] == [lot]
    assert event.stages.last().group_entrants == event.stages.last().border_ties == []


def test_tables_given_by_hand_keep_the_groups_apart_and_settle_their_ties(organiser):
    event = qualified(organiser, 10, groups=[3, None], level=(7, 8))
    for tables in ([[1, 2, 3, 4], [5, 6, 9], [7, 8, 10]], [[1, 2, 3, 4], [7, 9, 10], [5, 6, 8]]):
        with pytest.raises(Refused, match="Each group sits by itself"):
            draw(event, tables=tables)

    draw(event, tables=[[1, 2, 3, 4], [5, 6, 8], [7, 9, 10]])

    tie = {"group": "B", "tied": [7, 8], "advance": [8], "how": "organiser"}
    assert event.stages.last().border_ties == [tie]


def test_who_goes_home_plays_out_the_qualifying_and_is_listed_with_those_who_went_out(organiser):
    event = qualified(organiser, 10)
    withdrawals.set_going_home(player(event, 2), True, **BY)
    assert 2 in inputs.players_to_seat(event, event.stages.first())
    sitting = draw(event)[0].sitting
    assert members(event) == {"A": [1, 3, 4, 5], "B": [6, 7, 8, 9, 10]}

    withdrawals.set_going_home(player(event, 6), True, **BY)
    event.refresh_from_db()
    assert [one.number for one in chairs(event, progress(event)).empty] == [6]
    reseating.reseat_ahead(event, first=2, **BY)

    assert result(event)[-3:] == [(10, 8, "B"), (2, 9, None), (6, 10, None)]
    assert not event.players.filter(withdrawn=True).exists()
    assert attention(event).different_cuts == []
    with pytest.raises(Conflict, match="has gone home"):
        reseating.move(sitting, player(event, 6), 2, **BY)
    save(sitting.tables.first(), 1, [10] * 4)
    with pytest.raises(Conflict, match="no further stage"):
        withdrawals.set_going_home(player(event, 1), True, **BY)


def test_one_who_is_left_alone_does_not_play_and_keeps_the_place_of_the_group(organiser):
    event = qualified(organiser, 5, cut=2)
    draw(event)
    withdrawals.set_withdrawn(player(event, 1), True, **BY)

    reseating.reseat_ahead(event, first=2, **BY)

    assert tables_of(event) == [("B", [3, 4, 5])]
    event.refresh_from_db()
    assert [one.number for one in chairs(event, progress(event)).alone] == [2]
    play_to(event.tables.filter(finished=False), {3: 1, 4: 2, 5: 3})
    assert result(event) == [(2, 1, "A"), (5, 2, "B"), (4, 3, "B"), (3, 4, "B"), (1, 5, None)]


def test_a_group_changes_only_when_that_is_meant_and_before_the_player_has_begun(organiser):
    event = qualified(organiser, 9, seating="spread", sitting_count=2)
    first, second = drawing.draw_stage(event.stages.last(), **BY)
    withdrawals.set_withdrawn(player(event, 4), True, **BY)
    event.refresh_from_db()
    [vacancy] = chairs(event, progress(event)).vacancies
    assert [one.number for one in vacancy.reserves] == [5]
    with pytest.raises(Conflict, match="Player 5 would move from group B to group A"):
        reseating.move(first, player(event, 5), 1, **BY)

    change = reseating.move(first, player(event, 5), 1, regroup=True, **BY)

    assert members(event, 3) == {"A": [1, 2, 3, 5], "B": [6, 7, 8, 9]}
    reseating.undo_reseating(change, **BY)
    assert event.stages.last().group_entrants == [[1, 2, 3, 4], [5, 6, 7, 8, 9]]
    assert members(event, 3) == {"A": [1, 2, 3], "B": [5, 6, 7, 8, 9]}
    play_to(first.tables.all(), dict.fromkeys(range(1, 10), 0))
    with pytest.raises(Conflict, match="Player 5 has a seat in group B in sitting 2"):
        reseating.move(second, player(event, 5), 1, regroup=True, **BY)
    assert members(event, 3)["A"] == [1, 2, 3]


def test_a_latecomer_plays_only_when_given_a_chair_and_is_then_in_that_table_s_group(organiser):
    event = qualified(organiser, 8, seating="random", sitting_count=2)
    entering.add_player(event, "Liv Aas", **BY)
    tables = draw(event)
    assert members(event)["B"] == [5, 6, 7, 8]

    reseating.move(tables[1].sitting, player(event, 9), 2, **BY)

    play_to(tables, {n: n for n in range(1, 10)})
    draw(event)
    assert members(event, 3)["B"] == [5, 6, 7, 8, 9]
    assert result(event)[4] == (9, 5, "B")
