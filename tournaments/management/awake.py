"""Keeps the laptop awake, and its projector lit, while it serves a hall."""

import ctypes
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager

# Each holds off sleep for as long as `cat` runs, and `cat` ends with this process, however it ends.
_MACOS = ["caffeinate", "-dis", "cat"]
_LINUX = [
    *("systemd-inhibit", "--what=idle:sleep", "--who=Bondebridge", "--why=Serving a tournament"),
    "cat",
]
_WINDOWS_CONTINUOUS, _WINDOWS_SYSTEM, _WINDOWS_DISPLAY = 0x80000000, 0x1, 0x2


@contextmanager
def kept_awake() -> Iterator[bool]:
    """Yields whether the system agreed."""
    if sys.platform == "win32":
        ask = ctypes.windll.kernel32.SetThreadExecutionState
        try:
            yield bool(ask(ctypes.c_uint(_WINDOWS_CONTINUOUS | _WINDOWS_SYSTEM | _WINDOWS_DISPLAY)))
        finally:
            ask(ctypes.c_uint(_WINDOWS_CONTINUOUS))
    elif guard := _start(_MACOS if sys.platform == "darwin" else _LINUX):
        with guard:
            yield _keeps_running(guard)
    else:
        yield False


def _start(command: list[str]) -> subprocess.Popen[bytes] | None:
    quiet = subprocess.DEVNULL
    try:
        return subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=quiet, stderr=quiet, start_new_session=True
        )
    except OSError:
        return None


def _keeps_running(guard: subprocess.Popen[bytes]) -> bool:
    try:
        guard.wait(0.3)
    except subprocess.TimeoutExpired:
        return True
    return False
