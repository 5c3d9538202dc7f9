"""The listening socket, and the loop that accepts from it."""

import asyncio
import errno
import socket
from collections.abc import Callable

from tournaments.common.exceptions import Unavailable

WAITING_CONNECTIONS = 4096
# After an accept that failed. If files have run out, trying again at once would only spin.
_PAUSE_SECONDS = 0.02


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server(
            (host, port), family=family, backlog=WAITING_CONNECTIONS, dualstack_ipv6=host == "::"
        )
    except (OSError, TypeError, ValueError) as error:
        reasons: dict[int | None, str] = {
            errno.EADDRINUSE: f"Port {port} is in use: stop the program that has it, which may be "
            "Bondebridge itself, or choose another with --port.",
            errno.EACCES: f"You may not use port {port}: choose another with --port.",
        }
        otherwise = f"Cannot listen on {host}: --host must be one of this computer's addresses."
        raise Unavailable(reasons.get(getattr(error, "errno", None), otherwise)) from error
    # Accepted connections inherit this. Without it, each small reply waits for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


class Acceptor:
    """In place of asyncio's server, which on Windows closes the socket when one accept fails.

    A phone that drops out while it connects is enough for that (python/cpython#93821).
    """

    def __init__(self, listener: socket.socket, protocol: Callable[[], asyncio.Protocol]) -> None:
        self._loop, self._protocol = asyncio.get_running_loop(), protocol
        self._connecting: set[asyncio.Task[None]] = set()
        self._start(listener)

    async def move(self, host: str, port: int) -> None:
        """Open connections stay open. If the new place is refused, the old one is taken again."""
        before = self._listener.getsockname()[:2]
        # First, since Linux lets no two sockets listen on one port.
        await self.close()
        try:
            self._start(listen(host, port))
        except Unavailable:
            self._start(listen(*before))
            raise

    async def close(self) -> None:
        self._accepting.cancel()
        await asyncio.wait([self._accepting, *self._connecting])
        self._listener.close()

    def _start(self, listener: socket.socket) -> None:
        listener.setblocking(False)
        self._listener = listener
        self._accepting = self._loop.create_task(self._accept())

    async def _accept(self) -> None:
        while True:
            try:
                accepted, _peer = await self._loop.sock_accept(self._listener)
            except OSError:
                await asyncio.sleep(_PAUSE_SECONDS)
            else:
                task = self._loop.create_task(self._connect(accepted))
                self._connecting.add(task)
                task.add_done_callback(self._connecting.discard)

    async def _connect(self, accepted: socket.socket) -> None:
        try:
            await self._loop.connect_accepted_socket(self._protocol, accepted)
        except OSError:
            accepted.close()
