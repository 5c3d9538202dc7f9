import errno
import sqlite3
from pathlib import Path

import pytest
from django.core.management import CommandError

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
