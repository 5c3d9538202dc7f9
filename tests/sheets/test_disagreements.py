"""The rounds and the signed totals differ, and a person decides."""

import pytest

from scoring.rules import V1
from scoring.sheet import Entry
from tests.support.building import BY, save
from tests.support.cards import CARD, HELPER, MADE, POINTS, now, one_table, type_card, version
from tournaments.archiving.export import export_event
from tournaments.archiving.parsing import parse_archive
from tournaments.archiving.unpacking import unpack
from tournaments.archiving.verifying import differences
from tournaments.common.exceptions import Conflict
from tournaments.core.access import ANYONE
from tournaments.events import finishing
from tournaments.sheets import confirming, corrections, hosting, paper
from tournaments.sheets.disagreements import open_disagreements

# Round 3 as the phone has it. The totals become 21, 23, 20, with 2 bids made each.
MISTAPPED = [*CARD[:2], Entry((1, 1, 0), (2, 1, 0))]
PHONES = [21, 23, 20]


def send(table, entries):
    for number, entry in enumerate(entries, 1):
        save(table, number, entry.bids, entry.tricks)


def found(table):
    return [
        (one.seat.position, one.signed_points, one.points)
        for disagreement in open_disagreements(table.event)
        for one in disagreement.differences
    ]


def decide(table, counts):
    return paper.decide(table, counts, version=version(table), by=HELPER)


@pytest.fixture(params=["desk first", "phone first"])
def disputed(request, table):
    if request.param == "desk first":
        paper.enter_totals(table, POINTS, MADE, by=HELPER)
    send(table, MISTAPPED)
    paper.enter_totals(table, POINTS, MADE, despite_rounds=True, by=HELPER)
    assert now(table).totals == (POINTS if request.param == "desk first" else PHONES)
    return table


def test_nothing_but_a_decision_confirms_the_sheet(disputed):
    for confirm in (
        lambda: hosting.confirm_totals(disputed, PHONES, by=ANYONE),
        lambda: hosting.confirm_totals(disputed, POINTS, by=ANYONE),
        lambda: confirming.confirm(disputed, by=ANYONE),
        lambda: paper.confirm_as_seen(disputed, version=version(disputed), **BY),
        lambda: finishing.finish(disputed.event, **BY),
    ):
        with pytest.raises(Conflict, match="must decide"):
            confirm()
    for unchecked in (True, False):
        assert paper.confirm_all(disputed.sitting, unchecked=unchecked, seen=10**6, **BY) == 0
    type_card(disputed, MISTAPPED, confirm=True)
    assert found(disputed) == [(1, 32, 21), (3, 10, 20)]


@pytest.mark.parametrize(("counts", "totals"), [("signed", POINTS), ("rounds", PHONES)])
def test_a_decision_keeps_every_round_and_can_be_undone(disputed, counts, totals):
    before = now(disputed).totals
    change = decide(disputed, counts)
    game = now(disputed)
    assert (game.totals, len(game.rounds), game.table.confirmed) == (totals, 3, True)
    assert (found(disputed), decide(disputed, counts)) == ([], None)
    with pytest.raises(Conflict, match="nothing to decide"):
        decide(disputed, "rounds" if counts == "signed" else "signed")
    corrections.put_back(disputed, change, reason="Undone", **BY)
    assert (now(disputed).totals, len(found(disputed))) == (before, 2)


def test_correcting_the_round_leaves_nothing_to_decide(disputed):
    save(disputed, 3, CARD[2].bids, CARD[2].tricks)
    hosting.confirm_totals(disputed, POINTS, by=ANYONE)
    assert (now(disputed).totals, disputed.unchecked, disputed.confirmed) == (POINTS, False, True)


def test_a_reset_gives_back_a_decided_sheet_as_it_was(disputed):
    decide(disputed, "signed")
    reset = corrections.reset_sheet(disputed, reason="A slip", **BY)
    corrections.put_back(disputed, reset, **BY)
    assert (now(disputed).totals, disputed.confirmed) == (POINTS, True)


def test_an_archive_holds_the_totals_that_count(disputed):
    disputed.event.refresh_from_db()
    unpacked = unpack(parse_archive(export_event(disputed.event)))
    assert list(differences(unpacked)) == []
    assert [seat.points for seat in unpacked.games[0].seats] == now(disputed).totals


def test_other_bids_made_are_a_disagreement_too(table):
    paper.enter_totals(table, POINTS, MADE, by=HELPER)
    table.seats.filter(position=2).update(signed_made=1)
    send(table, CARD)
    assert found(table) == [(2, 23, 23)]


def test_totals_against_a_confirmed_sheet_open_it_again(table):
    type_card(table, MISTAPPED, confirm=True)
    with pytest.raises(Conflict, match="confirmed"):
        paper.enter_totals(table, POINTS, MADE, despite_rounds=True, by=HELPER)
    paper.enter_totals(table, POINTS, MADE, despite_rounds=True, reason="The card", **BY)
    assert (table.confirmed, now(table).totals, len(found(table))) == (False, PHONES, 2)


@pytest.mark.parametrize(
    ("points", "made", "fits"),
    [(27, 2, False), (190, 19, True), (200, 20, True), (201, 20, True), (202, 20, False)],
)
def test_totals_must_be_within_reach_of_the_rounds_so_far(organiser, points, made, fits):
    table = one_table(organiser, V1)
    # Seat 1 makes 19 bids of zero. The last round has one card, and so gives 0, 10 or 11.
    type_card(table, [Entry((0, 0, 0), (0, cards, 0)) for cards in V1.cards[:19]])
    signed = [points, 0, 190], [made, 0, 19]
    if fits:
        assert paper.enter_totals(table, *signed, by=HELPER)
    else:
        with pytest.raises(Conflict, match="Player 1 has 190 points and 19 made after round 19"):
            paper.enter_totals(table, *signed, by=HELPER)
    assert (now(table).table.finished, found(table)) == (fits, [])


def test_a_phone_that_has_not_finished_can_contradict_the_totals(table):
    paper.enter_totals(table, POINTS, MADE, by=HELPER)
    save(table, 1, (1, 1, 0), (0, 1, 0))
    assert found(table) == [(1, 32, 0)]
    decide(table, "rounds")
    assert (now(table).totals, table.finished) == ([0, 11, 10], False)
