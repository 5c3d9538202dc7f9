"""Runs uvicorn."""

import asyncio
import errno
import gc
import socket
import sys
from contextlib import suppress

import uvicorn
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol
from uvicorn.supervisors import Multiprocess

from tournaments.common.exceptions import Unavailable

_WAITING_CONNECTIONS = 4096


class Connection(HttpToolsProtocol):
    """uvicorn itself would wait for ever for the rest of a request."""

    # Wifi that dies closes nothing. A slow upload is not cut, since each piece starts this anew.
    silence_seconds = 30.0
    _is_whole = False
    _giving_up: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._expect_more(True)

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        self._expect_more(not self._is_whole)

    def on_message_begin(self) -> None:
        self._is_whole = False
        super().on_message_begin()

    def on_message_complete(self) -> None:
        self._is_whole = True
        super().on_message_complete()

    def connection_lost(self, exc: Exception | None) -> None:
        self._expect_more(False)
        super().connection_lost(exc)

    def _expect_more(self, expected: bool) -> None:
        if self._giving_up:
            self._giving_up.cancel()
        if expected:
            self._giving_up = self.loop.call_later(self.silence_seconds, self._give_up)

    def _give_up(self) -> None:
        if self.flow.read_paused:
            # It is the site that is not reading.
            self._expect_more(True)
        else:
            self.transport.abort()

    def shutdown(self) -> None:
        """uvicorn waits for every reply to end, and a stream never does."""
        if self.cycle and self.cycle.response_started and not self.cycle.response_complete:
            self.transport.abort()
        else:
            super().shutdown()


class _Config(uvicorn.Config):
    def load(self) -> None:
        """Runs in each process that serves."""
        # A save lets go of Python's lock at every row that it reads. Beside a thread that renders
        # a long page, it would wait the usual 5 ms each time to get it back.
        sys.setswitchinterval(0.0002)
        super().load()
        # A full garbage collection stops every thread. Django's own objects need never be part.
        gc.freeze()


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server(
            (host, port), family=family, backlog=_WAITING_CONNECTIONS, dualstack_ipv6=host == "::"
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


def serve(listener: socket.socket, workers: int) -> None:
    """Returns after Ctrl-C."""
    allow_many_connections()
    config = _Config(
        "tournaments.site.asgi:application",
        http=Connection,
        ws="none",
        lifespan="off",
        workers=workers,
        backlog=_WAITING_CONNECTIONS,
        # An access log would hold every table's key.
        access_log=False,
        log_config=None,
        server_header=False,
        timeout_keep_alive=75,
        timeout_graceful_shutdown=1,
        timeout_worker_healthcheck=60,
    )
    with suppress(KeyboardInterrupt):
        if workers > 1:
            Multiprocess(config, sockets=[listener]).run()
        else:
            config.load()
            uvicorn.Server(config).run([listener])


def allow_many_connections() -> None:
    """Each phone holds a connection, and macOS starts a process with room for 256."""
    if sys.platform != "win32":
        import resource

        now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        for wanted in (65_536, 10_240, most):
            with suppress(OSError, ValueError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (max(now, wanted), most))
                return
