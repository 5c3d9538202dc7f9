"""Signed totals that leave out the bids made."""

import json
import re

import pytest
from django.core.management import call_command

from tests.support.building import BY, SHORT, draw, new_event, player
from tests.support.cards import CARD, HELPER, POINTS, now, type_card, version
from tests.support.replies import refusal, rows, text
from tournaments.archiving.export import export_event
from tournaments.common.exceptions import Conflict, Refused
from tournaments.core.access import VisibleScores
from tournaments.draws import drawing
from tournaments.events.format import change_event
from tournaments.exporting import lists
from tournaments.players import editing
from tournaments.printing.results import results
from tournaments.sheets import confirming, paper
from tournaments.sheets.disagreements import undecided
from tournaments.standings.waiting_ties import waiting_ties

API, DESK, HOME = "/api/v1/events/selbu-open/", "/o/selbu-open/desk/", "/e/selbu-open/"
CONTROL = "/o/selbu-open/"
ASKED = "1 tie turns on bids made that were not entered."


@pytest.fixture
def tied(organiser):
    """Players 1 and 4 have each won with 22 points, and only player 4's bids made are known."""
    stages = [{"sitting_count": 1}, {"sitting_count": 1, "cut": 3}]
    event = new_event(organiser, 6, rules=SHORT, stages=stages, language="en")
    one, two = draw(event, tables=[[1, 2, 3], [4, 5, 6]])
    paper.enter_totals(one, [22, 12, 0], **BY)
    paper.enter_totals(two, [22, 11, 10], [2, 1, 1], **BY)
    event.refresh_from_db()
    return event


def ranks(api):
    found = api.get(f"{API}standings/").json()["rows"]
    return [
        (row["rank"], row["number"], row["made"] if row["made_known"] else None) for row in found
    ]


def test_an_unknown_figure_is_neither_shown_nor_ranked_as_zero(tied, api, visitor, tmp_path):
    expected = [(1, 1, None), (1, 4, 2), (3, 2, None), (4, 5, 1), (5, 6, 1), (6, 3, None)]
    assert ranks(api) == expected
    assert rows(visitor, HOME)[:2] == ["1 Player 1 22 1 – 22", "1 Player 4 22 1 2 22"]
    assert text(visitor, HOME).count("gave no bids made") == 1
    assert "Bids made –" in text(visitor, f"{HOME}player/1/")
    assert "Their bids are not counted here." in text(visitor, f"{HOME}statistics/")
    listing = lists.results(tied)
    assert [row[listing.headings.index("Bids made")] for row in listing.rows[:2]] == [None, 2]
    assert "gave no bids made" in results(tied, VisibleScores.ALL).pages[0].body

    (path := tmp_path / "archive.json").write_bytes(export_event(tied, public=True))
    archive = json.loads(path.read_bytes())
    assert [(r["rank"], r["number"], r["made"]) for r in archive["results"]["final"]] == expected
    call_command("verify", str(path))


def test_a_tie_asks_for_the_figure_which_a_confirmed_sheet_then_takes(tied, api, pages):
    one = tied.tables.get(number=1)
    confirming.confirm(one, **BY)
    assert ASKED in text(pages, f"{DESK}1/")
    assert ASKED in text(pages, CONTROL)
    listed = text(pages, f"{DESK}bids-made/")
    assert "Player 1 Sitting 1, table 1 Player 4 Already counted" in listed
    with pytest.raises(Conflict, match="confirmed"):
        paper.enter_totals(one, [23, 12, 0], [2, None, None], by=HELPER)

    typed = {"points.0": 22, "points.1": 12, "points.2": 0, "made.0": 2, "version": version(one)}
    assert re.findall(
        r'name="([^"]+)"[^>]* autofocus', pages.get(f"{DESK}1/1/totals/?tie=2").text
    ) == ["made.1"]
    reply = pages.post(f"{DESK}1/1/totals/?tie=1", typed, follow=True)

    assert "No tie is waiting" in reply.text
    assert now(one).table.confirmed
    assert ranks(api)[:3] == [(1, 1, 2), (1, 4, 2), (3, 2, None)]
    assert ASKED not in text(pages, CONTROL)


def test_a_tie_that_the_final_parts_stops_asking(tied, pages):
    assert f"{ASKED} That does not change who goes on." in text(pages, CONTROL)
    (final,) = draw(tied, tables=[[1, 4, 2]])
    assert ASKED not in text(pages, CONTROL)

    paper.enter_totals(final, [22, 22, 0], [2, 2, 0], **BY)
    assert ASKED in text(pages, CONTROL)
    paper.enter_totals(final, [22, 21, 0], [2, 2, 0], **BY)
    assert ASKED not in text(pages, CONTROL)


def test_a_tie_at_a_groups_border_asks_before_the_lot_and_the_figure_settles_it(organiser, pages):
    stages = [{"sitting_count": 1}, {"sitting_count": 1, "cut": 2, "groups": [3, None]}]
    event = new_event(organiser, 8, rules=SHORT, stages=stages, language="en")
    one, two = draw(event, tables=[[1, 2, 3, 4], [5, 6, 7, 8]])
    paper.enter_totals(one, [34, 23, 20, 0], **BY)
    paper.enter_totals(two, [33, 22, 20, 10], [3, 2, 2, 1], **BY)
    decides = f"{ASKED} That decides who goes on, or in which group."
    assert decides in text(pages, CONTROL)
    drawing.make_draft(event, seed=1)
    assert decides in text(pages, f"{CONTROL}draft/")

    paper.enter_totals(one, [34, 23, 20, 0], [None, None, 2, None], **BY)

    assert ASKED not in text(pages, CONTROL)


def test_rounds_are_compared_with_the_points_alone_and_then_give_the_figure(table, api):
    address = f"{API}sittings/1/tables/1/totals/"
    assert refusal(api.put(address, {"points": [5, 23, 10]}, format="json")) == (
        400,
        "impossible_total",
    )
    reply = api.put(address, {"points": POINTS}, format="json")
    assert reply.json()["signed"] == {"points": POINTS, "made": [0] * 3, "made_known": [False] * 3}

    type_card(table, CARD[:2])
    assert (undecided(now(table)), now(table).seats[0].made) == ([], None)
    with pytest.raises(Conflict, match="Player 1 has 21 points after round 2, so the card cannot"):
        paper.enter_totals(table, [20, 23, 10], **BY)
    type_card(table)
    assert ([seat.made for seat in now(table).seats], now(table).table.unchecked) == (
        [3, 2, 1],
        False,
    )


def test_a_ranking_that_goes_by_bids_made_first_needs_them(table):
    change_event(table.event, ranking=["made", "points"], **BY)
    with pytest.raises(Refused, match="Player 2: give the bids made"):
        paper.enter_totals(table, POINTS, [3, None, 1], **BY)


def test_what_is_true_of_every_row_is_said_once(table, visitor):
    paper.set_all_on_paper(table.sitting, True, **BY)
    page = text(visitor, HOME)
    assert (page.count("Every table's card is still awaited."), "awaiting" in page) == (1, False)

    paper.enter_totals(table, POINTS, **BY)
    confirming.confirm(table, **BY)
    table.event.refresh_from_db()
    seen = [text(visitor, HOME + page) for page in ("", "player/1/", "sheet/1/1/")]
    seen.append(results(table.event, VisibleScores.ALL).pages[0].body)
    assert [page for page in seen if "nchecked" in page or "kontroll" in page] == []


def test_a_waiting_tie_names_its_stage_in_each_readers_language(tied, pages):
    assert "Qualifying" in pages.get(f"{DESK}bids-made/").text
    assert "Innledende" in pages.get(f"{DESK}bids-made/", HTTP_ACCEPT_LANGUAGE="nb").text


def test_a_tie_at_a_border_is_seen_though_its_first_player_goes_home(organiser):
    stages = [{"sitting_count": 1}, {"sitting_count": 1, "cut": 2, "groups": [3, None]}]
    event = new_event(organiser, 9, rules=SHORT, stages=stages)
    tables = draw(event, tables=[[1, 2, 3], [4, 5, 6], [7, 8, 9]])
    for table, points in zip(tables, [[34, 20, 0], [33, 20, 10], [32, 22, 20]], strict=True):
        paper.enter_totals(table, points, **BY)
    editing.edit(player(event, 2), goes_home=True, **BY)
    event.refresh_from_db()

    # A is 1 and 4. B is 7, 8 and one of 5 and 9, who are level with 2.
    assert [(tie.rank, tie.at_cut) for tie in waiting_ties(event)] == [(5, True)]


def test_a_rank_that_is_shared_for_want_of_the_figure_is_shared_in_a_class_too(organiser, visitor):
    event = new_event(organiser, 6, rules=SHORT, stages=[{"sitting_count": 1}])
    one, two = draw(event, tables=[[1, 2, 3], [4, 5, 6]])
    for number in (2, 4, 5):
        editing.edit(player(event, number), category="Junior", **BY)
    change_event(event, ranking=["points", "made", "wins"], **BY)
    paper.enter_totals(one, [22, 22, 0], [None, 2, 0], **BY)
    paper.enter_totals(two, [22, 23, 0], [2, 2, 0], **BY)

    # Player 2's half win would put them ahead of 4, but for player 1's unknown bids made.
    listed = [row.split()[:3] for row in rows(visitor, f"{HOME}?class=Junior")]
    assert [(rank, number) for rank, _name, number in listed] == [
        ("1", "5"),
        ("2", "2"),
        ("2", "4"),
    ]
