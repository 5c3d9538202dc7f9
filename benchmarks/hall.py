"""A whole hall at once: hosts who save, and the screens that follow them."""

import asyncio
import json
import random
import time
from collections.abc import Callable, Sequence
from contextlib import closing
from itertools import cycle
from statistics import median

from django.conf import settings
from django.contrib.auth.models import User
from django.test import Client

from benchmarks import servers
from benchmarks.championship import ORGANISER
from benchmarks.figures import Figure, percentile
from benchmarks.memory import peak_megabytes
from benchmarks.phones import Phone, Reply, Saves, saves_to_come
from benchmarks.screens import Screen, watching
from tournaments.models import Event

STREAMS = 2000
_SAVES_A_SECOND = 35
_SECONDS = 20
# Long enough for the backup that a server makes when it has started.
_WARM_UP_SECONDS = 7
# On average, as static/js/public/live.js has it.
_HALL_SCREEN_REST = 5
_CHANGES = 9
_SECONDS_TO_SETTLE = 1.2


class _Hosts:
    """Each table's phone. Saves come at random moments, and never wait for one another."""

    def __init__(self, port: int, tables: Sequence[Saves]) -> None:
        self._phones = [Phone(port) for _ in tables]
        self._turns = cycle(zip(self._phones, tables, strict=True))

    async def save(self, seconds: float) -> list[Reply]:
        """The moments are the same at every call."""
        lot, start, saves = random.Random(1), time.perf_counter(), []
        for moment in sorted(
            lot.uniform(0, seconds) for _ in range(int(seconds * _SAVES_A_SECOND))
        ):
            await asyncio.sleep(start + moment - time.perf_counter())
            phone, table = next(self._turns)
            saves.append(asyncio.create_task(phone.ask(*next(table))))
        return await asyncio.gather(*saves)

    async def warm_up(self) -> None:
        for phone in self._phones:
            await phone.expect("/healthz")
        await self.save(_WARM_UP_SECONDS)

    def close(self) -> None:
        for phone in self._phones:
            phone.close()


def crowd(event: Event) -> list[Figure]:
    tables = saves_to_come(event)
    with servers.site() as server, asyncio.Runner() as runner:
        with closing(_Hosts(server.port, tables)) as hosts:
            runner.run(hosts.warm_up())
            alone = runner.run(hosts.save(_SECONDS))
            with watching(server.port, _stream(event), STREAMS) as screens:
                watched = runner.run(hosts.save(_SECONDS))
                time.sleep(_SECONDS_TO_SETTLE)
        megabytes = peak_megabytes(server.pid)
    changes = [(save.revision, save.sent) for save in watched if save.status == 200]
    delays = [screen.delay(*change) for screen in screens for change in changes]
    current = 100 * sum(delay <= 1 for delay in delays) / len(delays)
    work = f"{_SAVES_A_SECOND} saves a second, {STREAMS:,} streams"
    figures = [
        *_compared(work, watched, alone, at_most=3),
        Figure(f"{work}: screens current within 1 s", current, "%", at_least=95),
        Figure(f"{work}: a screen's delay, 95th percentile", percentile(delays, 95) * 1000, "ms"),
    ]
    if megabytes:
        figures.append(Figure(f"{work}: the server's peak memory", megabytes, "MB", at_most=300))
    return figures


def control(event: Event) -> list[Figure]:
    """The same saves while an organiser has the control page open and a hall screen follows."""
    tables, client = saves_to_come(event), Client()
    client.force_login(User.objects.get(username=ORGANISER))
    cookie = f"{settings.SESSION_COOKIE_NAME}={client.cookies[settings.SESSION_COOKIE_NAME].value}"
    pages: list[Reply] = []

    async def control_page(laptop: Phone, over: Callable[[], bool]) -> None:
        while not over():
            pages.append(await laptop.expect(f"/o/{event.slug}/"))
            # As static/js/auto-refresh.js rests between two fetches.
            await asyncio.sleep(min(max(0.7, 4 * pages[-1].seconds), 3))

    async def hall_screen(projector: Phone, over: Callable[[], bool]) -> None:
        while not over():
            await projector.expect(f"/e/{event.slug}/hall/")
            await asyncio.sleep(_HALL_SCREEN_REST)

    async def save_beside_them(hosts: _Hosts, port: int) -> list[Reply]:
        with closing(Phone(port, cookie)) as laptop, closing(Phone(port)) as projector:
            saves = asyncio.create_task(hosts.save(_SECONDS))
            await asyncio.gather(
                control_page(laptop, saves.done), hall_screen(projector, saves.done)
            )
        return await saves

    with (
        servers.site() as server,
        asyncio.Runner() as runner,
        closing(_Hosts(server.port, tables)) as hosts,
    ):
        runner.run(hosts.warm_up())
        alone = runner.run(hosts.save(_SECONDS))
        with (
            watching(server.port, _stream(event), 1),
            watching(server.port, f"{_stream(event)}?pulse", 1),
        ):
            watched = runner.run(save_beside_them(hosts, server.port))
    work = f"{_SAVES_A_SECOND} saves a second, control page and hall screen open"
    return [
        *_compared(work, watched, alone),
        Figure(
            f"{work}: the control page, median", median(page.seconds for page in pages) * 1000, "ms"
        ),
    ]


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
