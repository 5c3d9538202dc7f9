"""Saves beside streams that only listen, such as programs' that follow the standings."""

import asyncio
import json
import time
from collections.abc import Sequence
from contextlib import closing
from statistics import median

from benchmarks import servers
from benchmarks.figures import Figure, percentile
from benchmarks.hosts import SAVES_A_SECOND, Hosts, saves_to_come
from benchmarks.memory import peak_megabytes
from benchmarks.phones import Phone, Reply
from benchmarks.screens import Screen, watching
from tournaments.models import Event

STREAMS = 2000
_SECONDS = 20
_CHANGES = 9
_SECONDS_TO_SETTLE = 1.2


def listeners(event: Event) -> list[Figure]:
    tables = saves_to_come(event)
    with servers.site() as server, asyncio.Runner() as runner:
        with closing(Hosts(server.port, tables)) as hosts:
            runner.run(hosts.warm_up())
            alone = runner.run(hosts.save(_SECONDS))
            with watching(server.port, _stream(event), STREAMS) as screens:
                watched = runner.run(hosts.save(_SECONDS))
                time.sleep(_SECONDS_TO_SETTLE)
        megabytes = peak_megabytes(server.pid)
    changes = [(save.revision, save.sent) for save in watched if save.status == 200]
    delays = [screen.delay(*change) for screen in screens for change in changes]
    current = 100 * sum(delay <= 1 for delay in delays) / len(delays)
    work = f"{SAVES_A_SECOND} saves a second, {STREAMS:,} streams"
    figures = [
        *_compared(work, watched, alone, at_most=3),
        Figure(f"{work}: screens current within 1 s", current, "%", at_least=95),
        Figure(f"{work}: a screen's delay, 95th percentile", percentile(delays, 95) * 1000, "ms"),
    ]
    if megabytes:
        figures.append(Figure(f"{work}: the server's peak memory", megabytes, "MB", at_most=300))
    return figures


def one_change(event: Event) -> list[Figure]:
    """From the sending of a request until the last screen has the message."""
    saves = [next(table) for table in saves_to_come(event)[:_CHANGES]]
    with servers.site() as server, watching(server.port, _stream(event), STREAMS) as screens:
        replies = asyncio.run(_one_by_one(server.port, saves))
    ours = _time_to_reach(screens, [(reply.revision, reply.sent) for reply in replies])

    # As long as the site's message for one table.
    data = json.dumps("x" * 220)
    messages = [("/", f"id: {n}\ndata: {data}\n\n".encode()) for n in range(1, _CHANGES + 1)]
    with servers.plain_broadcast() as server, watching(server.port, "/", STREAMS) as screens:
        replies = asyncio.run(_one_by_one(server.port, messages))
    plain = _time_to_reach(screens, list(enumerate((reply.sent for reply in replies), 1)))
    work = f"Save to the last of {STREAMS:,} screens, median"
    return [Figure(work, ours * 1000, "ms", plain * 1000, at_most=4)]


async def _one_by_one(port: int, requests: Sequence[tuple[str, bytes]]) -> list[Reply]:
    replies = []
    with closing(Phone(port)) as phone:
        for path, body in requests:
            await asyncio.sleep(_SECONDS_TO_SETTLE)
            replies.append(await phone.expect(path, body))
    await asyncio.sleep(_SECONDS_TO_SETTLE)
    return replies


def _time_to_reach(screens: Sequence[Screen], changes: Sequence[tuple[int, float]]) -> float:
    return median(max(screen.delay(*change) for screen in screens) for change in changes)


def _compared(
    work: str, saves: Sequence[Reply], alone: Sequence[Reply], at_most: float | None = None
) -> list[Figure]:
    errors = sum(save.status != 200 for save in (*saves, *alone))
    ours, baseline = (percentile((s.seconds * 1000 for s in run), 95) for run in (saves, alone))
    return [
        Figure(f"{work}: errors", errors, "", at_most=0),
        Figure(f"{work}: a save, 95th percentile", ours, "ms", baseline, at_most),
    ]


def _stream(event: Event) -> str:
    return f"/api/v1/events/{event.slug}/stream/"
