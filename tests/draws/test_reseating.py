import pytest

from scoring.seating import repeats
from tests.support.building import (
    BY,
    ORGANISER,
    SHORT,
    draw,
    new_event,
    play,
    play_sitting,
    player,
    save,
)
from tournaments.common.exceptions import Conflict, Refused
from tournaments.draws import drafts, drawing, inputs, reseating
from tournaments.events.undo import undo
from tournaments.importing.entry_list import read_entry_list
from tournaments.models import Round
from tournaments.players import entering, withdrawals
from tournaments.players.entry_lists import import_list
from tournaments.players.list_comparison import Decisions
from tournaments.sheets import interruptions

TABLES = [[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 12]]


@pytest.fixture
def sitting(organiser):
    return draw(new_event(organiser, 12, rules=SHORT), tables=TABLES)[0].sitting


def seatings(event):
    return inputs.seatings(list(event.sittings.all()))


def come_or_go(event, change):
    if change < 0:
        withdrawals.set_withdrawn(player(event, 7), True, by=ORGANISER)
    else:
        entering.add_player(event, "Late Larsen", by=ORGANISER)
    return sorted(event.players.filter(withdrawn=False).values_list("number", flat=True))


def test_a_move_keeps_the_keys_and_marks_only_the_changed_cards(sitting):
    keys = list(sitting.tables.values_list("key", flat=True))
    reseating.move(sitting, player(sitting.event, 2), 3, by=ORGANISER)
    assert seatings(sitting.event) == [((1, 3, 4), (5, 6, 7, 8), (9, 10, 11, 12, 2))]
    assert list(sitting.tables.values_list("key", "reprint", "epoch")) == [
        *((keys[0], True, 1), (keys[1], False, 0), (keys[2], True, 1))
    ]


def test_moving_a_player_to_their_own_table_changes_nothing(sitting):
    assert reseating.move(sitting, player(sitting.event, 2), 1, by=ORGANISER) is None


def test_a_swap_never_drops_a_score(sitting):
    save(sitting.tables.get(number=2), 1, [0, 0, 0, 0], [1, 0, 0, 0])
    before = seatings(sitting.event)
    with pytest.raises(Conflict, match="Table 2 has started"):
        reseating.swap(sitting, player(sitting.event, 1), player(sitting.event, 5), by=ORGANISER)
    assert (seatings(sitting.event), Round.objects.count()) == (before, 1)
    assert not sitting.tables.filter(reprint=True).exists()
    reseating.swap(sitting, player(sitting.event, 1), player(sitting.event, 9), by=ORGANISER)
    assert [seat.points for seat in sitting.tables.get(number=2).seats.all()] == [0, 10, 10, 10]


@pytest.mark.parametrize(
    ("tables", "cause"),
    [
        ([[1, 2, 3, 4, 5, 6], [7, 8]], "A table takes 2 to 5"),
        ([[1], [5, 6]], "A table takes 2 to 5"),
        ([[1, 2], [2, 3]], "a player of its own"),
        ([[1, 2], [3, 99]], "a player of its own"),
    ],
)
def test_impossible_tables_are_refused(sitting, tables, cause):
    with pytest.raises(Refused, match=cause):
        reseating.reseat(sitting, tables, by=ORGANISER)


def test_a_move_can_be_undone_until_the_seating_changes_again(sitting):
    event = sitting.event
    first = reseating.move(sitting, player(event, 2), None, by=ORGANISER)
    second = reseating.move(sitting, player(event, 5), 1, by=ORGANISER)
    with pytest.raises(Conflict, match="changed again"):
        reseating.undo_reseating(first, by=ORGANISER)
    reseating.undo_reseating(second, by=ORGANISER)
    reseating.undo_reseating(first, by=ORGANISER)
    assert seatings(event) == [inputs.as_seating(TABLES)]


@pytest.mark.parametrize("change", [-1, 1])
def test_a_plan_made_for_24_copes_when_23_or_25_turn_up(organiser, change):
    event = new_event(organiser, 24, rules=SHORT, stages=[{"sitting_count": 4}])
    play_sitting(event, seed=1)
    field = come_or_go(event, change)
    for _ in range(3):
        play_sitting(event)
    played = seatings(event)
    assert [sorted(n for table in tables for n in table) for tables in played[1:]] == [field] * 3
    assert repeats(played) == 0


@pytest.mark.parametrize("change", [-1, 1])
def test_sittings_published_ahead_follow_the_field_with_one_new_card_each(organiser, change):
    event = new_event(organiser, 24, rules=SHORT, stages=[{"sitting_count": 4}])
    draft = drawing.make_draft(event, seed=1)
    drafts.publish_draft(event, draft.stamp, whole_stage=True, by=ORGANISER)
    before = seatings(event)
    field = come_or_go(event, change)
    after = seatings(event)
    assert after[0] == before[0]
    assert [sorted(n for table in tables for n in table) for tables in after[1:]] == [field] * 3
    assert [s.tables.filter(reprint=True).count() for s in event.sittings.all()] == [0, 1, 1, 1]


def test_a_sitting_that_one_table_has_begun_does_not_follow_the_field(organiser):
    event = new_event(organiser, 8, rules=SHORT)
    draw(event)
    play(draw(event, force=True)[0], 1)
    before = seatings(event)
    come_or_go(event, 1)
    assert seatings(event) == before


@pytest.mark.parametrize("how", ["withdrawn", "moved", "imported"])
def test_an_undo_gives_a_chair_back_with_its_stand_in(organiser, how):
    event = new_event(organiser, 8, stages=[{"sitting_count": 3}])
    draft = drawing.make_draft(event, **BY)
    drafts.publish_draft(event, draft.stamp, whole_stage=True, **BY)
    last, leaver = event.sittings.last(), player(event, 1)
    interruptions.leave_game(last.seats.get(player=leaver).table, leaver, 0, **BY)

    if how == "withdrawn":
        withdrawals.set_withdrawn(leaver, True, **BY)
        assert not last.seats.filter(player=leaver)
        withdrawals.set_withdrawn(leaver, False, **BY)
    elif how == "imported":
        listed = read_entry_list(b"Name;Status\nPlayer 1;Cancelled\nPlayer 2;Yes")
        cancelled = Decisions(leavers={leaver.pk})
        imported = import_list(event, listed, decisions=cancelled, **BY)
        assert not last.seats.exclude(left_after=None)
        undo(event, imported.undo.pk, **BY)
    else:
        reseating.undo_reseating(reseating.move(last, leaver, None, **BY), **BY)

    stand_ins = last.seats.exclude(left_after=None)
    assert list(stand_ins.values_list("player__number", "left_after", "kept_points")) == [(1, 0, 0)]
