"""Who is drawn, who goes through, and how an event ends."""

from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from tests.support.building import (
    BY,
    SHORT,
    TRICKS_COUNT,
    draw,
    new_event,
    play,
    play_results,
    play_sitting,
    player,
)
from tests.support.replies import words
from tournaments.draws import clocks, drawing, inputs, publishing, reseating
from tournaments.events import details, finishing
from tournaments.events.copying import copy_event
from tournaments.events.format import change_event
from tournaments.models import Action
from tournaments.players import editing
from tournaments.standings.ranking import standings

CONTROL, API = "/o/selbu-open/", "/api/v1/events/selbu-open/"


@pytest.fixture
def late(organiser):
    """Players 1 to 7 have checked in and are drawn. Players 8 and 9 have not come."""
    event = new_event(organiser, 9, rules=SHORT)
    editing.set_for_all(event, range(1, 8), "checked_in", True, **BY)
    details.change_details(event, checked_in_only=True, **BY)
    draw(event, tables=[[1, 2, 3, 4], [5, 6, 7]])
    return event


def seated(sitting):
    return sorted(sitting.seats.values_list("player__number", flat=True))


@pytest.mark.parametrize("ahead", [False, True])
def test_a_latecomer_who_is_given_a_chair_plays_on(late, ahead):
    if ahead:
        draw(late, force=True)
    reseating.move(late.sittings.first(), player(late, 8), 2, **BY)
    if not ahead:
        draw(late, force=True)
    assert seated(late.sittings.get(number=2)) == [1, 2, 3, 4, 5, 6, 7, 8]


def test_a_chair_that_is_taken_back_takes_the_later_ones_with_it(late):
    draw(late, force=True)
    before = inputs.seatings(list(late.sittings.all()))
    reseating.undo_reseating(reseating.move(late.sittings.first(), player(late, 8), 2, **BY), **BY)
    assert inputs.seatings(list(late.sittings.all())) == before


def test_whoever_has_played_is_drawn_also_if_the_tick_is_taken_off(late):
    play(late.tables.get(number=1), 1)
    editing.set_for_all(late, [1, 5], "checked_in", False, **BY)
    assert seated(draw(late, force=True)[0].sitting) == [1, 2, 3, 4, 6, 7]


def test_those_who_are_left_out_are_named(pages, late):
    assert "have not checked in, and have no seat Player 8 and Player 9" in words(
        pages.get(CONTROL).text
    )
    drawing.make_draft(late, force=True)
    assert "not checked in: Player 8 and Player 9." in pages.get(f"{CONTROL}draft/").text


def test_the_control_page_mentions_a_draft_while_it_waits(pages, late):
    draft = drawing.make_draft(late, force=True)
    assert "Sitting 2 is drawn, but not published." in pages.get(CONTROL).text
    publishing.publish(draft, **BY)
    assert "but not published" not in pages.get(CONTROL).text


@pytest.fixture
def tied(organiser):
    """All five are level after qualifying, and two go on."""
    stages = [{"sitting_count": 1}, {"sitting_count": 1, "cut": 2}]
    event = new_event(organiser, 5, rules=TRICKS_COUNT, stages=stages)
    play_results(event, dict.fromkeys(range(1, 6), 2))
    return event


def test_a_lot_stands_when_the_final_is_taken_back(tied):
    final = drawing.draw_sitting(tied, lot=True, seed=1, **BY)
    finalists = seated(final)
    for seed in range(2, 8):
        publishing.take_back(final, **BY)
        final = drawing.draw_sitting(tied, lot=True, seed=seed, **BY)
        assert (seated(final), tied.stages.last().tie["seed"]) == (finalists, 1)


def test_a_lot_stands_when_its_draft_is_lost_or_overruled(tied):
    lot = drawing.make_draft(tied, lot=True, seed=1).tie
    finishing.finish(tied, **BY)
    finishing.resume(tied, **BY)
    others = sorted({1, 2, 3, 4, 5} - set(lot["advance"]))[:2]
    publishing.take_back(drawing.draw_sitting(tied, advance=others, **BY), **BY)
    assert drawing.make_draft(tied, lot=True, seed=2).tie == lot
    assert tied.changes.filter(action=Action.DREW_LOT).first().facts["tie"] == lot


def test_another_tie_gets_a_lot_of_its_own(tied):
    publishing.take_back(drawing.draw_sitting(tied, lot=True, seed=1, **BY), **BY)
    editing.edit(player(tied, 5), withdrawn=True, **BY)
    assert drawing.make_draft(tied, lot=True, seed=2).tie["seed"] == 2


def test_a_lot_for_first_place_gives_no_second_try(tied):
    finishing.finish(tied, **BY)
    winners = set()
    for _ in range(6):
        winners.add(finishing.settle_first_place(tied, None, **BY))
        finishing.share_first_place(tied, **BY)
    assert len(winners) == 1


def test_a_ranking_saved_during_the_final_reaches_qualifying_when_it_is_taken_back(
    pages, organiser, tied
):
    def measures():
        tied.refresh_from_db()
        return [stage.measures[0] for stage in standings(tied).stages]

    draw(tied, lot=True)
    form = {"part": "ranking", "ranking": "placement"}
    assert (
        "Qualifying keeps its ranking" in pages.post(f"{CONTROL}settings/", form, follow=True).text
    )
    assert measures() == ["points", "placement"]
    copy = copy_event(tied, organiser, "Next year")
    assert [stage.measures[0] for stage in copy.stages.all()] == ["placement", "placement"]

    assert "now follow the ranking" in pages.post(f"{CONTROL}take-back/2/", follow=True).text
    assert measures() == ["placement", "placement"]


@pytest.fixture
def ahead(organiser):
    """Sitting 1 is played, and sittings 2 and 3 are published."""
    event = new_event(organiser, 8, rules=SHORT)
    play_sitting(event)
    drawing.draw_stage(event.stages.get(), **BY)
    return event


def test_the_api_drops_unplayed_sittings_only_when_asked(api, ahead):
    refusal = api.post(f"{API}finish/").json()["errors"][0]
    assert (refusal["code"], ahead.sittings.count()) == ("sitting_unfinished", 3)
    assert api.post(f"{API}finish/", {"drop_unplayed": True}).json()["finished_at"]
    assert ahead.sittings.count() == 1


def test_a_sitting_that_has_begun_is_never_dropped(api, ahead):
    play(ahead.tables.get(sitting__number=2, number=1), 1)
    assert api.post(f"{API}finish/", {"drop_unplayed": True}).status_code == 409
    assert ahead.sittings.count() == 3


def test_the_page_drops_the_sittings_that_it_named_and_no_others(pages, ahead):
    assert "Sittings 2 to 3 are dropped" in pages.get(CONTROL).text
    named = list(ahead.sittings.values_list("pk", flat=True)[1:])
    assert (
        "Play it, or finish early"
        in pages.post(f"{CONTROL}finish/", {"drop": named[:1]}, follow=True).text
    )
    assert (
        "The results are ready"
        in pages.post(f"{CONTROL}finish/", {"drop": named}, follow=True).text
    )
    assert ahead.sittings.count() == 1


def test_finishing_early_says_that_an_undrawn_final_goes_too(pages, api, ahead):
    assert "is not played either" not in pages.get(CONTROL).text
    assert api.post(f"{API}stages/", {"sittings": 1, "players": 4}).status_code == 201
    assert "is not played either" in pages.get(CONTROL).text


def test_a_limit_lasts_its_minutes_on_the_night_that_summer_time_ends(table):
    starts = datetime(2026, 10, 25, 1, 30, tzinfo=ZoneInfo("Europe/Oslo"))
    clocks.set_clock(table.sitting, starts, 120, **BY)
    assert table.event.sittings.get().ends_at == datetime(2026, 10, 25, 1, 30, tzinfo=UTC)


@pytest.mark.parametrize("sent", ["", "null", '""', "[]"])
def test_the_api_finishes_also_with_a_body_that_says_nothing(api, tied, sent):
    assert api.post(f"{API}finish/", sent, content_type="application/json").status_code == 200


def test_dropping_the_final_says_that_qualifying_gets_the_ranking_saved_meanwhile(pages, tied):
    final = drawing.draw_sitting(tied, lot=True, **BY)
    change_event(tied, ranking="placement", **BY)
    reply = pages.post(f"{CONTROL}finish/", {"drop": final.pk}, follow=True)
    assert "now follow the ranking" in reply.text


def test_a_held_ranking_is_told_of_before_and_after_the_final_is_dropped(pages, api, tied):
    final = drawing.draw_sitting(tied, lot=True, **BY)
    form, warning = f"{CONTROL}settings/stages/{final.stage.pk}/", "then gets the new ranking"
    assert warning not in pages.get(form).text + pages.get(CONTROL).text
    change_event(tied, ranking="placement", **BY)
    assert [stage["ranking_held"] for stage in api.get(API).json()["stages"]] == [True, False]
    assert (pages.get(form).text.count(warning), pages.get(CONTROL).text.count(warning)) == (1, 2)
    assert "now follow the ranking" in pages.post(f"{form}drop/", follow=True).text


def test_an_event_that_is_finished_early_counts_only_the_sittings_that_it_played(pages, tied):
    assert "Sitting 1 of 2" in pages.get(CONTROL).text
    assert "Sitting 1 of 1" in pages.post(f"{CONTROL}finish/", follow=True).text
