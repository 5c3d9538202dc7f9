"""Each kind of request has its own threads, so that no crowd keeps a host or organiser waiting."""

import asyncio
from contextlib import nullcontext, suppress
from functools import cache
from typing import Any

from a2wsgi import WSGIMiddleware
from django.conf import settings
from django.db import connection
from django.template.loader import render_to_string
from django.urls import Resolver404, resolve

from tournaments.common.arrival import note_arrival
from tournaments.common.headers import CONTENT_SECURITY_POLICY
from tournaments.common.lanes import Lane, lane_of
from tournaments.common.replies import send_reply, whole_reply
from tournaments.core import saves_first
from tournaments.live.streams import urgent_requests
from tournaments.live.throttle import InProgress

_PAGE_THREADS, _CROWD_THREADS = 32, 2
# An event takes one save at a time, and more threads would only slow the one whose turn it is.
_SAVE_THREADS, _SAVE_THREADS_ON_SQLITE = 3, 2
# How long the crowd's requests wait for a thread before they are turned away. A live page tries
# again by itself, so it gives way to a person who is opening one.
_PATIENCE, _PATIENCE_OF_A_LIVE_PAGE = 4.0, 2.0
# The crowd waits for saves and organisers' requests, but not for one that takes longer than this.
_LONGEST_PRIORITY = 1.0
_PATIENCE_OF_A_HOST = 0.1
_RETRY_SECONDS = b"5"


class Lanes:
    """An ASGI application around Django's WSGI one."""

    def __init__(self, django: Any) -> None:
        savers = _SAVE_THREADS_ON_SQLITE if connection.vendor == "sqlite" else _SAVE_THREADS
        reading = saves_first.reading()(django)
        self._pages: Any = WSGIMiddleware(reading, workers=_PAGE_THREADS)
        self._saves: Any = WSGIMiddleware(django, workers=savers)
        self._sheets: Any = WSGIMiddleware(reading, workers=1)
        self._crowd: Any = WSGIMiddleware(reading, workers=_CROWD_THREADS)
        self._turns = asyncio.Semaphore(_CROWD_THREADS)
        self._sheet_turn = asyncio.Lock()
        self._saving = InProgress()

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if scope["type"] != "http":
            return
        lane, reads = _lane_at(scope["path"]), scope["method"] in ("GET", "HEAD")
        if lane is Lane.CROWD and reads and not _is_signed_in(scope):
            await self._in_turn(scope, receive, send)
        elif lane is not Lane.HOST:
            with urgent_requests().counting() if lane is Lane.ORGANISER else nullcontext():
                await self._pages(scope, receive, send)
        elif reads:
            # All hosts read their sheets after a draw. They do it between the saves.
            async with self._sheet_turn:
                await self._saving.wait(
                    until=asyncio.get_running_loop().time() + _PATIENCE_OF_A_HOST
                )
                reply = await whole_reply(self._sheets, scope)
            await send_reply(reply, send)
        else:
            with urgent_requests().counting(), self._saving.counting(), saves_first.saving():
                await self._saves(scope, receive, send)

    async def _in_turn(self, scope: Any, receive: Any, send: Any) -> None:
        is_live = any(name == b"x-revision" for name, _value in scope["headers"])
        note_arrival(scope)
        try:
            async with asyncio.timeout(_PATIENCE_OF_A_LIVE_PAGE if is_live else _PATIENCE):
                await self._take_turn()
        except TimeoutError:
            await _turn_away(send)
            return
        reply = []
        try:
            if not await _has_gone(receive):
                reply = await whole_reply(self._crowd, scope)
        finally:
            self._turns.release()
        # Only now, so that a slow phone holds no turn.
        await send_reply(reply, send)

    async def _take_turn(self) -> None:
        await self._turns.acquire()
        urgent = urgent_requests()
        try:
            await urgent.wait(until=urgent.last_begun + _LONGEST_PRIORITY)
        except asyncio.CancelledError:
            self._turns.release()
            raise


def _lane_at(path: str) -> Lane:
    try:
        return lane_of(resolve(path).func)
    except Resolver404:
        return Lane.OTHER


def _is_signed_in(scope: Any) -> bool:
    cookies = dict(scope["headers"]).get(b"cookie", b"").decode("latin-1")
    return f"{settings.SESSION_COOKIE_NAME}=" in cookies


async def _has_gone(receive: Any) -> bool:
    """Whether the phone has hung up. The server says so at once, in place of the empty body."""
    with suppress(TimeoutError):
        async with asyncio.timeout(0):
            return bool((await receive())["type"] == "http.disconnect")
    return False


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
