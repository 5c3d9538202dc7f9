"""The table hosts' saves."""

import asyncio
import json
import random
import time
from collections.abc import Iterator, Sequence
from itertools import cycle

from benchmarks.championship import SITTINGS, game_at
from benchmarks.phones import Phone, Reply
from tournaments.models import Event, Table

SAVES_A_SECOND = 35
# Long enough for the backup that a server makes when it has started.
_WARM_UP_SECONDS = 7

Saves = Iterator[tuple[str, bytes]]


def saves_to_come(event: Event) -> list[Saves]:
    """For each table in play, the rest of its game: a round's bids, then its tricks, and so on."""
    return [_saves(table) for table in event.tables.filter(sitting__number=SITTINGS)]


def _saves(table: Table) -> Saves:
    for number, entry in list(enumerate(game_at(table), 1))[table.complete :]:
        for base, tricks in enumerate((None, entry.tricks)):
            save = {"bids": entry.bids, "tricks": tricks, "trump": entry.trump}
            body = json.dumps(save | {"base_revision": base, "epoch": table.epoch})
            yield f"/api/v1/sheets/{table.key}/rounds/{number}/", body.encode()


class Hosts:
    """Each table's phone. Saves come at random moments, and never wait for one another."""

    def __init__(self, port: int, tables: Sequence[Saves]) -> None:
        self._phones = [Phone(port) for _ in tables]
        self._turns = cycle(zip(self._phones, tables, strict=True))

    async def save(self, seconds: float, pace: float = SAVES_A_SECOND) -> list[Reply]:
        """The moments are the same at every call."""
        lot, start, saves = random.Random(1), time.perf_counter(), []
        for moment in sorted(lot.uniform(0, seconds) for _ in range(int(seconds * pace))):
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
