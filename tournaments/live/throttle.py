"""Lets urgent requests go ahead of the work that is done for a crowd."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress


class InProgress:
    """Requests that this process is answering."""

    def __init__(self) -> None:
        self.count = 0
        # By the event loop's clock.
        self.last_begun = 0.0
        self._none = asyncio.Event()
        self._none.set()

    @contextmanager
    def counting(self) -> Iterator[None]:
        self.last_begun = asyncio.get_running_loop().time()
        self.count += 1
        self._none.clear()
        try:
            yield
        finally:
            self.count -= 1
            if not self.count:
                self._none.set()

    async def wait(self, until: float) -> None:
        """Gives the event loop a turn, then waits for them all, but not past that loop time."""
        await asyncio.sleep(0)
        if self.count:
            with suppress(TimeoutError):
                async with asyncio.timeout_at(until):
                    await self._none.wait()
