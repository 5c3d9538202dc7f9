"""A save and a public page, each beside a bare view. The two take turns, so noise hits both."""

import asyncio
import time
from contextlib import closing
from statistics import median

from benchmarks import servers
from benchmarks.figures import Figure
from benchmarks.hosts import Saves, saves_to_come
from benchmarks.phones import Phone
from tournaments.models import Event

_SAVES_A_TABLE = 6
_WARM_UP = 50
_READERS = 8
_TURNS, _SECONDS_A_TURN = 10, 0.5


def save(event: Event) -> list[Figure]:
    tables = saves_to_come(event)
    with servers.site() as server:
        ours, bare = asyncio.run(_time_saves(server.port, tables))
    return [Figure("Save a round, median", ours * 1000, "ms", bare * 1000, at_most=3)]


async def _time_saves(port: int, tables: list[Saves]) -> tuple[float, float]:
    ours, bare = [], []
    with closing(Phone(port)) as phone:
        for table in tables * _SAVES_A_TABLE:
            path, body = next(table)
            ours.append((await phone.expect(path, body)).seconds)
            bare.append((await phone.expect("/bare/row/", body)).seconds)
    return median(ours[_WARM_UP:]), median(bare[_WARM_UP:])


def page(event: Event) -> list[Figure]:
    with servers.site() as server:
        ours, bare = asyncio.run(_count_pages(server.port, f"/e/{event.slug}/"))
    return [Figure("Standings page, unchanged", ours, "a second", bare, at_least=0.7)]


async def _count_pages(port: int, path: str) -> tuple[float, float]:
    phones = [Phone(port) for _ in range(_READERS)]
    body = (await phones[0].expect(path)).body
    await phones[0].expect("/bare/page/", body)

    async def read(phone: Phone, address: str, until: float) -> int:
        count = 0
        while time.perf_counter() < until:
            if (await phone.expect(address)).body != body:
                raise RuntimeError(f"{address} did not give the same bytes.")
            count += 1
        return count

    async def rate(address: str) -> float:
        start = time.perf_counter()
        readers = (read(phone, address, start + _SECONDS_A_TURN) for phone in phones)
        return sum(await asyncio.gather(*readers)) / (time.perf_counter() - start)

    turns = [(await rate(path), await rate("/bare/page/")) for _ in range(_TURNS)]
    for phone in phones:
        phone.close()
    return median(ours for ours, _ in turns), median(bare for _, bare in turns)


def player_page(event: Event) -> list[Figure]:
    with servers.site() as server:
        first, again, unchanged = asyncio.run(_time_players(server.port, f"/e/{event.slug}/"))
    return [
        Figure("A player's page, made anew", first, "ms", unchanged, at_most=5),
        Figure("A player's page, unchanged", again, "ms", unchanged, at_most=5),
    ]


async def _time_players(port: int, home: str) -> list[float]:
    with closing(Phone(port)) as phone:
        turns = [
            [(await phone.expect(path)).seconds for path in (*[f"{home}player/{n}/"] * 2, home)]
            for n in range(1, 201)
        ]
    return [median(times) * 1000 for times in zip(*turns, strict=True)]
