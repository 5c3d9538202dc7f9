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

# From the first of an unbroken run of saves. They may be waiting for a write that needs a reader.
_LONGEST_WAIT = 0.3


class _Saves:
    count, until, ended = 0, 0.0, threading.Condition()


@contextmanager
def saving() -> Iterator[None]:
    with _Saves.ended:
        if not _Saves.count:
            _Saves.until = time.monotonic() + _LONGEST_WAIT
        _Saves.count += 1
    try:
        yield
    finally:
        with _Saves.ended:
            _Saves.count -= 1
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
            _Saves.ended.wait_for(lambda: not _Saves.count, _Saves.until - time.monotonic())


def _before_query(execute: Any, *query: Any) -> Any:
    give_way()
    return execute(*query)
