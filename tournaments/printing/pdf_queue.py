"""Lets requests for PDFs wait on the event loop, so that a crowd cannot take Django's threads."""

import asyncio
from collections import defaultdict
from typing import Any

from tournaments.common.arrival import note_arrival
from tournaments.common.replies import send_reply, whole_reply

_AT_ONCE = 3


def with_pdf_queue(app: Any) -> Any:
    queues: dict[bool, asyncio.Semaphore] = defaultdict(lambda: asyncio.Semaphore(_AT_ONCE))

    async def queued(scope: Any, receive: Any, send: Any) -> None:
        if scope["type"] != "http" or not scope["path"].endswith(".pdf"):
            await app(scope, receive, send)
            return
        note_arrival(scope)
        # The reply is sent after leaving the queue, so that a slow phone holds up nobody.
        is_public = scope["path"].endswith("/results.pdf")
        async with queues[is_public]:
            reply = await whole_reply(app, scope, receive)
        await send_reply(reply, send)

    return queued
