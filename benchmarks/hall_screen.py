"""A hall screen that asks for what the real one does, as static/js/public/live.js and hall.js."""

import asyncio
import re
import time
from contextlib import suppress
from math import inf

from benchmarks.followers import Follower

_PARTS = re.compile(r'<div id="(?:live|scene)"[^>]*>')
_ATTRIBUTE = re.compile(r'data-([\w-]+)(?:="([^"]*)")?')
_HEAD = "layout", "sitting", "adjustments", "steerings"
# Seconds: after a change that the stream does not carry, and on average where any save may matter.
_REST, _OFTEN = 0.5, 5
# A pass through the standings of 120 players. A larger field's takes longer.
_PASS = 50


class HallScreen(Follower):
    def __init__(self, port: int, path: str) -> None:
        super().__init__(port)
        self._path, self._query = path, ""
        self._page: dict[str, str] = {}
        self._wanted, self._due = 0, inf
        self._called = asyncio.Event()

    async def run(self) -> None:
        await self._fetch()
        while True:
            stream = asyncio.create_task(self._listen())
            try:
                await self._until_due()
            finally:
                stream.cancel()
            await self._fetch(X_Revision=self._wanted)
            self.asked += ["page", "stream"]

    async def _until_due(self) -> None:
        passed = time.perf_counter() + _PASS if "then-seating" in self._page else inf
        while (left := min(self._due, passed) - time.perf_counter()) > 0:
            self._called.clear()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._called.wait(), min(left, _PASS))
        if passed < self._due:
            self._query = f"?seen={self._page['after']}"

    async def _fetch(self, **headers: object) -> None:
        reply = await self.phone.ask(self._path + self._query, None, "GET", **headers)
        if reply.status != 200:
            raise RuntimeError(f"The hall screen answered {reply.status}.")
        self._page = dict(_ATTRIBUTE.findall("".join(_PARTS.findall(reply.text))))
        self._wanted, self._due = int(self._page["revision"]), inf

    async def _listen(self) -> None:
        page = self._page
        async for name, data in self.events(f"{page['stream']}?since={page['revision']}"):
            if name != b"message" or data["revision"] == int(page["revision"]):
                continue
            if page["watched"] in data["tables"] or any(data[n] != int(page[n]) for n in _HEAD):
                self._fetch_in(_REST, data["revision"])
            elif "refetch" in page:
                self._fetch_in(_OFTEN, data["revision"])

    def _fetch_in(self, seconds: float, revision: int) -> None:
        self._wanted, self._due = revision, min(self._due, time.perf_counter() + seconds)
        self._called.set()
