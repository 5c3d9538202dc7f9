"""What a spare and a public copy cost the hall, how close they follow, and their traffic."""

import asyncio
import gzip
import json
import os
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from tempfile import TemporaryDirectory

import httpx
from django.contrib.auth.models import User

from benchmarks import servers
from benchmarks.championship import ORGANISER, SITTINGS
from benchmarks.crashes.server import Server
from benchmarks.figures import Figure, percentile
from benchmarks.hosts import SAVES_A_SECOND, Hosts, saves_to_come
from benchmarks.lines import Line, line_to
from benchmarks.phones import Reply
from benchmarks.scratch_database import scratch_database
from tournaments.accounts import users
from tournaments.models import Event

_TURNS, _SECONDS_A_TURN, _SECONDS_AT_REAL_PACE = 3, 10, 30
# At each table, the bids and the tricks of twenty rounds, and the confirmation.
_SAVES_A_TABLE = 41
# The relay carries plain HTTP. This stands for the TLS handshake and the packets' own headers.
_BYTES_A_CONNECTION = 6000
_PATIENCE = 120
# How often in a sitting the organiser is taken to change something other than a sheet.
_CHANGES_A_SITTING = 15


def following(event: Event) -> list[Figure]:
    """Two homes take turns, one with followers and one without, so that noise hits both."""
    event.stages.filter(number=1).update(sitting_count=SITTINGS + 1)
    with (
        _home(event) as (plain_port, plain_api),
        _home(event) as (port, api),
        _follower(api, "spare") as spare,
        _follower(api, "public") as public,
        asyncio.Runner() as runner,
        closing(Hosts(plain_port, saves_to_come(event))) as hosts_alone,
        closing(Hosts(port, saves_to_come(event))) as hosts,
    ):

        async def warm_up() -> None:
            await asyncio.gather(hosts.warm_up(), hosts_alone.warm_up())

        def catch_up() -> None:
            for line in (spare, public):
                _wait_for(line, api.get("").json()["revision"])

        runner.run(warm_up())
        alone, saves = list[Reply](), list[Reply]()
        for turn in range(1, _TURNS + 1):
            catch_up()
            alone += runner.run(_take_turn(hosts_alone, plain_api, turn))
            saves += runner.run(_take_turn(hosts, api, turn))
        catch_up()
        before_play = len(public.passed)
        slow = runner.run(hosts.save(_SECONDS_AT_REAL_PACE, SAVES_A_SECOND / 10))
        catch_up()
        before_change = len(public.passed)
        api.patch("players/1/", json={"name": "Siv Moen"}).raise_for_status()
        catch_up()
        before_draw = len(public.passed)
        api.post("sittings/", json={"force": True}).raise_for_status()
        drawn, revision = time.perf_counter(), api.get("").json()["revision"]
        catch_up()
    if refused := [save for save in (*alone, *saves, *slow) if save.status != 200]:
        raise RuntimeError(f"A save answered {refused[0].status}.")
    sizes = [(passage.size + _BYTES_A_CONNECTION) / 1e6 for passage in public.passed]
    tables = event.tables.filter(sitting__number=SITTINGS).count()
    play = sum(sizes[before_play:before_change]) / len(slow) * tables * _SAVES_A_TABLE
    play += sum(sizes[before_change:before_draw]) * _CHANGES_A_SITTING
    draw = sum(sizes[before_draw:])
    arrivals = _arrivals(spare)
    delays = [_reached(arrivals, save.revision) - save.sent for save in saves]
    ours, baseline = (percentile((one.seconds * 1000 for one in run), 95) for run in (saves, alone))
    work, in_time = "Two followers", 100 * sum(delay <= 3 for delay in delays) / len(delays)
    return [
        Figure(f"{work}: a save, 95th percentile", ours, "ms", baseline, at_most=1.5),
        Figure(f"{work}: saves on the spare within 3 s", in_time, "%", at_least=95),
        Figure(f"{work}: a save's way to the spare, 95th percentile", percentile(delays, 95), "s"),
        Figure(f"{work}: a draw's way to the spare", _reached(arrivals, revision) - drawn, "s"),
        Figure(f"{work}: a sitting to the public copy", play + draw, "MB", at_most=10),
        Figure(f"{work}: of which its draw", draw, "MB"),
    ]


async def _take_turn(hosts: Hosts, api: httpx.Client, turn: int) -> list[Reply]:
    """While the hosts save, the organiser renames a player, sets the clock and adjusts a score."""

    def organise() -> None:
        adjustment = {"sitting": SITTINGS, "player": turn, "points": -5, "reason": "Revoke"}
        for method, path, body in (
            ("PATCH", f"players/{turn}/", {"name": f"Renamed {turn}"}),
            ("PUT", f"sittings/{SITTINGS}/clock/", {"minutes": 60 + turn}),
            ("POST", "adjustments/", adjustment),
        ):
            time.sleep(_SECONDS_A_TURN / 4)
            api.request(method, path, json=body).raise_for_status()

    saves, _done = await asyncio.gather(hosts.save(_SECONDS_A_TURN), asyncio.to_thread(organise))
    return saves


@contextmanager
def _home(event: Event) -> Iterator[tuple[int, httpx.Client]]:
    """Its port, and the event's API for the first organiser."""
    User.objects.filter(username=ORGANISER).update(is_superuser=True)
    token = users.token_for(User.objects.get(username=ORGANISER))
    with (
        servers.site() as server,
        httpx.Client(
            base_url=f"http://127.0.0.1:{server.port}/api/v1/events/{event.slug}/",
            headers={"Authorization": f"Token {token}"},
            timeout=_PATIENCE,
            trust_env=False,
        ) as api,
    ):
        yield server.port, api


@contextmanager
def _follower(home: httpx.Client, kind: str) -> Iterator[Line]:
    """It stands for another machine, so it gets only the processor time that is left over."""
    with TemporaryDirectory() as folder, scratch_database(os.environ["DATABASE_URL"]) as url:
        server = Server(folder, url)
        try:
            server.start(lowest_priority=True)
            with line_to(server) as line:
                link = line.carrying(server.ask("POST", "copies/", json={"kind": kind})["link"])
                home.post("followers/", json={"link": link}).raise_for_status()
                yield line
        finally:
            server.kill()


def _arrivals(line: Line, first: int = 0) -> list[tuple[int, float]]:
    """Each revision that the follower has stored, and when it said so."""
    taken = (passage for passage in line.passed[first:] if not passage.wants_whole)
    sendings = ((json.loads(gzip.decompress(p.body)), p.answered) for p in taken)
    kinds = {"whole", "outline", "changes"}
    return [(one["revision"], at) for one, at in sendings if one.keys() & kinds]


def _reached(arrivals: Sequence[tuple[int, float]], revision: int) -> float:
    return next(at for stored, at in arrivals if stored >= revision)


def _wait_for(line: Line, revision: int) -> None:
    until = time.monotonic() + _PATIENCE
    while not any(stored >= revision for stored, _at in _arrivals(line, -1)):
        if time.monotonic() > until:
            raise RuntimeError("A follower did not catch up.")
        time.sleep(0.2)
