import re

import pytest

from scoring.sheet import Entry
from tests.support.building import ORGANISER, SHORT, draw, new_event, play, save
from tests.support.cards import (
    CARD,
    HELPER,
    MADE,
    POINTS,
    make_helper,
    now,
    type_card,
    version,
)
from tests.support.groups import adjust
from tests.support.replies import words
from tests.support.storage import queries
from tournaments.core.access import ANYONE
from tournaments.draws import reseating
from tournaments.printing.cards import filled_cards
from tournaments.sheets import adjustments, corrections, hosting, interruptions, paper
from tournaments.sheets.state import version_of

DESK = "/o/selbu-open/desk/1/"
TABLE = f"{DESK}1/"


def act(pages, table, action, reason="", seen=None):
    fields = {f"{action}-version": seen or version(table), f"{action}-reason": reason}
    return pages.post(TABLE, {"action": action, **fields}, follow=True)


def send_totals(pages, points, made, seen, **more):
    fields = {f"points.{n}": value for n, value in enumerate(points)}
    fields |= {f"made.{n}": value for n, value in enumerate(made)}
    return pages.post(f"{TABLE}totals/", {"version": seen, **fields, **more}, follow=True)


def undo(pages, reply):
    return pages.post(re.search(r'action="([^"]*/undo/[^"]*)"', reply.text)[1], follow=True)


def test_the_desk_says_what_to_do_before_the_first_draw(pages, organiser):
    new_event(organiser)
    assert "once a sitting has been drawn" in words(pages.get("/o/selbu-open/desk/").text)


def test_a_table_number_leads_to_its_card(pages, table):
    assert pages.get("/o/selbu-open/desk/").url == DESK
    assert pages.get(DESK, {"table": 1}).url == f"{TABLE}card/"
    assert pages.get(DESK, {"table": 1, "sheet": 1}).url == TABLE
    assert "Sitting 1 has no table 99." in words(pages.get(DESK, {"table": 99}).text)
    assert "has no table" in words(pages.get(DESK, {"table": 10**30}).text)


@pytest.mark.parametrize("which", ["1", "all"])
def test_a_table_on_paper_is_awaited(pages, table, which):
    marked = pages.post(f"{DESK}paper/", {"on": which}, follow=True)
    assert "Awaiting the card Player 1, Player 2, Player 3" in words(marked.text)
    assert "Awaiting" not in words(pages.post(f"{DESK}paper/", {"off": which}, follow=True).text)


def test_totals_lead_on_to_the_next_card_and_can_be_undone(pages, table):
    reply = send_totals(pages, POINTS, MADE, version(table))
    assert reply.redirect_chain == [(f"{DESK}totals/", 302)]
    assert "Table 1 is saved: 32, 23, 10." in words(reply.text)
    undo(pages, reply)
    assert not now(table).table.finished


def test_an_impossible_total_stands_beside_its_field_with_what_was_typed(pages, table):
    form = send_totals(pages, [32, 32, 10], MADE, version(table)).context["form"]
    assert (list(form.errors), form["points.1"].value()) == (["points.1"], "32")


def test_totals_from_another_desk_are_shown_before_they_are_replaced(pages, table):
    seen = version(table)
    paper.enter_totals(table, [33, 23, 10], MADE, by=HELPER)
    reply = send_totals(pages, POINTS, MADE, seen)
    assert "changed since you saw it" in words(reply.text)
    assert "Saved: 33 points, 3 made" in words(reply.text)
    send_totals(pages, POINTS, MADE, reply.context["form"]["version"].value())
    assert now(table).totals == POINTS


def test_totals_that_were_typed_for_other_players_are_not_offered_again(pages, table):
    form = pages.get(f"{TABLE}totals/").context["form"]
    one, other = (seat.player for seat in now(table).seats[:2])
    reseating.swap(table.sitting, one, other, by=ORGANISER)

    reply = send_totals(pages, POINTS, MADE, form["version"].value(), seated=form["seated"].value())

    assert reply.context["form"].non_field_errors()
    assert reply.context["form"]["points.0"].value() is None
    assert not now(table).table.finished


def test_the_table_page_shows_where_the_rounds_and_the_signed_totals_differ(pages, table):
    paper.enter_totals(table, [33, 23, 10], MADE, by=HELPER)
    type_card(table)
    assert "Player 1 33 the rounds give 32 3 Player 2 23 2" in words(pages.get(TABLE).text)
    assert "the rounds give" not in words(act(pages, table, "remove_totals").text)


def test_the_history_tells_every_action_in_words(pages, table):
    player = now(table).seats[1].player
    hosting.name_first_dealer(table, 2, by=ANYONE)
    hosting.call_organiser(table, by=ANYONE)
    hosting.end_call(table, by=ORGANISER)
    save(table, 1, (1, 1, 0))
    save(table, 1, (1, 1, 0), (0, 1, 0))
    save(table, 1, (1, 1, 0), (1, 0, 0))
    revoke = adjustments.adjust(table.sitting, player, -5, "<b>Revoke</b>", by=ORGANISER)
    adjustments.remove_adjustment(revoke, by=ORGANISER)
    interruptions.leave_game(table, player, by=ORGANISER)
    interruptions.stay_in_game(table, player, by=ORGANISER)
    interruptions.end_game(table, by=ORGANISER)
    interruptions.resume_game(table, by=ORGANISER)
    paper.set_on_paper(table, True, by=HELPER)
    paper.enter_totals(table, POINTS, MADE, by=HELPER)
    type_card(table)
    corrections.replace_key(table, by=ORGANISER)
    new = {"before": [1], "points": "many"}
    table.changes.create(event=table.event, actor="kari", action="something_new", facts=new)

    reply = pages.get(TABLE)
    lines = [line for line, _form in reversed(reply.context["history"])]
    assert [line.text for line in lines] == [
        "First dealer changed",
        "The table called the organiser",
        "The call was ended",
        "Round 1: bids entered",
        "Round 1 entered",
        "Round 1 corrected",
        "Adjustment of −5 for Player 2",
        "Adjustment of −5 for Player 2 removed",
        "Player 2 left after round 1",
        "Player 2 is back in the game",
        "Game ended after round 1",
        "Game resumed",
        "Marked as on paper",
        "Signed totals entered",
        "Card typed at the desk",
        "Link and code replaced",
        "Something new",
    ]
    assert lines[0].differences == [("", "seat 1", "seat 2")]
    assert lines[13].differences == [("Signed totals", "empty", "points 32 23 10, bids made 3 2 1")]
    assert [line.text for line in lines if line.can_put_back] == [
        "Round 1 corrected",
        "Signed totals entered",
        "Card typed at the desk",
    ]
    assert re.search(
        r"\d\d:\d\d:\d\d The table host Round 1 corrected "
        "Before: bids 1 1 0, tricks 0 1 0 → After: bids 1 1 0, tricks 1 0 0",
        words(reply.text),
    )
    assert "<b>Revoke" not in reply.text


def test_a_sheet_is_confirmed_only_as_it_was_seen_and_reopened_only_with_a_reason(pages, table):
    seen = version(table)
    type_card(table)
    assert "changed since you saw it" in words(act(pages, table, "confirm", seen=seen).text)
    assert not now(table).table.confirmed
    act(pages, table, "confirm")
    assert act(pages, table, "reopen").context["forms"]["reopen"].has_error("reason")
    assert "Sheet reopened · Disputed" in words(act(pages, table, "reopen", "Disputed").text)


def test_a_reset_is_undone_with_one_click_unless_play_has_gone_on(pages, table):
    type_card(table, confirm=True)
    undo(pages, act(pages, table, "reset", "Wrong table"))
    assert (now(table).totals, now(table).table.confirmed) == (POINTS, True)
    reply = act(pages, table, "reset", "Wrong table")
    save(table, 1, (0, 0, 0), (1, 0, 0))
    assert "changed since you saw it" in words(undo(pages, reply).text)
    assert now(table).totals == [0, 10, 10]


def test_an_earlier_value_is_put_back_from_the_history(pages, table):
    type_card(table)
    change = type_card(table, [Entry((0, 0, 0), (1, 0, 0)), *CARD[1:]])
    act(pages, table, f"back{change.pk}")
    assert now(table).totals == POINTS


def test_the_page_shows_the_new_key_and_that_the_card_is_out_of_date(pages, table):
    reply = act(pages, table, "replace_key")
    assert f"/t/{now(table).table.key}/" in reply.text
    assert table.key not in reply.text
    assert "The printed card is out of date." in words(reply.text)


def test_a_finished_game_needs_no_new_card(pages, table):
    type_card(table)
    reply = act(pages, table, "replace_key")
    assert now(table).table.reprint
    assert "The printed card is out of date." not in words(reply.text)


def test_a_desk_helper_sees_no_key_and_cannot_reset(pages, table, organiser):
    type_card(table)
    make_helper(organiser, table.event)
    reply = act(pages, table, "reset")
    assert "Only an organiser can do this." in words(reply.text)
    assert table.key not in reply.text
    assert now(table).totals == POINTS


def test_a_desk_helper_is_told_that_confirmed_totals_are_locked(pages, table, organiser):
    type_card(table)
    paper.confirm_as_seen(table, version=version_of(now(table)), by=HELPER)
    assert 'name="reason"' in pages.get(f"{TABLE}totals/").text
    make_helper(organiser, table.event)
    page = pages.get(f"{TABLE}totals/").text
    assert "Only the organiser can change its points." in page
    assert 'name="reason"' not in page


def test_the_grid_says_that_it_leaves_adjustments_out(pages, table):
    assert "Adjustments are not included." not in pages.get(f"{TABLE}card/").text
    adjust(table.sitting, 1, -2)
    assert "Adjustments are not included." in pages.get(f"{TABLE}card/").text


def test_outsiders_get_404(client, stranger, table):
    client.force_login(stranger)
    addresses = [DESK, f"{DESK}totals/", TABLE, f"{TABLE}card/", f"{TABLE}totals/"]
    assert {client.get(address).status_code for address in addresses} == {404}


def test_the_pages_take_as_many_queries_for_200_players_as_for_20(pages, organiser):
    counts = {}
    for players in (20, 200):
        event = new_event(organiser, players, name=f"Cup {players}", rules=SHORT)
        first, *_others = draw(event)
        play(first, 2 if players == 20 else 3)
        paper.set_all_on_paper(first.sitting, True, by=HELPER)
        for page in ("", "totals/", "1/", "1/card/", "1/totals/"):
            counts.setdefault(players, []).append(
                queries(pages.get, f"/o/{event.slug}/desk/1/{page}")
            )
    assert counts[20] == counts[200]


def test_confirm_all_takes_the_finished_sheets_that_the_desk_has_seen(pages, organiser):
    event = new_event(organiser, 15, rules=SHORT, table_size=3)
    finished, changed, signed, playing, contradicted = draw(event)
    paper.enter_totals(contradicted, [32, 22, 10], MADE, by=HELPER)
    for table in (finished, changed, contradicted):
        type_card(table)
    paper.enter_totals(signed, POINTS, MADE, by=HELPER)
    play(playing, 1)
    seen = re.search(r'name="typed" value="(\d+)"', pages.get(DESK).text)[1]
    save(changed, 1, (1, 1, 0), (0, 1, 0))

    def confirmed():
        return [table.confirmed for table in event.tables.all()]

    reply = pages.post(f"{DESK}confirm/", {"typed": seen}, follow=True)
    assert confirmed() == [True, False, False, False, False]
    assert "1 sheet has been confirmed." in words(reply.text)
    pages.post(f"{DESK}confirm/", {"signed": seen})
    assert confirmed() == [True, False, True, False, False]


def test_the_desk_counts_the_tables_that_the_hall_waits_for(pages, organiser):
    play(draw(new_event(organiser, 12))[0])
    assert "2 tables are not finished." in pages.get(DESK).text


def test_totals_against_the_rounds_are_refused_then_kept_and_decided(pages, table):
    type_card(table)
    seen, told = version(table), "the rounds and the signed totals differ"
    refused = words(send_totals(pages, [33, 23, 10], MADE, seen).text)
    assert "Player 1 has 32 points and 3 made after round 3" in refused
    assert "Save both and decide" in refused
    asked = send_totals(pages, [33, 23, 10], MADE, seen, despite_rounds="on")
    assert "Player 1 33 (3) 32 (3) Until you decide, the rounds count." in words(asked.text)
    assert all(told in pages.get(page).text for page in (DESK, "/o/selbu-open/"))
    left = pages.post(f"{DESK}confirm/", {"typed": 10**6}, follow=True)
    assert "Table 1 stays open" in words(left.text)

    assert "Decided: the signed totals count" in act(pages, table, "signed_count").text
    assert now(table).totals == [33, 23, 10]
    assert not any(text in pages.get(DESK).text for text in (told, "still to be typed"))


def test_putting_back_says_which_rounds_go_and_waits_for_the_tick(pages, table):
    save(table, 1, CARD[0].bids, CARD[0].tricks)
    back = f"back{type_card(table, CARD[:2]).pk}"
    assert "Yes, remove round 2" in words(pages.get(TABLE).text)
    save(table, 3, CARD[2].bids, CARD[2].tricks)
    assert "Take the whole change back, and remove rounds 2–3" in words(pages.get(TABLE).text)
    assert "This would remove rounds 2–3" in words(act(pages, table, back).text)
    assert now(table).totals == POINTS
    pages.post(
        TABLE, {"action": back, f"{back}-version": version(table), f"{back}-removing": "2 3"}
    )
    assert now(table).totals == [11, 0, 10]


def test_the_same_line_put_back_twice_says_that_nothing_changed(pages, table):
    back, seen = f"back{type_card(table).pk}", version(table)
    assert "has been put back" in words(act(pages, table, back, seen=seen).text)
    again = words(act(pages, table, back, seen=seen).text)
    assert ("Nothing was changed" in again, "has been put back" in again) == (True, False)


def test_a_reset_names_the_rounds_that_go(pages, table):
    type_card(table)
    assert "Reset the sheet This removes rounds 1–3." in words(pages.get(TABLE).text)


def test_an_undo_that_removes_rounds_asks_first(pages, table):
    saved = pages.get(f"{TABLE}card/saved/", {"change": type_card(table).pk}, follow=True)
    asked = undo(pages, saved)
    assert "the undo removes rounds 1–3" in words(asked.text)
    assert now(table).totals == POINTS
    pages.post(asked.context["undoing"]["address"], {"removing": "1 2 3"})
    assert not table.rounds.exists()


def test_a_stand_ins_seat_shows_the_whole_seats_points_and_bids_made(pages, organiser):
    event = new_event(organiser, 3, rules=SHORT, language="en")
    (table,) = draw(event, tables=[[1, 2, 3]])
    save(table, 1, [1, 1, 0], [1, 0, 0])
    interruptions.leave_game(table, event.players.get(number=1), 0, by=ORGANISER)

    assert "Saved: 11 points, 1 made" in words(pages.get(f"{TABLE}totals/").text)
    (page,) = filled_cards(event, event.tables.all()).pages
    assert "Total points 11 0 10 Bids made 1 0 1" in words(page.background)
    assert "Seat 1: a stand-in played from round 1" in words(page.body)


def test_no_page_speaks_of_a_round_0(pages, organiser):
    event = new_event(organiser, 6, rules=SHORT)
    table, _other = draw(event, tables=[[1, 2, 3], [4, 5, 6]])
    interruptions.leave_game(table, event.players.get(number=1), by=ORGANISER)
    interruptions.end_game(table, by=ORGANISER)

    for address in (TABLE, "/o/selbu-open/incidents/1/"):
        said = words(pages.get(address).text)
        assert "stand-in plays for Player 1 from the start" in said
        assert "ended with no complete round" in said
        assert "round 0" not in said
