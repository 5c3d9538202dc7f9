"""Open pages that ask for what the real ones do. A browser test holds the two alike."""

import asyncio
import json
import random
import re
import time
from collections.abc import AsyncIterator
from functools import lru_cache
from math import inf
from typing import Any

from benchmarks.phones import Phone

_EVENT = re.compile(rb"(?:event: (\w+)\n)?data: ([^\n]*)\n\n")
_LIVE = re.compile(r'<div id="live"[^>]*>')
_ATTRIBUTE = re.compile(r'data-(\w+)(?:="([^"]*)")?')
_LOOK_SECONDS = 60
_parsed = lru_cache(256)(json.loads)


class Follower:
    """A page's stream. `asked` names each request but the first, and `failed` counts errors."""

    def __init__(self, port: int) -> None:
        self.port, self.phone = port, Phone(port)
        self.asked: list[str] = []
        self.streamed = self.failed = self.turned_away = 0
        # When the page first showed a table in each sitting.
        self.seated: dict[int, float] = {}
        self.listening = asyncio.Event()
        self.worker_wait = 0.0
        self._worker: asyncio.Task[None] | None = None

    async def events(self, path: str) -> AsyncIterator[tuple[bytes, Any]]:
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port, limit=2**20)
        try:
            writer.write(f"GET {path}&homes&beat HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n".encode())
            while True:
                data = await reader.readuntil(b"\n\n")
                self.streamed += len(data)
                self.listening.set()
                for name, content in _EVENT.findall(data):
                    if name == b"homes" and _parsed(content)["spares"] and not self._worker:
                        self._worker = asyncio.create_task(self._fetch_worker())
                    yield name or b"message", _parsed(content)
        finally:
            writer.close()

    async def _fetch_worker(self) -> None:
        """As static/js/new-home.js. It is all that a spare costs a page while the home answers."""
        await asyncio.sleep(self.worker_wait)
        self.failed += (await self.phone.ask("/t/ask-spares.js")).status != 200

    async def run(self) -> None:
        raise NotImplementedError


class PublicPage(Follower):
    """The standings or a player's page, on that player's phone, as static/js/public/live.js."""

    def __init__(self, port: int, path: str, player: int) -> None:
        super().__init__(port)
        self._path, self._player, self._lot = path, player, random.Random(player)
        self.page: dict[str, str] = {}
        self.worker_wait = 30 * (0.5 + random.Random(player).random())
        self._since = self._layout = self._wanted = 0
        self._whole, self._due = True, inf
        self._heard: dict[str, Any] = {}
        self._called = asyncio.Event()

    async def run(self) -> None:
        while not await self._fetch():
            await asyncio.sleep(5)
        stream = asyncio.create_task(self._listen())
        try:
            while True:
                await self._called.wait()
                await asyncio.sleep(self._due - time.perf_counter())
                failures = 0
                while not await self._fetch_again():
                    await asyncio.sleep(min(3 * 2**failures, 48) * (0.5 + self._lot.random()))
                    failures += 1
                if "kept" in self.page:
                    self._hear(self._heard, first=False)
                else:
                    self.asked.append("stream")
                    stream.cancel()
                    stream = asyncio.create_task(self._listen())
        finally:
            stream.cancel()

    async def _fetch_again(self) -> bool:
        kept = {"X_Kept": self.page["mark"]} if self._whole else {}
        if came := await self._fetch(X_Revision=self._wanted, **kept):
            self.asked.append("page without standings" if "kept" in self.page else "page")
        return came

    async def _fetch(self, **headers: object) -> bool:
        reply = await self.phone.ask(self._path, None, "GET", **headers)
        if reply.status != 200:
            self.turned_away += reply.status == 503
            self.failed += reply.status != 503
            return False
        self.page = dict(_ATTRIBUTE.findall(_LIVE.findall(reply.text)[0]))
        if board := self.page.pop("board"):
            self._since, self._whole = int(re.findall(r"\d+", board[:40])[0]), True
        self._wanted, self._due = 0, inf
        self._called.clear()
        return True

    async def _listen(self) -> None:
        first, address = True, f"{self.page['stream']}?since={self._since}&player={self._player}"
        async for name, data in self.events(address):
            if name == b"seats":
                for sitting, _table, _seat in data["seats"]:
                    self.seated.setdefault(sitting, time.perf_counter())
            elif name == b"message":
                self._hear(data, first)
                first = False

    def _hear(self, message: dict[str, Any], first: bool) -> None:
        page, layout = self.page, message["layout"]
        if self._since < layout if first else layout != self._layout and "continues" not in message:
            self._whole = False
        head = message["revision"] >= int(page["revision"]) and any(
            message[name] != int(page[name]) for name in ("layout", "sitting", "adjustments")
        )
        if head or not self._whole:
            self._wanted = self._wanted or message["revision"]
            spread = min(int(page["players"]) * 0.02, 30)
            self._due = min(self._due, time.perf_counter() + 0.5 + spread * self._lot.random())
            self._called.set()
        self._since, self._layout, self._heard = message["revision"], layout, message


class HostPage(Follower):
    """As static/js/host/following.js. Its saves, which bring the sheet, are made elsewhere."""

    def __init__(self, port: int, stream: str, key: str, table: int, number: int) -> None:
        super().__init__(port)
        self._stream, self._sheet = f"{stream}?pulse&table={table}", f"/api/v1/sheets/{key}/"
        self._number = number

    async def run(self) -> None:
        async with asyncio.TaskGroup() as running:
            running.create_task(self._look_each_minute())
            await self._listen()

    async def _look_each_minute(self) -> None:
        """A hall's hosts open their pages at different times, so the first look comes by lot."""
        await asyncio.sleep(_LOOK_SECONDS * random.Random(self._number).random())
        while True:
            self.failed += (await self.phone.ask(self._sheet)).status != 200
            await asyncio.sleep(_LOOK_SECONDS)

    async def _listen(self) -> None:
        layout = None
        async for name, data in self.events(self._stream):
            if name == b"message" and data["layout"] != layout:
                if layout is not None:
                    await asyncio.sleep(0.02 * (self._number - 1))
                    self.asked.append("sheet")
                self.failed += (await self.phone.ask(self._sheet)).status != 200
                layout = data["layout"]


class BarePage(Follower):
    """The baseline: one fetch for each message of a plain broadcast. `seated` is by message."""

    def __init__(self, broadcast: int, site: int) -> None:
        super().__init__(broadcast)
        self.phone = Phone(site)

    async def run(self) -> None:
        await self.phone.expect("/bare/page/")
        async for _name, data in self.events("/?"):
            if data:
                await self.phone.expect("/bare/page/")
                self.seated[data["number"]] = time.perf_counter()
