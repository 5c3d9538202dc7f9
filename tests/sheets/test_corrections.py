import pytest

from scoring.sheet import Entry
from tests.support.building import ORGANISER, SHORT, draw, new_event, save
from tests.support.cards import (
    CARD,
    HELPER,
    MADE,
    POINTS,
    now,
    state,
    type_card,
    version,
)
from tournaments.common.exceptions import Conflict, Forbidden, Refused
from tournaments.core import history
from tournaments.core.access import ANYONE
from tournaments.draws import reseating
from tournaments.sheets import adjustments, corrections, interruptions, paper
from tournaments.sheets.rounds import record_round
from tournaments.standings.ranking import standings


@pytest.fixture
def eventful(table):
    """Two rounds, signed, ended and confirmed, with an adjustment and a player who left."""
    first, second, _third = (seat.player for seat in now(table).seats)
    paper.enter_totals(table, [21, 12, 10], [2, 1, 1], by=HELPER)
    adjustments.adjust(table.sitting, first, -5, "Revoke", by=ORGANISER)
    interruptions.leave_game(table, second, 1, by=ORGANISER)
    type_card(table, CARD[:2], ended=True, confirm=True)
    return table


def points(table):
    return {row.player: row.figures.points for row in standings(now(table).table.event).result}


def test_a_reset_clears_the_sheet_and_keeps_adjustments_and_who_left(eventful):
    corrections.reset_sheet(eventful, reason="Wrong table", by=ORGANISER)
    game = now(eventful)
    assert state(eventful) == {
        "players": [1, 2, 3],
        "first_dealer": 1,
        "rounds": [],
        "ended_after": None,
        "signed": None,
        "confirmed": False,
    }
    assert (game.totals, [seat.left_after for seat in game.seats]) == ([-5, 0, 0], [None, 1, None])
    assert (game.table.epoch, game.table.started, game.table.finished) == (1, False, False)


def test_a_reset_that_fails_at_its_last_step_changes_nothing(eventful, monkeypatch):
    before = state(eventful)

    def fail(*_arguments, **_facts):
        raise OSError("The disk is full.")

    monkeypatch.setattr(history, "Change", fail)
    with pytest.raises(OSError, match="disk"):
        corrections.reset_sheet(eventful, reason="Wrong table", by=ORGANISER)
    game = now(eventful)
    assert (state(eventful), game.totals, game.table.epoch) == (before, [16, 12, 10], 0)


def test_a_reset_can_be_put_back_whole(eventful):
    before = state(eventful)
    reset = corrections.reset_sheet(eventful, reason="Wrong table", by=ORGANISER)
    corrections.put_back(eventful, reset, by=ORGANISER)
    assert (state(eventful), now(eventful).totals) == (before, [16, 12, 10])


def test_a_phone_that_missed_the_reset_is_stale(table):
    type_card(table, CARD[:1])
    corrections.reset_sheet(table, reason="", by=ORGANISER)
    with pytest.raises(Conflict, match="somewhere else"):
        record_round(table, 1, CARD[0], base_revision=0, epoch=0, by=ANYONE)


def test_a_reset_spares_a_round_that_arrived_unseen(table):
    type_card(table, CARD[:1])
    seen = version(table)
    save(table, 2, CARD[1].bids)
    with pytest.raises(Conflict, match="changed since"):
        corrections.reset_sheet(table, reason="", version=seen, by=ORGANISER)


def test_a_wrong_sheet_found_later_moves_the_standings_and_can_be_undone(table):
    type_card(table, confirm=True)
    draw(table.event)
    right = [*CARD[:2], Entry((1, 1, 0), (2, 1, 0))]
    change = type_card(table, right, reason="Columns swapped", by=ORGANISER)
    assert points(table) == {1: 21, 2: 23, 3: 20}
    with pytest.raises(Conflict, match="confirmed"):
        corrections.put_back(table, change, by=ORGANISER)
    corrections.put_back(table, change, reason="It was right", by=ORGANISER)
    assert (points(table), table.confirmed) == ({1: 32, 2: 23, 3: 10}, True)


def test_putting_back_a_hosts_round_leaves_the_later_rounds(table):
    save(table, 1, CARD[0].bids, CARD[0].tricks)
    save(table, 1, (0, 0, 0), (1, 0, 0))
    mistake = table.changes.last()
    save(table, 2, CARD[1].bids, CARD[1].tricks)
    corrections.put_back(table, mistake, by=ORGANISER)
    assert now(table).totals == [21, 12, 10]
    assert [row.revision for row in table.rounds.all()] == [3, 1]


def test_putting_back_takes_back_only_what_that_change_changed(table):
    type_card(table, CARD[:1])
    mistake = type_card(table, [Entry((0, 0, 0), (1, 0, 0))])
    totals = paper.enter_totals(table, POINTS, MADE, despite_rounds=True, by=HELPER)
    save(table, 2, CARD[1].bids, CARD[1].tricks)
    corrections.put_back(table, mistake, by=ORGANISER)
    assert (table.unchecked, now(table).totals) == (True, POINTS)
    corrections.put_back(table, totals, by=ORGANISER)
    assert (table.unchecked, now(table).totals) == (False, [21, 12, 10])


def test_rounds_are_not_put_back_on_other_players(organiser):
    event = new_event(organiser, 6, rules=SHORT)
    table, _other = draw(event, tables=[[1, 2, 3], [4, 5, 6]])
    save(table, 1, CARD[0].bids, CARD[0].tricks)
    save(table, 1, (0, 0, 0), (1, 0, 0))
    correction = table.changes.last()
    reset = corrections.reset_sheet(table, reason="", by=ORGANISER)
    reseating.reseat(table.sitting, [[4, 2, 3], [1, 5, 6]], by=ORGANISER)
    for change in (correction, reset):
        with pytest.raises(Conflict, match="Other players"):
            corrections.put_back(table, change, by=ORGANISER)


def test_a_line_without_an_earlier_value_cannot_be_put_back(table):
    save(table, 1, CARD[0].bids)
    with pytest.raises(Conflict, match="no earlier value"):
        corrections.put_back(table, table.changes.get(), by=ORGANISER)


def test_reopening_takes_a_reason_and_lets_the_host_correct(table):
    type_card(table, confirm=True)
    with pytest.raises(Refused, match="Say why"):
        corrections.reopen(table, reason=" ", by=ORGANISER)
    corrections.reopen(table, reason="Round 1 is disputed", by=ORGANISER)
    assert table.changes.last().reason == "Round 1 is disputed"
    assert save(table, 1, (0, 0, 0), (1, 0, 0)).totals == [21, 33, 10]


def test_a_new_key_shuts_out_the_old_and_keeps_the_sheet(table, visitor):
    type_card(table, CARD[:1])
    key, code = table.key, table.code
    corrections.replace_key(table, by=ORGANISER)
    assert visitor.get(f"/api/v1/sheets/{key}/").status_code == 404
    sheet = visitor.get(f"/api/v1/sheets/{table.key}/").json()
    assert (sheet["totals"], sheet["epoch"], table.reprint) == ([11, 0, 10], 0, True)
    assert table.code != code


def test_a_desk_helper_may_do_none_of_this(table):
    change = type_card(table)
    for action in (
        lambda: corrections.reset_sheet(table, reason="Why not", by=HELPER),
        lambda: corrections.reopen(table, reason="Why not", by=HELPER),
        lambda: corrections.put_back(table, change, by=HELPER),
        lambda: corrections.replace_key(table, by=HELPER),
    ):
        with pytest.raises(Forbidden):
            action()
