"""What a former home alone holds."""

from typing import get_args

import pytest

from scoring.sheet import Entry
from tests.support.building import (
    BY,
    SHORT,
    TRICKS_COUNT,
    draw,
    new_event,
    play,
    play_results,
    player,
)
from tests.support.parting import Parting
from tests.support.replies import words
from tournaments.archiving import export
from tournaments.copies import leftovers, line, taking_over
from tournaments.copies.filling_in import take_offer
from tournaments.copies.format import Reply, proof_of
from tournaments.copies.line import LineFault
from tournaments.copies.offer import LeftOut, OfASheet, Taken, Tick, Why
from tournaments.core import history
from tournaments.events import finishing, protests
from tournaments.models import Action, Event
from tournaments.players import editing, entering, privacy, removing, withdrawals
from tournaments.sheets import adjustments, confirming, corrections, hosting, interruptions, paper
from tournaments.sheets.rounds import record_round
from tournaments.sheets.state import state_of, version_of
from tournaments.sheets.table_sheet import sheet_of, sheets_of
from tournaments.views.change_wording import change_in_short
from tournaments.views.left_out_wording import left_out_in_words

SIGNED = [10, 10, 0, 0], [1, 1, 0, 0]


@pytest.fixture
def event(organiser):
    event = new_event(organiser, 8, rules=SHORT)
    draw(event, tables=[[1, 2, 3, 4], [5, 6, 7, 8]])
    return event


@pytest.fixture
def parting(event):
    return Parting(event)


def at(event, number):
    return event.tables.get(sitting__number=1, number=number)


def held(event):
    games = [
        (state_of(game), game.table.on_paper, [(s.left_after, s.points) for s in game.seats])
        for game in sheets_of(event.tables.all())
    ]
    return games, export.players_of(event), export.adjustments_of(event)


def adjust(event, number, points, reason="Revoke"):
    return adjustments.adjust(event.sittings.first(), player(event, number), points, reason, **BY)


def confirmed(event):
    hosting.name_first_dealer(at(event, 1), 3, **BY)
    play(at(event, 1))
    confirming.confirm(at(event, 1), **BY)


def signed(event):
    paper.set_on_paper(at(event, 1), True, **BY)
    paper.enter_totals(at(event, 1), *SIGNED, **BY)
    confirming.confirm(at(event, 1), **BY)


def decided(event):
    play(table := at(event, 1))
    paper.enter_totals(table, *SIGNED, despite_rounds=True, **BY)
    paper.decide(table, "signed", version=version_of(sheet_of(table)), **BY)


def ended(event):
    play(at(event, 1), 1)
    interruptions.end_games(event.sittings.get(), **BY)


def ended_on_paper(event):
    play(table := at(event, 1), 1)
    paper.set_on_paper(table, True, **BY)
    game = sheet_of(table)
    paper.save_card(table, game.sheet.entries, version=version_of(game), ended=True, **BY)


def stood_in(event):
    play(at(event, 1), 1)
    interruptions.leave_game(at(event, 1), player(event, 2), **BY)
    withdrawals.set_withdrawn(player(event, 2), True, **BY)


def adjusted(event):
    adjust(event, 5, -3)
    adjust(event, 5, -3)
    adjustments.remove_adjustment(adjust(event, 6, -2), **BY)


def at_the_door(event):
    play(at(event, 1), 1)
    late = entering.add_player(event, "Siv Lie", "Selbu", note="Owes", **BY)
    editing.set_for_all(event, [1, 2, late.number], "checked_in", True, **BY)
    editing.edit(player(event, 3), paid=True, **BY)
    withdrawals.set_disqualified(player(event, 4), True, reason="Rude", **BY)


def clear_tricks(table):
    last = table.rounds.last()
    record_round(table, last.number, Entry(last.entry.bids), base_revision=last.revision, **BY)


DEEDS = confirmed, signed, decided, ended, ended_on_paper, stood_in, adjusted, at_the_door


@pytest.mark.parametrize("by_hand_too", [False, True])
@pytest.mark.parametrize("deed", DEEDS)
def test_it_arrives_once(event, parting, deed, by_hand_too):
    deed(event)
    before, offer = held(event), parting.take_over()
    assert held(event) != before
    if by_hand_too:
        deed(event)
    else:
        taken = take_offer(event, offer)
        assert (taken.left_out, taken.others > 0) == ([], True)
    assert take_offer(event, offer) == Taken()
    assert held(event) == before


def left_out(event, offer):
    """It must leave the new home as it is."""
    before, taken = held(event), take_offer(event, offer)
    assert (held(event), taken.rounds, taken.others) == (before, 0, 0)
    return [(one.what, one.why) for one in taken.left_out]


@pytest.mark.parametrize(
    ("deed", "undo", "what"),
    [
        (confirmed, lambda e: corrections.reopen(at(e, 1), reason="No", **BY), "confirmation"),
        (lambda e: play(at(e, 1), 1), lambda e: clear_tricks(at(e, 1)), "round"),
        (signed, lambda e: paper.remove_totals(at(e, 1), reason="No", **BY), "totals"),
        (ended, lambda e: interruptions.resume_game(at(e, 1), **BY), "ending"),
        (ended, lambda e: corrections.reset_sheet(at(e, 1), reason="No", **BY), "round"),
        (stood_in, lambda e: interruptions.stay_in_game(at(e, 1), player(e, 2), **BY), "stand_in"),
        (stood_in, lambda e: withdrawals.set_withdrawn(player(e, 2), False, **BY), "withdrawn"),
        (
            adjusted,
            lambda e: adjustments.remove_adjustment(e.adjustments.last(), **BY),
            "adjustment",
        ),
        (at_the_door, lambda e: editing.edit(player(e, 1), checked_in=False, **BY), "checked_in"),
        (at_the_door, lambda e: removing.take_out(e, [9], **BY), "entry"),
    ],
)
def test_what_the_new_home_has_taken_back_stays_so(event, parting, data_folder, deed, undo, what):
    deed(event)
    offer = parting.take_over()
    take_offer(event, offer)
    undo(event)
    assert left_out(event, offer)[0] == (what, "changed")


def test_an_old_backup_does_not_bring_back_what_was_taken_back_after_it(event, parting):
    row = adjust(event, 5, -10)
    withdrawals.set_disqualified(player(event, 4), True, reason="Rude", **BY)
    parting.pair()
    event.refresh_from_db()
    restore = history.add(event, BY["by"], Action.RESTORED)
    offer = leftovers.offer_of(event, **BY)
    restore.delete()
    adjustments.remove_adjustment(row, **BY)
    withdrawals.set_disqualified(player(event, 4), False, **BY)
    event.refresh_from_db()
    history.add(event, BY["by"], Action.HANDED_BACK)
    assert left_out(event, offer) == [("disqualified", "changed"), ("adjustment", "changed")]


def test_what_the_new_home_says_otherwise_stays_so(event, parting):
    signed(event)
    play(at(event, 2), 1)
    interruptions.end_game(at(event, 2), **BY)
    adjust(event, 5, -3)
    offer = parting.take_over()
    paper.set_on_paper(at(event, 1), True, **BY)
    paper.enter_totals(at(event, 1), [0, 0, 10, 10], [0, 0, 1, 1], **BY)
    play(at(event, 2), 2)
    adjust(event, 5, -5)
    things = "totals", "confirmation", "ending", "adjustment"
    assert left_out(event, offer) == [(what, "differs") for what in things]


def test_an_adjustment_that_was_entered_again_in_other_words_is_not_doubled(event, parting):
    adjust(event, 5, -3)
    offer = parting.take_over()
    adjust(event, 5, -3, "Did not follow suit")
    assert left_out(event, offer) == []


def test_a_ruling_arrives_but_opens_no_confirmed_sheet(event, parting):
    for number in (1, 2):
        table = at(event, number)
        entry = Entry((sheet_of(table).sheet.deal(1).cards, 0, 0, 0), None, None, True)
        record_round(table, 1, entry, base_revision=0, reason="Played on", **BY)
    offer = parting.take_over()
    signed(event)
    taken = take_offer(event, offer)
    assert [(one.table, one.why) for one in taken.left_out] == [(1, "refused")]
    assert at(event, 2).rounds.get().ruling == "Played on"


def test_a_start_number_that_both_gave_out_mixes_nobody_up(event):
    for number in (1, 2):
        play(at(event, number))
    parting = Parting(event)
    seating = [[1, 2, 3, 4], [5, 6, 7, 8, 9]]
    editing.edit(entering.add_player(event, "Siv Lie", **BY), paid=True, **BY)
    play(draw(event, tables=seating)[1], 1)
    offer = parting.take_over()
    entering.add_player(event, "Tor Vik", **BY)
    play(draw(event, tables=seating)[0], 1)
    taken = take_offer(event, offer)
    assert taken.left_out == [
        LeftOut("entry", "renumbered", player=9, number=10),
        LeftOut("sheet", "absent", 2, 2),
    ]
    late = event.players.filter(number__gt=8).values_list("name", "paid")
    assert (list(late), taken.rounds) == ([("Tor Vik", False), ("Siv Lie", True)], 0)
    privacy.anonymise(player(event, 10), **BY)
    assert ("entry", "changed") in left_out(event, offer)


def test_walk_ins_with_one_number_and_similar_names_are_left_to_the_organiser(event, parting):
    editing.edit(entering.add_player(event, "Arne Lund", **BY), paid=True, **BY)
    offer = parting.take_over()
    entering.add_player(event, "Anne Lund", **BY)
    late = event.players.filter(number__gt=8).values_list("name", "paid")
    assert left_out(event, offer) == [("entry", "alike"), ("paid", "absent")]
    assert list(late.all()) == [("Anne Lund", False)]
    entering.add_player(event, "Arne Lund", **BY)
    assert [one.why for one in take_offer(event, offer).left_out] == ["renumbered"]
    assert list(late.all()) == [("Anne Lund", False), ("Arne Lund", True)]


def test_a_sheet_that_does_not_fit_holds_back_no_other(event, parting):
    for table in event.tables.all():
        play(table, 1)
    offer = parting.take_over()
    offer.tables[0][1].rounds[0].tricks = (1, 1, 1, 1)
    assert take_offer(event, offer) == Taken(1, 0, [LeftOut("sheet", "absent", 1, 1)])


def test_all_is_listed_and_what_was_left_out_stays_listed(event, parting, pages, monkeypatch):
    confirmed(event)
    corrections.reopen(at(event, 1), reason="Miscount", **BY)
    hosting.call_organiser(at(event, 2), **BY)
    paper.enter_totals(at(event, 2), *SIGNED, **BY)
    adjust(event, 5, -3)
    withdrawals.set_withdrawn(player(event, 2), True, **BY)
    draw(event, force=True)
    parting.pair()
    taking_over.stand_down(event, 2)
    address = f"/o/{event.slug}/copies/"
    sent, by_hand = words(pages.get(address).text).split("To do again")
    first, second = sent.partition("Sitting 1, table 1")[2].split("Sitting 1, table 2")
    assert "Sheet confirmed" in first
    assert "Signed totals entered" in second
    assert "Adjustment of −3 for Player 5 (Revoke)" in second
    assert "kari: Withdrawn: start number 2" in second
    assert ("Miscount" in sent, "Miscount" in by_hand) == (False, True)
    assert "Published: sitting 2" in by_hand
    assert "only if the sheet there still differs" in by_hand
    assert 'href="http://127.0.0.1:9/o/there/"' in pages.get(f"/o/{event.slug}/").text

    def send_on(taken):
        reply = Reply(generation=2, proof=proof_of(event, 2), taken=taken)
        monkeypatch.setattr(line, "call", lambda *sent: reply)
        return words(pages.post(f"{address}send-on/", follow=True).text)

    assert ("Can be sent on" in sent, "Sent to the new home" in sent) == (True, False)
    said = send_on(Taken(0, 2, [LeftOut("totals", "differs", 1, 2)]))
    assert "2 changes other than rounds were made" in said
    assert "added on the new home" not in said
    assert ("Can be sent on" in said, "Sent to the new home" in said) == (False, True)
    reason = "Sitting 1, table 2: The signed totals The new home has something else."
    assert reason in words(pages.get(address).text.replace("<br>", " "))
    said = send_on(Taken())
    assert "already had all that was sent" in said
    assert "The signed totals" not in said


def test_everything_that_can_be_left_out_has_words(event):
    kinds = *get_args(OfASheet), *get_args(Tick), "adjustment", "entry"
    things = [LeftOut(what, why, 1, 2, 3, 4, "No") for what in kinds for why in get_args(Why)]
    assert len(set(left_out_in_words(event, things))) == len(things)


@pytest.mark.parametrize("generation", [0, 2])
def test_only_the_new_home_can_say_that_it_has_the_rounds(event, parting, monkeypatch, generation):
    parting.pair()
    taking_over.stand_down(event, 2)
    reply = Reply(generation=generation, proof="ab", taken=Taken())
    monkeypatch.setattr(line, "call", lambda *sent: reply)
    with pytest.raises(LineFault) as raised:
        leftovers.send_on(Event.objects.get(), **BY)
    assert raised.value.fault == "nonsense"


def type_card(table, rounds, **options):
    game = sheet_of(table)
    paper.save_card(table, game.sheet.entries[:rounds], version=version_of(game), **options, **BY)


@pytest.mark.parametrize(
    ("is_ended", "deed", "taken_back"),
    [
        (False, lambda table: type_card(table, 1), ["card"]),
        (True, lambda table: type_card(table, 2), ["card"]),
        (False, clear_tricks, ["round"]),
        (False, lambda table: type_card(table, 2, ended=True), []),
    ],
)
def test_what_a_card_or_a_phone_took_away_is_to_be_done_again(event, is_ended, deed, taken_back):
    play(at(event, 1), 2)
    if is_ended:
        interruptions.end_game(at(event, 1), **BY)
    parting = Parting(event)
    deed(at(event, 1))
    parting.pair()
    assert [one.action for one in leftovers.leftovers(event).taken_back] == taken_back


def test_what_must_be_done_again_says_what_was_done(organiser):
    event = new_event(organiser, 4, rules=TRICKS_COUNT, stages=[{"sitting_count": 1}])
    play_results(event, {1: 4, 2: 4, 3: 1, 4: 1})
    parting = Parting(event)
    protests.close(protests.open_on_player(player(event, 3), "Late", **BY), "Dismissed", **BY)
    finishing.settle_first_place(event, 2, **BY)
    finishing.finish(event, **BY)
    parting.pair()
    assert [change_in_short(one) for one in leftovers.leftovers(event).others] == [
        "Opened: protest 1 on this computer",
        "Closed: protest 1 on this computer",
        "First place by play-off or lot: start number 2",
        "The event was finished",
    ]


@pytest.mark.parametrize("deed", DEEDS)
def test_what_was_sent_arrives_at_a_new_home_that_lacks_it(event, parting, deed):
    deed(event)
    parting.note_as_sent()
    before, offer = held(event), parting.take_over()
    assert take_offer(event, offer).left_out == []
    assert held(event) == before


def test_what_the_new_home_had_and_has_corrected_is_not_listed(event):
    signed(event)
    row = adjust(event, 5, -3)
    late = entering.add_player(event, "Siv Lie", **BY)
    editing.edit(player(event, 3), paid=True, **BY)
    parting = Parting(event)
    editing.edit(player(event, 3), checked_in=True, **BY)
    offer = parting.take_over()
    corrections.reset_sheet(at(event, 1), reason="No", **BY)
    adjustments.remove_adjustment(row, **BY)
    removing.take_out(event, [late.number], **BY)
    editing.edit(player(event, 3), paid=False, **BY)
    assert take_offer(event, offer) == Taken(others=1)


def test_an_offer_can_be_made_though_all_had_been_sent(event, pages):
    confirmed(event)
    Parting(event).pair()
    taking_over.stand_down(event, 2)
    said = words(pages.get(f"/o/{event.slug}/copies/").text)
    assert "Nothing was saved here after the last sending" in said
    assert ("Send them to the new home" in said, "had everything" in said) == (True, False)
