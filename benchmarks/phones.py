"""HTTP with next to no work on the client's side, so that it is the server that is measured."""

import asyncio
import gzip
import json
import re
import time
from dataclasses import dataclass

_PATIENCE = 60
_LENGTH = re.compile(rb"content-length: (\d+)", re.IGNORECASE)


@dataclass(frozen=True)
class Reply:
    status: int
    body: bytes
    sent: float
    seconds: float

    @property
    def text(self) -> str:
        is_gzipped = self.body.startswith(b"\x1f\x8b")
        return (gzip.decompress(self.body) if is_gzipped else self.body).decode()

    @property
    def revision(self) -> int:
        """The event's revision after a save."""
        return int(json.loads(self.text)["revision"])


class Phone:
    """One connection that is kept open. Its requests take turns, as a host's outbox has them."""

    def __init__(self, port: int, cookie: str = "") -> None:
        self._port = port
        self._headers = (
            f"Host: 127.0.0.1:{port}\r\nAccept: */*\r\nAccept-Encoding: gzip, deflate\r\n"
            "Accept-Language: nb-NO,nb;q=0.9\r\n" + (cookie and f"Cookie: {cookie}\r\n")
        )
        self._streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None
        self._turn = asyncio.Lock()
        # Bytes sent and received, with the headers.
        self.traffic = 0

    async def ask(
        self, path: str, body: bytes | None = None, method: str = "", **headers: object
    ) -> Reply:
        """By default a PUT of JSON if there is a body. The status is 0 if no answer came."""
        if body is not None:
            headers = {"Content_Type": "application/json", "Content_Length": len(body)} | headers
        head = f"{method or ('GET' if body is None else 'PUT')} {path} HTTP/1.1\r\n{self._headers}"
        head += "".join(f"{name.replace('_', '-')}: {value}\r\n" for name, value in headers.items())
        sent = time.perf_counter()
        try:
            async with asyncio.timeout(_PATIENCE), self._turn:
                status, answer = await self._exchange(f"{head}\r\n".encode() + (body or b""))
        except (OSError, EOFError):
            self.close()
            status, answer = 0, b""
        return Reply(status, answer, sent, time.perf_counter() - sent)

    async def expect(self, path: str, body: bytes | None = None) -> Reply:
        """Anything but 200 ends the benchmark, since a refusal is quick and measures nothing."""
        reply = await self.ask(path, body)
        if reply.status != 200:
            raise RuntimeError(f"{path} answered {reply.status}: {reply.body[:200]!r}")
        return reply

    def close(self) -> None:
        if self._streams:
            self._streams[1].close()
        self._streams = None

    async def _exchange(self, request: bytes) -> tuple[int, bytes]:
        if self._streams is None:
            self._streams = await asyncio.open_connection("127.0.0.1", self._port, limit=2**20)
        reader, writer = self._streams
        writer.write(request)
        head = await reader.readuntil(b"\r\n\r\n")
        body = await reader.readexactly(int(_LENGTH.findall(head)[0]))
        self.traffic += len(request) + len(head) + len(body)
        return int(head[9:12]), body
