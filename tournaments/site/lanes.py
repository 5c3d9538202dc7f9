"""Each kind of request has its own threads, so that no crowd keeps a host or organiser waiting."""

import asyncio
from contextlib import nullcontext, suppress
from functools import cache
from typing import Any

from a2wsgi import WSGIMiddleware
from django.conf import settings
from django.template.loader import render_to_string

from tournaments.common.headers import CONTENT_SECURITY_POLICY
from tournaments.live.streams import saves_in_progress
from tournaments.live.throttle import InProgress

_PAGE_THREADS, _SAVE_THREADS, _SHEET_THREADS, _CROWD_THREADS = 32, 8, 2, 2
# How long the crowd's requests wait for a thread before they are turned away. A live page tries
# again by itself, so it gives way to a person who is opening one.
_PATIENCE, _PATIENCE_OF_A_LIVE_PAGE = 4.0, 2.0
# While hosts or organisers are being answered, a crowd's thread rests this many times as long as
# its last request took.
_REST = 8
_RETRY_SECONDS = b"5"


class Lanes:
    """An ASGI application around Django's WSGI one."""

    def __init__(self, django: Any) -> None:
        self._pages: Any = WSGIMiddleware(django, workers=_PAGE_THREADS)
        self._saves: Any = WSGIMiddleware(django, workers=_SAVE_THREADS)
        self._sheets: Any = WSGIMiddleware(django, workers=_SHEET_THREADS)
        self._crowd: Any = WSGIMiddleware(django, workers=_CROWD_THREADS)
        self._turns = asyncio.Semaphore(_CROWD_THREADS)
        self._urgent = InProgress()

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if scope["type"] != "http":
            return
        path, reads = scope["path"], scope["method"] in ("GET", "HEAD")
        if reads and _is_of_the_crowd(scope):
            await self._in_turn(scope, receive, send)
        elif not path.startswith("/api/v1/sheets/"):
            with self._urgent.counting() if path.startswith("/o/") else nullcontext():
                await self._pages(scope, receive, send)
        elif reads:
            await self._sheets(scope, receive, send)
        else:
            with self._urgent.counting(), saves_in_progress().counting():
                await self._saves(scope, receive, send)

    async def _in_turn(self, scope: Any, receive: Any, send: Any) -> None:
        is_live = any(name == b"x-revision" for name, _value in scope["headers"])
        try:
            async with asyncio.timeout(_PATIENCE_OF_A_LIVE_PAGE if is_live else _PATIENCE):
                await self._turns.acquire()
        except TimeoutError:
            await _turn_away(send)
            return
        loop, reply = asyncio.get_running_loop(), list[Any]()

        async def keep(message: Any) -> None:
            reply.append(message)

        async def no_body() -> Any:
            return {"type": "http.request"}

        # The reply is sent meanwhile, so that a slow phone holds no turn.
        sending = None
        try:
            if not await _has_gone(receive):
                began = loop.time()
                await self._crowd(scope, no_body, keep)
                sending = asyncio.create_task(_send_all(reply, send))
                await self._urgent.wait(until=loop.time() + _REST * (loop.time() - began))
        finally:
            self._turns.release()
        if sending:
            await sending


def _is_of_the_crowd(scope: Any) -> bool:
    """A public page, unless it is the hall screen or the visitor is signed in. PDFs queue apart."""
    path = scope["path"]
    is_public = path == "/" or (path.startswith("/e/") and path.endswith("/"))
    cookies = dict(scope["headers"]).get(b"cookie", b"").decode("latin-1")
    signed_in = f"{settings.SESSION_COOKIE_NAME}=" in cookies
    return is_public and not path.endswith("/hall/") and not signed_in


async def _has_gone(receive: Any) -> bool:
    """Whether the phone has hung up. The server says so at once, in place of the empty body."""
    with suppress(TimeoutError):
        async with asyncio.timeout(0):
            return bool((await receive())["type"] == "http.disconnect")
    return False


async def _send_all(messages: list[Any], send: Any) -> None:
    for message in messages:
        await send(message)


async def _turn_away(send: Any) -> None:
    page = _busy_page()
    headers = [
        (b"content-type", b"text/html; charset=utf-8"),
        (b"content-length", b"%d" % len(page)),
        (b"content-security-policy", CONTENT_SECURITY_POLICY.encode()),
        (b"cache-control", b"no-store"),
        (b"retry-after", _RETRY_SECONDS),
        (b"refresh", _RETRY_SECONDS),
    ]
    await send({"type": "http.response.start", "status": 503, "headers": headers})
    await send({"type": "http.response.body", "body": page})


@cache
def _busy_page() -> bytes:
    """In every language, since finding the reader's takes a thread."""
    return render_to_string("busy.html", {"languages": dict(settings.LANGUAGES)}).encode()
