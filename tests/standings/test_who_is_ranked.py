"""Only a game that counts gives a rank, and only a seat gives a place in a later stage."""

import json

import pytest
from django.core.management import CommandError

from scoring import house_rules
from tests.support.building import BY, change, draw, new_event, player, save
from tests.support.commands import printed
from tests.support.folders import DATA
from tests.support.formats import seated
from tests.support.replies import rows, text
from tournaments.archiving.export import export_event
from tournaments.archiving.loading import load
from tournaments.core.access import VisibleScores
from tournaments.draws import reseating
from tournaments.events import finishing
from tournaments.events.attention import attention
from tournaments.live.board import board
from tournaments.live.feeds import StandingsFeed
from tournaments.players import entering, withdrawals
from tournaments.sheets import confirming, interruptions
from tournaments.standings.ceremony import ceremony
from tournaments.standings.ranking import standings

HOME, API = "/e/selbu-open/", "/api/v1/events/selbu-open/"
MISSES_COST = house_rules.from_data(
    {"cards": [3], "changer": "nobody", "missed": {"per_trick_off": -5}}
)
FINAL = {"sitting_count": 1, "cut": 2}


def qualified(owner, *later, count=3, **options):
    """Players 1 to 3 have 13, -5 and -10. Any others withdrew before the draw."""
    event = new_event(
        owner, count, rules=MISSES_COST, stages=[{"sitting_count": 1}, *later], **options
    )
    for absent in event.players.filter(number__gt=3):
        withdrawals.set_withdrawn(absent, True, **BY)
    play(*draw(event, tables=[[1, 2, 3]]))
    event.refresh_from_db()
    return event


def play(table):
    save(table, 1, [3, 1, 2], [3, 0, 0])


def ranks(event, scores=VisibleScores.ALL):
    event.refresh_from_db()
    return [(row.rank, row.player, row.stage) for row in standings(event, scores).result]


def test_one_who_never_played_wins_nothing(pages, api, organiser):
    event = qualified(organiser, count=4, language="en")
    entering.add_player(event, "Player 5", **BY)
    event.players.filter(number__in=[3, 5]).update(category="Junior")
    finishing.finish(event, **BY)

    assert ranks(event) == [(1, 1, 1), (2, 2, 1), (3, 3, 1), (None, 4, 1), (None, 5, 1)]
    shown = ceremony(event)[-1].shown
    assert [[one.player.number for one in place.winners] for place in shown] == [[3], [2], [1]]
    last = api.get(f"{API}standings/").json()["rows"][-1]
    assert (last["rank"], last["disqualified"], last["withdrawn"]) == (None, False, False)
    assert rows(pages, f"{HOME}?class=Junior") == [
        "1 Player 3 rank 3 overall −10 0 0 −10",
        "– Player 5 Did not play 0 0 0 0",
    ]
    assert ";5;Player 5;;Junior;0;0;0;0;0;;Did not play" in api.get(f"{API}results.csv").text
    juniors = text(pages, "/o/selbu-open/print/diplomas.pdf?browser=1&category=Junior")
    assert ("Player 3" in juniors, "Player 5" in juniors) == (True, False)
    assert "No rank No game that counts" in text(pages, f"{HOME}player/5/")


def test_the_disqualified_come_after_those_with_no_game(visitor, organiser):
    event = qualified(organiser, FINAL, count=4)
    withdrawals.set_disqualified(player(event, 3), True, **BY)
    assert ranks(event) == [(1, 1, 1), (2, 2, 1), (None, 4, 1), (None, 3, 1)]
    draw(event)
    assert ranks(event) == [(1, 1, 2), (2, 2, 2), (None, 4, 1), (None, 3, 1)]
    assert "No game that counts" not in text(visitor, f"{HOME}player/3/")


def test_one_entered_after_qualifying_passes_no_cut(organiser):
    event = qualified(organiser, FINAL)
    entering.add_player(event, "Player 4", **BY)
    draw(event)
    assert ranks(event) == [(1, 1, 2), (2, 2, 2), (3, 3, 1), (None, 4, 1)]


def test_a_seat_in_the_final_gives_no_rank_until_its_game_counts(visitor, organiser):
    event = qualified(organiser, FINAL)
    [table] = draw(event, tables=[[1, 2]])
    reseating.move(table.sitting, entering.add_player(event, "Player 4", **BY), 1, **BY)
    assert [row.split()[:3:2] for row in rows(visitor, HOME)] == [
        ["1", "1"],
        ["2", "2"],
        ["3", "3"],
        ["–", "4"],
    ]
    play(table)
    assert ranks(event) == [(1, 1, 2), (2, 2, 2), (3, 4, 2), (4, 3, 1)]
    assert standings(event).by_stage[0][-1][:2] == (4, None)


def test_a_game_that_a_stand_in_played_from_the_start_gives_no_rank(organiser):
    event = new_event(organiser, 3, rules=MISSES_COST)
    [table] = draw(event, tables=[[1, 2, 3]])
    interruptions.leave_game(table, player(event, 1), **BY)
    play(table)
    assert ranks(event) == [(1, 2, 1), (2, 3, 1), (None, 1, 1)]
    load(export_event(event), organiser)


def test_for_the_public_only_a_confirmed_game_gives_a_rank(organiser):
    event = qualified(organiser)
    change(event, visibility="confirmed")
    event.refresh_from_db()
    (feed := StandingsFeed()).update(event)
    assert [row[-1] for row in board(event, VisibleScores.CONFIRMED)["rows"]] == [8, 8, 8]

    confirming.confirm(event.tables.get(), **BY)

    assert ranks(event, VisibleScores.CONFIRMED) == [(1, 1, 1), (2, 2, 1), (3, 3, 1)]
    assert [row[-1] for row in feed.update(event)["rows"]] == [0, 0, 0]


@pytest.mark.parametrize("seating", ["standing", "swiss"])
def test_a_draw_by_results_seats_newcomers_at_the_bottom(organiser, seating):
    stages = [{"sitting_count": 2, "seating": seating}]
    event = new_event(organiser, 3, rules=MISSES_COST, stages=stages, table_size=3)
    play(*draw(event, tables=[[3, 2, 1]]))
    for number in (4, 5, 6):
        entering.add_player(event, f"Player {number}", **BY)
    event.refresh_from_db()
    draw(event)
    assert event.sittings.last().basis["players"] == [3, 2, 1, 4, 5, 6]
    event.refresh_from_db()
    assert attention(event).different_draws == []


def test_a_finalist_who_is_swapped_out_is_with_those_who_went_out_until_swapped_back(organiser):
    event = qualified(organiser, FINAL | {"sitting_count": 2})
    [table] = draw(event, tables=[[1, 2]])
    swap = table.sitting, player(event, 1), player(event, 3)

    reseating.swap(*swap, **BY)
    assert ranks(event) == [(1, 2, 2), (2, 3, 2), (3, 1, 1)]
    reseating.swap(*swap, **BY)
    assert ranks(event) == [(1, 1, 2), (2, 2, 2), (3, 3, 1)]
    assert event.stages.last().entrants == [1, 2]

    reseating.swap(*swap, **BY)
    draw(event, force=True)
    assert sorted(seated(event)[-1][0]) == [2, 3]


def test_a_final_that_is_never_played_has_no_cut(visitor, organiser):
    event = new_event(organiser, 3, rules=MISSES_COST, stages=[{"sitting_count": 1}, FINAL])
    save(*draw(event, tables=[[1, 2, 3]]), 1, [3, 1, 1], [3, 0, 0])
    assert "level at the cut" in text(visitor, HOME)

    finishing.finish(event, **BY)

    for address in ("", "player/1/", "player/2/", "results.pdf?browser=1"):
        assert "the cut" not in text(visitor, HOME + address)
    event.refresh_from_db()
    assert board(event, VisibleScores.ALL)["places"] is None


# Release 0.1.0 wrote these, with the games of `qualified`.
OLD_ARCHIVES = {
    "absent-in-second-place": [(1, 1, 1), (2, 2, 1), (3, 3, 1), (None, 4, 1)],
    "late-entry-in-the-final": [(1, 1, 2), (2, 2, 1), (3, 3, 1), (None, 4, 2)],
    "finalist-swapped-out": [(1, 1, 2), (2, 3, 2), (3, 2, 1)],
    "nothing-played": [(None, 1, 1), (None, 2, 1), (None, 3, 1)],
}


@pytest.mark.parametrize("name", OLD_ARCHIVES)
def test_an_archive_of_version_1_is_checked_by_its_own_rule_and_ranked_by_todays(
    organiser, tmp_path, name
):
    old, new = DATA / "archives" / f"{name}.json", tmp_path / "archive.json"
    assert "the results follow from the rounds" in printed("verify", old)

    event = load(old.read_bytes(), organiser).event

    assert ranks(event) == OLD_ARCHIVES[name]
    new.write_bytes(export_event(event))
    assert "the results follow from the rounds" in printed("verify", new)
    new.write_text(json.dumps(json.loads(old.read_bytes()) | {"version": 2}))
    with pytest.raises(CommandError, match="The final result"):
        printed("verify", new)
