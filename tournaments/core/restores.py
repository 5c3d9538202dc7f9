"""Keeps a request that began before a restore from writing after it.

An id that it has read may by then be another row's.
"""

import math
import time
from contextvars import ContextVar

from django.core.signals import request_finished, request_started
from django.db import transaction
from django.utils.translation import gettext as _

from tournaments.common.exceptions import Unavailable

# By `time.perf_counter`.
_request_began: ContextVar[float | None] = ContextVar("request_began", default=None)
_restored_at = [-math.inf]

request_started.connect(lambda **_signal: _request_began.set(time.perf_counter()), weak=False)
request_finished.connect(lambda **_signal: _request_began.set(None), weak=False)


def note_restore() -> None:
    """Call it in the restore's transaction. The request that restores may go on writing."""

    def note() -> None:
        _restored_at[0] = time.perf_counter()

    _request_began.set(None)
    note()
    # On SQLite, requests go on reading the old rows until the commit.
    transaction.on_commit(note)


def refuse_if_restored() -> None:
    if (began := _request_began.get()) is not None and began < _restored_at[0]:
        sentence = _("A backup was being restored, so this was not saved. Try again.")
        raise Unavailable(sentence, code="database_unavailable")
