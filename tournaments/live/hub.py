"""Watches the events that someone follows, and hands each change to every listener."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import cache, partial

from django.db import connection

from tournaments.core import history, saves_first
from tournaments.core.cache import Version
from tournaments.core.homes import homes_of
from tournaments.live.board import compact
from tournaments.live.feeds import Feed, Message, PulseFeed
from tournaments.live.throttle import InProgress
from tournaments.models import Event

# Changes within this many seconds share one message. A crowd takes long to reach, so it gets
# fewer and larger messages.
_MERGE, _MERGE_FOR_A_CROWD = 0.25, 0.5
_CROWD = 500
# Requests get their turn on the event loop after each this many listeners.
_SLICE = 20
# Saves and organisers' requests go first, until a message is this many seconds old.
_LONGEST_DELAY = 0.3
# A change made by another process is noticed within this many seconds.
_POLL = 0.25
_HEARTBEAT = 10
# A comment, so that it keeps the connection open but is no message.
BEAT = b": beat\n\n"
# A listener this many messages behind is dropped. It connects again and starts afresh.
_BACKLOG = 64

_Pause = Callable[[], Awaitable[None]]
_log = logging.getLogger(__name__)


class Listener(asyncio.Queue[bytes | None]):
    """Its messages. None ends the stream. `subject` is the player or table that it has named."""

    def __init__(self, subject: int | None) -> None:
        super().__init__()
        self._subject = subject
        self._own: Message | None = None
        self.wants_homes = False
        self._homes = b""

    def homes_news(self, homes: bytes) -> bytes:
        known, self._homes = self._homes, homes
        return homes if self.wants_homes and homes != known else b""

    def own_news(self, feed: Feed) -> bytes:
        if self._subject is None or isinstance(feed, PulseFeed):
            return b""
        known, self._own = self._own, feed.own(self._subject)
        if self._own == known:
            return b""
        return f"event: {feed.own_event}\ndata: {compact(self._own)}\n\n".encode()


@dataclass
class _Channel:
    slug: str
    feed: Feed
    version: Version | None = None
    delivered: Version | None = None
    # The event named `homes`. It is empty for an event that has never had a follower.
    homes: bytes = b""
    delivered_homes: bytes = b""
    listeners: set[Listener] = field(default_factory=set)
    # Those who wait for the next look, so that their first message is never an old one.
    # Each has the revision that it says it knows.
    newcomers: dict[Listener, int | None] = field(default_factory=dict)


class Hub:
    """One for each event loop. All its database work is done by one thread, on one connection."""

    def __init__(self) -> None:
        self.urgent = InProgress()
        self._loop = asyncio.get_running_loop()
        self._channels: dict[tuple[str, type[Feed]], _Channel] = {}
        self._reader = ThreadPoolExecutor(1, "live")
        self._changed = asyncio.Event()
        self._watcher: asyncio.Task[None] | None = None
        history.committed.connect(self._wake)

    @contextmanager
    def listen(
        self, slug: str, feed: type[Feed], subject: int | None, since: int | None
    ) -> Iterator[Listener]:
        """A queue of messages. Its first item is None if there is no such event."""
        key = slug, feed
        channel = self._channels.setdefault(key, _Channel(slug, feed()))
        listener = Listener(subject)
        channel.newcomers[listener] = since
        self._changed.set()
        if self._watcher is None or self._watcher.done():
            self._watcher = self._loop.create_task(self._watch())
        try:
            yield listener
        finally:
            channel.listeners.discard(listener)
            channel.newcomers.pop(listener, None)
            if (
                not channel.listeners
                and not channel.newcomers
                and self._channels.get(key) is channel
            ):
                del self._channels[key]

    def _wake(self, **_signal: object) -> None:
        if self._channels and not self._loop.is_closed():
            self._loop.call_soon_threadsafe(self._changed.set)

    async def _watch(self) -> None:
        beat_at = self._loop.time() + _HEARTBEAT
        while self._channels:
            self._changed.clear()
            began = self._loop.time()
            watched = [(channel, list(channel.newcomers)) for channel in self._channels.values()]
            channels = [channel for channel, _ in watched]
            messages = await self._loop.run_in_executor(self._reader, _read_changes, channels)
            changed = any(channel.delivered != channel.version for channel in channels)
            pause = partial(self.urgent.wait, until=began + _LONGEST_DELAY)
            for (channel, newcomers), message in zip(watched, messages, strict=False):
                await _deliver(channel, message, pause, beat=began > beat_at)
                await _send_openings(channel, newcomers, pause, exists=message is not None)
            if began > beat_at:
                beat_at = began + _HEARTBEAT
            if changed:
                crowd = sum(len(channel.listeners) for channel in channels) > _CROWD
                merge = _MERGE_FOR_A_CROWD if crowd else _MERGE
                await asyncio.sleep(began + merge - self._loop.time())
            with suppress(TimeoutError):
                await asyncio.wait_for(self._changed.wait(), _POLL)


async def _deliver(channel: _Channel, message: bytes | None, pause: _Pause, beat: bool) -> None:
    now = channel.version, channel.homes
    if message == b"" and not beat and (channel.delivered, channel.delivered_homes) == now:
        return
    channel.delivered, channel.delivered_homes = now
    for count, listener in enumerate(list(channel.listeners), 1):
        if message is None or listener.qsize() >= _BACKLOG:
            listener.put_nowait(None)
            channel.listeners.discard(listener)
        elif news := message + listener.own_news(channel.feed) + listener.homes_news(channel.homes):
            listener.put_nowait(news)
        elif beat:
            listener.put_nowait(BEAT)
        if count % _SLICE == 0:
            await pause()


async def _send_openings(
    channel: _Channel, newcomers: list[Listener], pause: _Pause, exists: bool
) -> None:
    opening = cache(lambda since: _encoded(channel.feed.opening(since)))
    for count, listener in enumerate(newcomers, 1):
        if listener in channel.newcomers:
            since = channel.newcomers.pop(listener)
            if exists:
                own = listener.own_news(channel.feed) + listener.homes_news(channel.homes)
            listener.put_nowait(opening(since) + own if exists else None)
            channel.listeners.add(listener)
        if count % _SLICE == 0:
            await pause()


@saves_first.reading()
def _read_changes(channels: Sequence[_Channel]) -> list[bytes | None]:
    """For each channel its news, which may be empty, or None if the event is gone."""
    news: list[bytes | None] = []
    try:
        found = Event.objects.filter(slug__in={channel.slug for channel in channels})
        events = {event.slug: event for event in found}
        # Pairing a spare is no change to the event, so its version does not tell.
        homes = {slug: _homes_event(event) for slug, event in events.items() if event.home_secret}
        for channel in channels:
            event, channel.homes = events.get(channel.slug), homes.get(channel.slug, b"")
            if event is None or (channel.version and channel.version.event_id != event.pk):
                news.append(None)
            elif channel.version == Version.of(event):
                news.append(b"")
            else:
                change = channel.feed.update(event)
                channel.version = Version.of(event)
                news.append(_encoded(change))
    except Exception:
        # The database may be restarting. The next look starts from a new connection.
        _log.exception("Live updates could not read the database.")
        connection.close()
    return news


def _homes_event(event: Event) -> bytes:
    return f"event: homes\ndata: {compact(homes_of(event))}\n\n".encode()


def _encoded(message: Message | None) -> bytes:
    if message is None:
        return b""
    return f"id: {message['revision']}\ndata: {compact(message)}\n\n".encode()
