"""The server that runs on this data folder: where it listens, and how a page steers it."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from urllib.parse import urlsplit

from django.conf import settings
from filelock import FileLock

from tournaments.common import notes
from tournaments.common.addresses import EVERY_NETWORK, LISTENING, THIS_COMPUTER, address_of


@dataclass
class Controls:
    """The server fills these in. What it cannot do, as it was started, stays None."""

    stop: Callable[[], None] | None = None
    # Takes a host and a port. If it is refused, the server listens as before.
    move: Callable[[str, int], None] | None = None


controls = Controls()


def running_lock() -> FileLock:
    """Held by the server that a second start should open. It is freed however that ends."""
    return FileLock(settings.DATA / "running.lock", blocking=False, thread_local=False)


def listening() -> tuple[str, int]:
    return host_and_port(os.environ.get(LISTENING, ""))


def host_and_port(address: str) -> tuple[str, int]:
    parts = urlsplit(address)
    return parts.hostname or THIS_COMPUTER, parts.port or 8000


def own_address(host: str, port: int) -> str:
    """Where this computer's browser finds a server that listens there."""
    return address_of(THIS_COMPUTER if host in (EVERY_NETWORK, "::") else host, port)


def note_move(host: str, port: int) -> None:
    """For links and QR codes, for a second start, and for the next one."""
    os.environ[LISTENING] = address_of(host, port)
    notes.try_write("running-at", own_address(host, port))
    notes.try_write("last-listened", address_of(host, port))
