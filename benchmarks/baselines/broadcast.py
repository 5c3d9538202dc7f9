"""A plain ASGI broadcast: every GET is a stream, and a PUT's body goes to them all.

Under /kept/, a GET gives what was put there.
"""

import asyncio
import socket
from typing import Any

import uvicorn

_listeners: list[asyncio.Queue[bytes]] = []
_kept: dict[str, bytes] = {}
_START = {"type": "http.response.start", "status": 200}


async def application(scope: Any, receive: Any, send: Any) -> None:
    if scope["path"].startswith("/kept/"):
        if scope["method"] == "PUT":
            _kept[scope["path"]] = (await receive())["body"]
        body = _kept[scope["path"]]
        await send(_START | {"headers": [(b"content-length", b"%d" % len(body))]})
        await send({"type": "http.response.body", "body": body})
        return
    if scope["method"] == "PUT":
        message = (await receive())["body"]
        await send(_START | {"headers": [(b"content-length", b"0")]})
        await send({"type": "http.response.body"})
        for listener in _listeners:
            listener.put_nowait(message)
        return
    _listeners.append(queue := asyncio.Queue[bytes]())
    await send(_START | {"headers": [(b"content-type", b"text/event-stream")]})
    message = b"id: 0\ndata: {}\n\n"
    while True:
        await send({"type": "http.response.body", "body": message, "more_body": True})
        message = await queue.get()


if __name__ == "__main__":
    with socket.create_server(("127.0.0.1", 0), backlog=4096) as listening:
        listening.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        print(f"http://127.0.0.1:{listening.getsockname()[1]}/", flush=True)
        config = uvicorn.Config(
            application,
            lifespan="off",
            backlog=4096,
            access_log=False,
            timeout_keep_alive=75,
            log_config=None,
        )
        uvicorn.Server(config).run([listening])
