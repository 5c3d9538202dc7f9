"""A whole hall: 1,000 phones, 250 hosts, the control page and the hall screen."""

import asyncio
import json
import os
import time
from collections.abc import Callable, Sequence
from contextlib import closing
from functools import partial
from statistics import median

from benchmarks import servers
from benchmarks.championship import SITTINGS
from benchmarks.crowd import crowd
from benchmarks.figures import Figure, percentile
from benchmarks.followers import BarePage, Follower, HostPage, PublicPage
from benchmarks.hosts import Hosts, saves_to_come
from benchmarks.memory import peak_megabytes
from benchmarks.organiser import Organiser, signed_in
from benchmarks.phones import Phone, Reply
from tournaments.models import Event

_PHONES = 1000
_SECONDS, _RENAME_AT = 30, 10
# Pages spread their fetches over 20 s.
_SECONDS_TO_SETTLE = 24


def draw(event: Event) -> list[Figure]:
    """No round is saved meanwhile, so that all the traffic is the draw's."""
    cookie, sitting = _with_a_sitting_to_draw(event), SITTINGS + 1
    with (
        servers.site() as server,
        asyncio.Runner() as runner,
        closing(Organiser(server.port, event, cookie)) as organiser,
    ):
        bare = _bare_draw(server.port)
        stamp = runner.run(organiser.draft(sitting))
        with crowd(_pages(event, server.port), _PHONES) as census:
            time.sleep(3)
            before, published = census(), runner.run(organiser.publish(sitting, stamp))
            time.sleep(_SECONDS_TO_SETTLE)
            after = census()
    seconds, work = after.most_seated_after(sitting, published.sent), "A draw is published"
    current = sum(new > old for old, new in zip(before.layouts, after.layouts, strict=True))
    return [
        Figure(f"{work}: 95% of phones show their table", seconds * 1000, "ms", bare, at_most=3),
        Figure(f"{work}: all traffic", (after.traffic - before.traffic) / 1e6, "MB", at_most=5),
        Figure(
            f"{work}: pages renewed in {_SECONDS_TO_SETTLE} s",
            100 * current / _PHONES,
            "%",
            at_least=95,
        ),
        Figure(f"{work}: errors", after.failed, "", at_most=0),
    ]


def _bare_draw(site: int) -> float:
    """Milliseconds."""

    async def put(port: int, path: str, body: bytes) -> Reply:
        with closing(Phone(port)) as phone:
            return await phone.expect(path, body)

    asyncio.run(put(site, "/bare/page/", os.urandom(2000)))
    with (
        servers.plain_broadcast() as server,
        crowd([partial(BarePage, server.port, site)] * _PHONES, _PHONES) as census,
    ):
        message = f"data: {json.dumps({'number': 1})}\n\n".encode()
        sent = asyncio.run(put(server.port, "/", message)).sent
        time.sleep(5)
        return census().most_seated_after(1, sent) * 1000


def play(event: Event) -> list[Figure]:
    """Saves at ten times a real hall's pace, through a draw and a rename."""
    cookie, sitting = _with_a_sitting_to_draw(event), SITTINGS + 1
    with (
        servers.site() as server,
        asyncio.Runner() as runner,
        closing(Hosts(server.port, saves_to_come(event))) as hosts,
        closing(Organiser(server.port, event, cookie)) as organiser,
    ):

        async def watched(stamp: str = "") -> tuple[list[Reply], list[Reply]]:
            saves = asyncio.create_task(hosts.save(_SECONDS))
            pages = asyncio.create_task(organiser.watch(saves.done))
            if stamp:
                await organiser.publish(sitting, stamp)
                await asyncio.sleep(_RENAME_AT)
                await organiser.rename(1, "Ingrid Fjellheim")
            return await saves, await pages

        runner.run(hosts.warm_up())
        alone = runner.run(hosts.save(_SECONDS))
        beside_control, quiet = runner.run(watched())
        stamp = runner.run(organiser.draft(sitting))
        with crowd(_pages(event, server.port), _PHONES) as census:
            time.sleep(3)
            saves, pages = runner.run(watched(stamp))
            found = census()
        megabytes = peak_megabytes(server.pid)
    work = "Play at ten times the pace"
    errors = found.failed + sum(save.status != 200 for save in (*alone, *beside_control, *saves))
    ours, baseline = (median(page.seconds for page in run) * 1000 for run in (pages, quiet))
    figures = [
        Figure(f"{work}: a save, 95th percentile", _slow(saves), "ms", _slow(alone), at_most=3),
        Figure(f"{work}: the same with no phones", _slow(beside_control), "ms", _slow(alone)),
        Figure(f"{work}: the control page, median", ours, "ms", baseline, at_most=2),
        Figure(f"{work}: errors", errors, "", at_most=0),
        Figure(f"{work}: fetches put off", found.turned_away, ""),
    ]
    if megabytes:
        figures.append(Figure(f"{work}: the server's peak memory", megabytes, "MB", at_most=300))
    return figures


def _with_a_sitting_to_draw(event: Event) -> str:
    """Returns the organiser's cookie."""
    event.stages.filter(number=1).update(sitting_count=SITTINGS + 1)
    return signed_in()


def _pages(event: Event, port: int) -> list[Callable[[], Follower]]:
    """Every other phone is on its player's own page."""
    home, stream = f"/e/{event.slug}/", f"/api/v1/events/{event.slug}/stream/"
    tables = event.tables.filter(sitting__number=SITTINGS).values_list("key", "pk", "number")
    return [
        *(
            partial(PublicPage, port, f"{home}player/{n}/" if n % 2 else home, n)
            for n in range(1, _PHONES + 1)
        ),
        *(partial(HostPage, port, stream, *table) for table in tables),
    ]


def _slow(saves: Sequence[Reply]) -> float:
    return percentile((save.seconds * 1000 for save in saves), 95)
