import re

import pytest

from tests.support.building import (
    BY,
    ORGANISER,
    TRICKS_COUNT,
    change,
    draw,
    new_event,
    play,
    play_results,
    save,
)
from tests.support.following import TWO_ROUNDS, WITH_FINAL, played, two_tables
from tests.support.groups import adjust, play_to, qualified
from tests.support.replies import rows, text
from tournaments.core.access import VisibleScores
from tournaments.events import finishing
from tournaments.live.board import board
from tournaments.players import editing, entering, withdrawals
from tournaments.sheets import adjustments, interruptions, paper

HOME = "/e/selbu-open/"


def above_the_line(client, address=HOME):
    page = client.get(address).text
    return re.findall(r'id="p(\d+)" data-find class="(above(?: cut)?)"', page)


def test_level_neighbours_are_told_what_separates_them(visitor, organiser):
    played(organiser, ranking="placement")

    assert rows(visitor, HOME) == [
        "1 Player 1 ahead on points, 23 to 21 12 23 1 2",
        "2 Player 5 12 21 1 2",
        "3 Player 2 8 20 0 2",
        "3 Player 6 8 20 0 2",
        "5 Player 7 ahead on points, 11 to 10 4 11 0 1",
        "6 Player 3 4 10 0 1",
        "7 Player 8 ahead on points, 10 to 0 0 10 0 1",
        "8 Player 4 0 0 0 0",
    ]


def test_the_line_runs_above_those_who_are_level_at_the_cut(visitor, organiser):
    played(organiser, stages=WITH_FINAL)

    assert above_the_line(visitor) == [("1", "above"), ("5", "above cut")]
    assert [row for row in rows(visitor, HOME) if "level at the cut" in row] == [
        "3 Player 2 level at the cut 20 0 2 20",
        "3 Player 6 level at the cut 20 0 2 20",
    ]


def test_a_withdrawal_moves_the_line(visitor, organiser):
    event, _ = played(organiser, stages=WITH_FINAL)
    withdrawals.set_withdrawn(event.players.get(number=5), True, by=ORGANISER)
    withdrawals.set_disqualified(event.players.get(number=7), True, by=ORGANISER)

    assert above_the_line(visitor) == [("1", "above"), ("2", "above"), ("6", "above cut")]
    assert rows(visitor, HOME)[1] == "2 Player 5 Withdrawn 21 1 2 21"
    assert rows(visitor, HOME)[-1] == "– Player 7 Disqualified 11 0 1 11"


def test_nobody_is_at_the_cut_before_play(visitor, organiser):
    two_tables(organiser, stages=WITH_FINAL)

    assert rows(visitor, HOME)[0] == "– Player 1 0 0 0 0"


def test_the_stage_before_is_named_once_until_it_parts_players_with_scores(visitor, organiser):
    event, _ = played(organiser, stages=WITH_FINAL)
    (final,) = draw(event, advance=[6], tables=[[1, 5, 6]])
    assert text(visitor, HOME).count("stage before") == 1

    save(final, 1, [0, 0, 0], [0, 0, 1])

    first = rows(visitor, HOME)[0]
    assert first == "1* Player 1 ahead on rank in the stage before, 1 to 2 10 0 1 0"


def test_a_tie_at_the_cut_waits_for_the_last_sitting_also_when_published_ahead(visitor, organiser):
    event, _ = played(organiser, stages=[{"sitting_count": 3}, WITH_FINAL[1]])
    second, _third = draw(event), draw(event, force=True)

    def held_back():
        return ["sittings-left" in visitor.get(HOME + page).text for page in ("", "hall/")]

    assert held_back() == [True, True]
    for table in second:
        play(table)
    assert held_back() == [False, False]


def test_each_stage_has_its_own_standings(visitor, organiser):
    event, _ = played(organiser, stages=WITH_FINAL)
    draw(event, advance=[6])

    assert rows(visitor, HOME)[:4] == [
        "1 Player 1 0 0 0 0",
        "2 Player 5 0 0 0 0",
        "3 Player 6 0 0 0 0",
        "4 Player 2 20 0 2 20",
    ]
    assert rows(visitor, f"{HOME}?stage=1")[0] == "1 Player 1 23 1 2 23"
    assert len(rows(visitor, f"{HOME}?stage=2")) == 3
    told = "Were level at the cut: Player 2 and Player 6. Chosen by the organiser: Player 6."
    assert told in text(visitor, HOME)


@pytest.mark.parametrize("stage", ["0", "2", "x", "²"])
def test_a_stage_that_has_not_been_drawn_is_not_found(visitor, organiser, stage):
    two_tables(organiser, stages=WITH_FINAL)

    assert visitor.get(HOME, {"stage": stage}).status_code == 404


def test_a_class_is_ranked_by_itself_for_prizes(visitor, organiser):
    event, _ = played(organiser, ranking="placement")
    event.players.filter(number__in=[3, 4, 7]).update(category="Junior")
    event.players.filter(number__in=[1, 4]).update(club="Selbu")
    change(event)

    assert rows(visitor, f"{HOME}?class=Junior") == [
        "1 Player 7 rank 5 overall ahead on points, 11 to 10 4 11 0 1",
        "2 Player 3 rank 6 overall 4 10 0 1",
        "3 Player 4 Selbu rank 8 overall 0 0 0 0",
    ]
    assert len(rows(visitor, f"{HOME}?club=Selbu")) == 2
    assert len(rows(visitor, f"{HOME}?club=Selbu&class=Junior")) == 1
    assert "Nobody here is in that club" in text(visitor, f"{HOME}?club=Oslo")


def test_a_club_is_one_club_however_it_was_typed(visitor, organiser):
    event, _ = played(organiser)
    for number, club in enumerate(["selbu", "Selbu", "Åsen"], 1):
        event.players.filter(number=number).update(club=club)
    change(event)

    assert visitor.get(HOME).context["clubs"] == ["Selbu", "Åsen"]
    assert len(rows(visitor, f"{HOME}?club=Selbu")) == 2


def test_unfinished_paper_and_unchecked_games_are_marked(visitor, organiser):
    _, (one, other) = two_tables(organiser)
    save(one, 1, [1, 0, 0, 1], [1, 0, 0, 0])
    paper.set_on_paper(other, True, by=ORGANISER)

    assert rows(visitor, HOME)[0] == "1* Player 1 11 0 1 0"
    assert rows(visitor, HOME)[-1] == "– Player 8 awaiting their card 0 0 0 0"

    paper.enter_totals(other, [21, 20, 11, 10], [2, 2, 1, 1], by=ORGANISER)
    assert rows(visitor, HOME)[0] == "1 Player 5 21 1 2 21"
    assert "Unchecked: these are the totals" in text(visitor, f"{HOME}sheet/1/2/")


def test_an_adjustment_and_a_play_off_are_public(visitor, organiser):
    event, (table, _) = played(organiser, stages=[{"sitting_count": 1}])
    adjustments.adjust(table.sitting, event.players.get(number=1), -2, "Revoke", by=ORGANISER)
    finishing.settle_first_place(event, 5, by=ORGANISER)

    page = text(visitor, HOME)
    assert "Player 1, −2 in sitting 1: Revoke" in page
    assert "Level in first place: Player 1 and Player 5. Player 5 won the play-off." in page
    assert rows(visitor, HOME)[0] == "1 Player 5 ahead by play-off or lot 21 1 2 21"


def test_the_finals_play_off_is_not_told_under_the_qualifying_list(pages, organiser):
    event = qualified(organiser, 4, level=(2, 3), groups=[], ranking=["points"])
    change(event, language="en")
    play_to(draw(event), {1: 5, 2: 9, 3: 9, 4: 1})
    finishing.settle_first_place(event, 3, by=ORGANISER)

    for address in (f"{HOME}?", "/o/selbu-open/print/standings.pdf?browser=1&"):
        assert "Level in first place" in text(pages, f"{address}stage=2")
        assert "Level in first place" not in text(pages, f"{address}stage=1")


def test_a_live_page_is_not_given_a_play_off_that_has_lapsed(organiser):
    event = new_event(organiser, 3, rules=TRICKS_COUNT, stages=[{"sitting_count": 2}])

    def given():
        event.refresh_from_db()
        return board(event, VisibleScores.ALL)["first_place"]

    [table] = play_results(event, {1: 4, 2: 4, 3: 2})
    finishing.finish(event, by=ORGANISER)
    finishing.settle_first_place(event, 2, by=ORGANISER)
    finishing.resume(event, by=ORGANISER)
    assert given()["winner"] == 2
    # A correction through the stream can make the two level again.
    adjustments.adjust(table.sitting, event.players.get(number=1), 1, "Ruling", by=ORGANISER)
    assert given()["winner"] == 2
    play_results(event, {1: 4, 2: 5, 3: 1})
    assert given() is None


def test_a_stand_ins_points_are_not_shown_as_the_players_own(visitor, table):
    save(table, 1, [1, 0, 1], [1, 0, 0])
    interruptions.leave_game(table, table.event.players.get(number=1), after=1, by=ORGANISER)
    save(table, 2, [2, 0, 1], [2, 0, 0])

    race = "After round 2: Player 1 + stand-in 23, Player 2 20, Player 3 0."
    assert race in text(visitor, f"{HOME}player/1/statistics/")
    assert "Player 1 + stand-in Player 2 Player 3" in text(visitor, f"{HOME}hall/")


def test_names_are_text_and_in_norwegian_order(visitor, organiser):
    event = new_event(organiser, 0, rules=TWO_ROUNDS)
    ordered = ["<b>Bo</b>", "Zara", "Ærlig", "Øyvind", "Åse"]
    for name in reversed(ordered):
        entering.add_player(event, name, by=ORGANISER)
    draw(event)
    change(event, visibility="hidden")

    for address in (HOME, f"{HOME}seating/?by=name", f"{HOME}hall/"):
        assert re.findall("|".join(ordered), text(visitor, address)) == ordered
        assert "<b>" not in visitor.get(address).text


@pytest.mark.parametrize(("groups", "said"), [([], "did not go on"), ([None], "not in group A")])
def test_one_above_the_line_who_missed_the_cut_is_marked(visitor, organiser, groups, said):
    event, (first, _) = played(
        organiser, stages=[WITH_FINAL[0], WITH_FINAL[1] | {"groups": groups}]
    )
    adjustments.adjust(first.sitting, event.players.get(number=2), 1, "Misdeal", by=ORGANISER)
    draw(event)
    assert said not in text(visitor, f"{HOME}?stage=1")

    adjustments.adjust(first.sitting, event.players.get(number=3), 30, "Miscount", by=ORGANISER)
    page = text(visitor, f"{HOME}?stage=1")
    assert f"1 Player 3 {said} 40" in page
    assert page.count(said) == 1
    assert "Player 3, +30 in sitting 1" in page


def test_an_earlier_stages_list_says_nothing_of_the_final(visitor, organiser):
    event, _ = played(organiser, stages=[WITH_FINAL[0], WITH_FINAL[1] | {"cut": 4, "groups": [3]}])
    final, _ = draw(event, lot=True)
    save(final, 1, [0, 0, 0, 0], [0, 0, 0, 1])
    paper.set_on_paper(final, True, by=ORGANISER)
    assert "awaiting their card" in text(visitor, HOME)
    assert "awaiting their card" not in text(visitor, f"{HOME}?stage=1")

    withdrawals.set_disqualified(event.players.get(number=1), True, by=ORGANISER)
    assert "– Player 1 Disqualified 23 1 2 23" in text(visitor, HOME)


def test_one_listed_among_a_higher_group_is_marked(visitor, organiser):
    event = qualified(organiser, 12, groups=[4, None])
    assert "not in group" not in text(visitor, f"{HOME}?stage=1")
    draw(event)
    adjust(event.sittings.get(number=1), 10, 4)
    page = text(visitor, f"{HOME}?stage=1")
    assert "Player 10 not in group B 94" in page
    assert page.count("not in group") == 1


def test_the_last_group_ends_at_a_border_after_the_draw_too(visitor, organiser):
    event = qualified(organiser, 12, groups=[4])
    assert "Player 9 no group from here" in text(visitor, f"{HOME}?stage=1")
    draw(event)
    assert "Player 9 no group from here" in text(visitor, f"{HOME}?stage=1")


@pytest.mark.parametrize("page", ["", "hall/", "clubs/"])
def test_the_star_is_explained_only_while_a_row_has_one(visitor, organiser, page):
    event, _tables = played(organiser)
    for one in event.players.all():
        editing.edit(one, club="Selbu", **BY)

    def explained():
        return "* Provisional" in visitor.get(HOME + page).text

    assert not explained()
    tables = draw(event)
    assert not explained()
    for table in tables:
        play(table, 1)
    assert explained()
