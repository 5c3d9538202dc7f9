import errno
import sqlite3
import sys
from pathlib import Path

import pytest
from django.core.management import CommandError

from scripts.download_program import start_unseen
from tests.support.serving import wait_until
from tournaments.common.exceptions import Unavailable
from tournaments.site.failed_start import page

FOLDER = Path("/home/kari/<data>")


def sqlites(*statements, file=":memory:"):
    with pytest.raises(sqlite3.Error) as caught:
        sqlite3.connect(file).executescript(";".join(statements))
    return caught.value


@pytest.mark.parametrize(
    ("cause", "english", "norwegian"),
    [
        (OSError(errno.ENOSPC, "No space"), "The disk is full.", "Disken er full."),
        (sqlites("PRAGMA max_page_count=1", "CREATE TABLE t(x)"), "is full", "er full"),
        (Unavailable("Newer", code="newer_release"), "a newer Bondebridge", "en nyere"),
        (Unavailable("Busy", code="in_use"), "perhaps an older one", "kanskje en eldre"),
        (OSError(errno.EACCES, "Denied", "/home/kari"), "cannot write", "kan ikke skrive"),
        (sqlites(file=FOLDER / "none"), "/home/kari/&lt;data&gt;. See", "kan ikke skrive"),
        (OSError(errno.ENOENT, "Gone", "/opt/x.so"), "unpack the download anew", "på nytt"),
    ],
)
def test_the_page_says_what_to_do_in_both_languages(cause, english, norwegian):
    error = CommandError("The <reason>")
    error.__cause__ = cause
    first, second = page(error, FOLDER).split('<section class="card stack" lang="en">')
    assert norwegian in first
    assert english in second
    assert "The &lt;reason&gt;" in second


@pytest.mark.skipif(sys.platform == "win32", reason="Its browser is a shell script.")
@pytest.mark.filterwarnings("ignore::ResourceWarning")
def test_a_start_that_is_left_to_another_process_still_shows_its_failure(tmp_path, monkeypatch):
    """As on Windows and macOS."""
    (browser := tmp_path / "browser").write_text(f'#!/bin/sh\necho "$1" > "{tmp_path}/opened"\n')
    browser.chmod(0o700)
    (opened := tmp_path / "opened").touch()
    monkeypatch.setenv("BROWSER", str(browser))
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    monkeypatch.setenv("BONDEBRIDGE_DATA", str(tmp_path / "data"))
    monkeypatch.setenv("BONDEBRIDGE_URL", "http://hall.test/path")
    monkeypatch.delenv("DJANGO_SETTINGS_MODULE", raising=False)

    start_unseen()

    address = wait_until(opened.read_text).strip()
    (shown,) = tmp_path.glob("*.html")
    assert address == shown.as_uri()
    assert "BONDEBRIDGE_URL must be like" in shown.read_text("utf-8")
    assert "ImproperlyConfigured" in (tmp_path / "data/errors.txt").read_text("utf-8")
