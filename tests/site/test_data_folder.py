"""The data folder on Windows, in folders laid out as they are there."""

import os
import sys
from pathlib import Path

import platformdirs
import pytest

from tournaments.site.data_folder import data_folder

USUAL = "AppData/Local/bondebridge"
STORE = "AppData/Local/Packages/PythonSoftwareFoundation.Python.{}_qbz5n2kfra8p0/LocalCache/Local"


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.delenv("BONDEBRIDGE_DATA")
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    monkeypatch.setattr(platformdirs, "user_data_dir", lambda *_, **__: str(tmp_path / USUAL))
    return tmp_path


def on_windows():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        return data_folder()


def stored(folder, text, saved_at=0):
    (folder / "backups").mkdir(parents=True)
    (folder / "bondebridge.sqlite3").write_text(text)
    os.utime(folder / "bondebridge.sqlite3", (saved_at, saved_at))
    return folder


def test_new_data_is_kept_outside_app_data_unless_a_folder_is_named(home, monkeypatch):
    assert on_windows() == home / "bondebridge-data"
    monkeypatch.setenv("BONDEBRIDGE_DATA", str(home / "own"))
    assert on_windows() == home / "own"


@pytest.mark.parametrize("place", [USUAL, f"{STORE.format('3.12')}/bondebridge"])
def test_what_the_first_release_stored_is_moved_whole(home, place):
    old = stored(home / place, "Selbu Open")
    assert on_windows() == on_windows() == home / "bondebridge-data"
    assert (on_windows() / "bondebridge.sqlite3").read_text() == "Selbu Open"
    assert (on_windows() / "backups").is_dir()
    assert not old.exists()


def test_of_several_the_last_used_is_taken_and_the_others_are_left(home):
    rehearsal = stored(home / USUAL, "rehearsal", saved_at=2000)
    final = stored(home / STORE.format("3.13") / "bondebridge", "final", saved_at=1000)
    # The newest saves are in the journal.
    (final / "bondebridge.sqlite3-wal").touch()
    (home / STORE.format("3.11") / "bondebridge").mkdir(parents=True)
    for _start in range(2):
        assert (on_windows() / "bondebridge.sqlite3").read_text() == "final"
    assert (rehearsal / "bondebridge.sqlite3").read_text() == "rehearsal"


def test_a_folder_that_is_in_use_is_used_where_it_is(home, monkeypatch):
    def refuse(*paths):
        raise PermissionError

    old = stored(home / USUAL, "Selbu Open")
    monkeypatch.setattr(Path, "rename", refuse)
    assert on_windows() == old
