"""Many open pages, in a process of their own so that they do not delay the hosts."""

import asyncio
import multiprocessing
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from math import inf
from multiprocessing.connection import Connection

from benchmarks.figures import percentile
from benchmarks.followers import Follower, PublicPage

_PATIENCE = 240
_OPENING_AT_ONCE = 24


@dataclass(frozen=True)
class Census:
    """`seated` has an entry for each player's phone, and `layouts` what each page shows."""

    seated: list[dict[int, float]]
    layouts: list[int]
    traffic: int
    failed: int
    turned_away: int

    def most_seated_after(self, sitting: int, since: float) -> float:
        """Seconds until 95% showed their table."""
        return percentile((own.get(sitting, inf) for own in self.seated), 95) - since


@contextmanager
def crowd(pages: Sequence[Callable[[], Follower]], players: int) -> Iterator[Callable[[], Census]]:
    """Starts when every page is listening. The first `players` of them are players' phones."""
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    process = context.Process(target=_follow, args=(pages, players, theirs), daemon=True)
    process.start()
    theirs.close()

    def census() -> Census:
        ours.send("count")
        if not ours.poll(_PATIENCE):
            raise RuntimeError("The pages did not open.")
        found: Census = ours.recv()
        return found

    try:
        census()
        yield census
    finally:
        process.kill()
        process.join()


def _follow(pages: Sequence[Callable[[], Follower]], players: int, parent: Connection) -> None:
    async def follow() -> None:
        followers, door = [make() for make in pages], asyncio.Semaphore(_OPENING_AT_ONCE)
        async with asyncio.TaskGroup() as running:

            async def enter(follower: Follower) -> None:
                async with door:
                    running.create_task(follower.run())
                    await follower.listening.wait()

            await asyncio.gather(*map(enter, followers))
            while await asyncio.to_thread(parent.recv):
                parent.send(_count(followers, players))

    asyncio.run(follow())


def _count(followers: Sequence[Follower], players: int) -> Census:
    return Census(
        [one.seated for one in followers[:players]],
        [int(one.page["layout"]) for one in followers if isinstance(one, PublicPage)],
        sum(one.streamed + one.phone.traffic for one in followers),
        sum(one.failed for one in followers),
        sum(one.turned_away for one in followers),
    )
