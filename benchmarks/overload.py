"""Three times as many pages as the server can make, and what is left of that afterwards."""

import asyncio
import time
from contextlib import closing
from itertools import count
from statistics import median

from benchmarks import servers
from benchmarks.figures import Figure
from benchmarks.phones import Phone, Reply
from tournaments.models import Event

_SECONDS, _SECONDS_TO_RECOVER = 30, 5
# About four seconds of them, so that one garbage collection does not pass for a backlog.
_PAGES = 700


def recovery(event: Event) -> list[Figure]:
    with servers.site() as server:
        return asyncio.run(_overload(server.port, f"/e/{event.slug}/"))


async def _overload(port: int, home: str) -> list[Figure]:
    # No address comes twice, so every page has to be made.
    addresses = (f"{home}player/{n % 1000 + 1}/?{n}" for n in count())

    async def one_by_one() -> list[float]:
        with closing(Phone(port)) as phone:
            return [(await phone.expect(next(addresses))).seconds for _ in range(_PAGES)]

    async def visit() -> Reply:
        with closing(Phone(port)) as phone:
            return await phone.ask(next(addresses))

    before, start, visits = median(await one_by_one()), time.perf_counter(), []
    for turn in range(int(3 * _SECONDS / before)):
        await asyncio.sleep(start + turn * before / 3 - time.perf_counter())
        visits.append(asyncio.create_task(visit()))
    await asyncio.sleep(_SECONDS_TO_RECOVER)
    after = await one_by_one()
    statuses = [reply.status for reply in await asyncio.gather(*visits)]
    work = f"{_SECONDS} s at three times the capacity"
    # The mean, since one request that waits for a backlog must show. A fifth is noise.
    mean = 1000 * sum(after) / _PAGES
    return [
        Figure(f"{work}: a page {_SECONDS_TO_RECOVER} s later", mean, "ms", before * 1000, 1.2),
        Figure(f"{work}: pages made", 100 * statuses.count(200) / len(statuses), "%"),
        Figure(f"{work}: errors", sum(s not in (200, 503) for s in statuses), "", at_most=0),
    ]
