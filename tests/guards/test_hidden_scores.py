"""Two days that differ only in scores that are held back look the same to the public."""

import re
from dataclasses import replace

import httpx
import pytest

from tests.guards.calls import Who
from tests.guards.scene import GAME, Scene
from tests.guards.walking import CALLS, POLICY, Visitor, arguments, undone
from tests.support.building import BY, SHORT, change, draw, new_event, save
from tournaments.events import finishing, hall
from tournaments.live.feeds import PulseFeed, StandingsFeed
from tournaments.sheets import adjustments, interruptions, paper

PUBLIC = [
    (name, call)
    for name, call in CALLS
    if call.who is Who.ANYONE and call.method == "GET"
    if name == "front" or "slug" in arguments(name, call)
]
# The time of day, and the sign-up form's random values.
BY_CHANCE = re.compile(
    r'\d\d:\d\d(:\d\d)?|DTSTAMP:\w+|name="(csrfmiddlewaretoken|key)" value="[^"]*"'
)


def turned(values, by):
    return values[by:] + values[:by]


def play_on(table, rounds, winner):
    for number in rounds:
        bids, tricks = GAME[number - 1]
        save(table, number, turned(bids, -winner), turned(tricks, -winner), **BY)


def seen_by_the_public(event, feeds, places, visitors):
    event.refresh_from_db()
    seen = {f"stream {n}": (feed.update(event), feed.opening(0)) for n, feed in enumerate(feeds)}
    for name, call in PUBLIC:
        for at in places if {"table", "number"} & set(arguments(name, call)) else [{}]:
            for index, visitor in enumerate(visitors):
                there = replace(call, at=at | {k: v for k, v in call.at.items() if k == "kind"})
                reply = visitor.send(name, there, {"slug": event.slug})
                seen[f"{reply.address} to {index}"] = reply.status, BY_CHANCE.sub("", reply.text)
    return seen


def a_day(event, play, winner, places, visitors):
    """What the public sees during play, and when the podium is about to be revealed."""
    with undone():
        event.refresh_from_db()
        feeds = StandingsFeed(), PulseFeed()
        for feed in feeds:
            feed.update(event)
        sitting = play(winner)
        during = seen_by_the_public(event, feeds, places, visitors)
        # Finishing the event confirms every sheet.
        if event.visibility == "confirmed":
            return during
        interruptions.end_games(sitting, **BY)
        finishing.finish(event, **BY)
        hall.show_podium(event, 0, **BY)
        after = seen_by_the_public(event, feeds, places, visitors[:1])
    return during | {f"{key} at the end": value for key, value in after.items()}


def differences(*day):
    event, play, *rest = day
    one, other = (a_day(event, play, winner, *rest) for winner in (1, 2))
    return [key for key in one if one[key] != other[key]]


@pytest.mark.parametrize("visibility", ["hidden", "confirmed"])
def test_a_hall_gives_nothing_away(db, visibility):
    scene = Scene()
    change(scene.event, visibility=visibility, listed=True)
    playing, _left, _ended, signed, waiting = scene.tables

    def play(winner):
        play_on(playing, [1, 2], winner)
        play_on(waiting, [1, 2, 3], winner)
        play_on(scene.event.tables.get(sitting__number=1, number=2), [3], winner)
        paper.enter_totals(
            signed, turned([33, 0, 0, 0], winner), turned([3, 0, 0, 0], winner), **BY
        )
        adjustments.adjust(scene.sitting, scene.player(winner), winner, f"Fault {winner}", **BY)
        return scene.sitting

    places = [{"table": 1, "number": 1}, {"table": 4, "number": 14}, {"table": 5, "number": 18}]
    places += [{"sitting": 1, "table": 2, "number": 6}]
    assert differences(scene.event, play, places, [Visitor(), Visitor(scene.desk)]) == []


@pytest.mark.parametrize("visibility", ["hidden", "confirmed", "live"])
def test_a_final_table_gives_nothing_away_unless_it_is_live(organiser, visibility):
    event = new_event(
        organiser, 4, rules=SHORT, stages=[{"sitting_count": 1}], visibility=visibility, listed=True
    )
    (table,) = draw(event, tables=[[1, 2, 3, 4]])

    def play(winner):
        play_on(table, [1, 2], winner)
        return table.sitting

    found = " ".join(differences(event, play, [{"sitting": 1, "number": 2}], [Visitor()]))
    telling = ("stream", "hall/", "player/", "sheet/", "statistics/", "standings/", ".pdf", ".xlsx")
    assert all(part in found for part in telling) if visibility == "live" else found == ""


def test_the_servers_stream_holds_no_hidden_figure_and_no_key(server):
    scene = Scene()
    change(scene.event, visibility="hidden")
    address = f"{server}/api/v1/events/{scene['slug']}/stream/"
    with httpx.stream("GET", address, params={"since": 10**17}, timeout=60) as stream:
        lines = (line for line in stream.iter_lines() if line.startswith("data:"))
        next(lines)
        play_on(scene.tables[0], [2], 0)
        assert next(lines).endswith('"tables":{},"rows":[]}')
    assert stream.headers["Content-Security-Policy"] == POLICY
