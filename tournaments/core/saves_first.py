"""Makes threads that only read stand still while a round is being saved.

A save that shares Python's lock with a few busy threads takes several times as long, and Python has
no thread priorities. So readers call `give_way`: at each query, and in loops over the whole field.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import connection

from tournaments.core.transactions import is_writing

# Readers go on when no save has ended for this long, since it may wait for a write that needs one.
_LONGEST_STANDSTILL = 0.3
# And this long after the first of an unbroken run of saves.
_LONGEST_WAIT = 2.0


class _Saves:
    count, begun, until, ended = 0, 0.0, 0.0, threading.Condition()


@contextmanager
def saving() -> Iterator[None]:
    with _Saves.ended:
        if not _Saves.count:
            _Saves.begun = time.monotonic()
            _Saves.until = _Saves.begun + _LONGEST_STANDSTILL
        _Saves.count += 1
    try:
        yield
    finally:
        with _Saves.ended:
            _Saves.count -= 1
            _Saves.until = min(time.monotonic() + _LONGEST_STANDSTILL, _Saves.begun + _LONGEST_WAIT)
            if not _Saves.count:
                _Saves.ended.notify_all()


@contextmanager
def reading() -> Iterator[None]:
    with connection.execute_wrapper(_before_query):
        yield


def give_way() -> None:
    """Does nothing outside `reading`, or in a write, which the save may be waiting for."""
    if _Saves.count and _before_query in connection.execute_wrappers and not is_writing():
        with _Saves.ended:
            while _Saves.count and (left := _Saves.until - time.monotonic()) > 0:
                _Saves.ended.wait(left)


def _before_query(execute: Any, *query: Any) -> Any:
    give_way()
    return execute(*query)
