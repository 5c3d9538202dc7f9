"""Runs uvicorn."""

import asyncio
import gc
import os
import signal
import socket
import sys
from contextlib import ExitStack, suppress
from functools import partial

import uvicorn
from uvicorn.supervisors import Multiprocess

from tournaments.common.addresses import EVERY_NETWORK, THIS_COMPUTER
from tournaments.laptop import running
from tournaments.management.accepting import WAITING_CONNECTIONS, Acceptor
from tournaments.management.awake import kept_awake
from tournaments.management.connection import Connection


class _Config(uvicorn.Config):
    def load(self) -> None:
        """Runs in each process that serves."""
        sys.setswitchinterval(switch_interval())
        if self.workers > 1:
            running.controls.stop = partial(os.kill, os.getppid(), signal.SIGINT)
        super().load()
        # A full garbage collection stops every thread, for 0.15 s in a full hall. Django's own
        # objects need never be part. For the rest, three a minute hold the memory down, since each
        # page that is made leaves its template's context as garbage.
        gc.freeze()
        gc.set_threshold(700, 10, 150)


def switch_interval() -> float:
    """How long a thread waits for Python's lock before it asks for it, in seconds.

    A save lets go of the lock at every row that it reads. Beside a thread that renders a long page,
    it would wait the usual 5 ms each time to get it back. Windows counts the wait in whole
    milliseconds, so less than one would be none, and threads would spin.
    """
    return 0.001 if sys.platform == "win32" else 0.0002


class _Server(uvicorn.Server):
    """One process, which can move to another address and port while it serves."""

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup([])
        (listener,) = sockets or []
        self._loop, self._moving = asyncio.get_running_loop(), asyncio.Lock()
        self._awake, self._is_awake = ExitStack(), False
        self._acceptor = Acceptor(
            listener, partial(Connection, self.config, self.server_state, self.lifespan.state)
        )
        running.controls.stop = partial(setattr, self, "should_exit", True)
        if listener.getsockname()[0] in (THIS_COMPUTER, EVERY_NETWORK):
            running.controls.move = self._move_from_thread

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        with self._awake:
            await self._acceptor.close()
            await super().shutdown()

    def _move_from_thread(self, host: str, port: int) -> None:
        asyncio.run_coroutine_threadsafe(self._move(host, port), self._loop).result()

    async def _move(self, host: str, port: int) -> None:
        async with self._moving:
            await self._acceptor.move(host, port)
            running.note_move(host, port)
        if host == THIS_COMPUTER:
            for connection in list(self.server_state.connections):
                if connection.transport.get_extra_info("sockname")[0] != THIS_COMPUTER:
                    connection.transport.abort()
        elif not self._is_awake:
            # Here, since Windows stays awake only while the thread that asked for it lives.
            self._is_awake = self._awake.enter_context(kept_awake())


def serve(listener: socket.socket, workers: int) -> None:
    """Returns after Ctrl-C, or when it is stopped from the page."""
    allow_many_connections()
    config = _Config(
        "tournaments.site.asgi:application",
        http=Connection,
        ws="none",
        lifespan="off",
        workers=workers,
        backlog=WAITING_CONNECTIONS,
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
            _Server(config).run([listener])


def allow_many_connections() -> None:
    """Each phone holds a connection, and macOS starts a process with room for 256."""
    if sys.platform != "win32":
        import resource

        now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        for wanted in (65_536, 10_240, most):
            with suppress(OSError, ValueError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (max(now, wanted), most))
                return
