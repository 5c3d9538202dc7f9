"""Server-sent events, served ahead of Django's request cycle, where each would cost a thread."""

import asyncio
import re
from typing import Any
from urllib.parse import parse_qs
from weakref import WeakKeyDictionary

from tournaments.common.headers import CONTENT_SECURITY_POLICY
from tournaments.live.feeds import Feed, PulseFeed, StandingsFeed
from tournaments.live.hub import BEAT, Hub, Listener
from tournaments.live.table_feed import TableFeed
from tournaments.live.throttle import InProgress

_ROUTE = re.compile(r"/api/v1/events/([-\w]+)/stream/", re.ASCII)
_HEADERS = [
    (b"content-type", b"text/event-stream; charset=utf-8"),
    (b"cache-control", b"no-store"),
    (b"content-security-policy", CONTENT_SECURITY_POLICY.encode()),
    (b"x-accel-buffering", b"no"),
]
# A browser's script never sees a comment, so with `?beat` the beat comes as a named event.
_NAMED_BEAT = b"event: beat\ndata: {}\n\n"
_hubs: WeakKeyDictionary[asyncio.AbstractEventLoop, Hub] = WeakKeyDictionary()


def with_streams(pages: Any) -> Any:
    """An ASGI application that serves the streams, and leaves all else to `pages`."""

    async def application(scope: Any, receive: Any, send: Any) -> None:
        route = scope.get("method") == "GET" and _ROUTE.fullmatch(scope["path"])
        if route:
            query = parse_qs(scope["query_string"].decode("latin-1"), keep_blank_values=True)
            beat = _NAMED_BEAT if "beat" in query else BEAT
            with _hub().listen(route[1], *_wanted(query), _since(scope, query)) as listener:
                listener.wants_homes = "homes" in query
                if opening := await listener.get():
                    await _stream(opening, beat, listener, receive, send)
                    return
        await pages(scope, receive, send)

    return application


def urgent_requests() -> InProgress:
    """Messages to a crowd wait for what is counted here."""
    return _hub().urgent


def _wanted(query: dict[str, list[str]]) -> tuple[type[Feed], int | None]:
    if "pulse" not in query:
        return StandingsFeed, _number(query.get("player", [""])[0])
    table = _number(query.get("table", [""])[0])
    return PulseFeed if table is None else TableFeed, table


def _since(scope: Any, query: dict[str, list[str]]) -> int | None:
    """The revision that the listener knows. A browser that reconnects sends it as a header."""
    header = dict(scope["headers"]).get(b"last-event-id", b"").decode("latin-1")
    return _number(header or query.get("since", [""])[0])


def _number(given: str) -> int | None:
    return int(given) if re.fullmatch("[0-9]{1,18}", given) else None


def _hub() -> Hub:
    loop = asyncio.get_running_loop()
    if loop not in _hubs:
        _hubs[loop] = Hub()
    return _hubs[loop]


async def _stream(opening: bytes, beat: bytes, listener: Listener, receive: Any, send: Any) -> None:
    async def end_on_disconnect() -> None:
        while (await receive())["type"] != "http.disconnect":
            pass
        listener.put_nowait(None)

    waiting = asyncio.create_task(end_on_disconnect())
    try:
        await send({"type": "http.response.start", "status": 200, "headers": _HEADERS})
        message: bytes | None = opening
        while message:
            body = beat if message is BEAT else message
            await send({"type": "http.response.body", "body": body, "more_body": True})
            message = await listener.get()
        await send({"type": "http.response.body"})
    finally:
        waiting.cancel()
