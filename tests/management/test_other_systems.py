"""What Windows and macOS need, as far as it can be shown anywhere."""

import asyncio
import ctypes
import os
import sys
from types import SimpleNamespace

import pytest
from django.db import connection

from tournaments.backups import local, second_folder
from tournaments.backups.folder import Trigger
from tournaments.common import disk
from tournaments.management import accepting, awake, server


def test_accepting_goes_on_after_an_accept_has_failed():
    class Greeting(asyncio.Protocol):
        def connection_made(self, transport):
            transport.write(b"hei")
            transport.close()

    async def connect():
        loop, failures = asyncio.get_running_loop(), [OSError(22, "Network name is gone")] * 3
        accept = loop.sock_accept

        async def failing(listener):
            if failures:
                raise failures.pop()
            return await accept(listener)

        loop.sock_accept = failing
        acceptor = accepting.Acceptor(listener := accepting.listen("127.0.0.1", 0), Greeting)
        reader, writer = await asyncio.open_connection(*listener.getsockname())
        heard = await asyncio.wait_for(reader.read(), 60)
        writer.close()
        await acceptor.close()
        return heard, failures

    assert asyncio.run(connect()) == (b"hei", [])


@pytest.mark.parametrize(("system", "milliseconds"), [("win32", 1), ("linux", 0.2)])
def test_the_switch_interval_is_a_whole_millisecond_on_windows(monkeypatch, system, milliseconds):
    monkeypatch.setattr(server, "sys", SimpleNamespace(platform=system))
    assert server.switch_interval() == milliseconds / 1000


def test_the_display_is_kept_on_too(monkeypatch):
    asked = []
    kernel = SimpleNamespace(SetThreadExecutionState=lambda flags: asked.append(flags.value))
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel), raising=False)
    monkeypatch.setattr(awake, "_start", asked.append)
    for system in ("win32", "darwin"):
        monkeypatch.setattr(awake, "sys", SimpleNamespace(platform=system))
        with awake.kept_awake():
            pass
    assert asked == [0x80000003, 0x80000000, ["caffeinate", "-dis", "cat"]]


@pytest.mark.sqlite
def test_a_commit_asks_for_a_full_sync(db):
    assert connection.cursor().execute("PRAGMA fullfsync").fetchone() == (1,)


def test_a_backup_gets_a_full_sync_on_macos_and_its_stick_opens_elsewhere(
    db, data_folder, stick, monkeypatch
):
    synced = set()
    fcntl = SimpleNamespace(
        F_FULLFSYNC=51, fcntl=lambda file, how: synced.add((os.fstat(file).st_ino, how))
    )
    second_folder.set_path(str(stick))
    with monkeypatch.context() as macos:
        macos.setattr(disk, "sys", SimpleNamespace(platform="darwin"))
        macos.setitem(sys.modules, "fcntl", fcntl)
        backup = local.back_up(Trigger.ASKED)
        second_folder.copy_newest()

    (copy,) = stick.glob("*/*")
    assert synced >= {(path.stat().st_ino, 51) for path in (backup, copy)}
    assert copy.parent.stat().st_mode == stick.stat().st_mode
