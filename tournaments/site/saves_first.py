"""Makes threads that only read stand still while a round is being saved.

A save lets go of Python's lock at each of a hundred database calls. Beside a thread that is making
a long page, it waits to get the lock back every time, and takes five times as long. Python has no
thread priorities, but any thread that builds something starts a small garbage collection every
millisecond or so. That is where it gives way.
"""

import gc
import threading
from typing import Any

from django.db import connection

# At each stop. It bounds the delay if the thread holds a lock that the save needs.
_LONGEST_WAIT = 0.5


class SavesFirst:
    """`saving` and `reading` wrap a WSGI application."""

    def __init__(self) -> None:
        self._saves = 0
        self._counting = threading.Lock()
        # Shut from the first save's start to the last one's end.
        self._gate = threading.Lock()
        self._readers: set[int] = set()
        gc.callbacks.append(self._give_way)

    def saving(self, wsgi: Any) -> Any:
        def application(environ: dict[str, Any], start_response: Any) -> Any:
            with self._counting:
                self._saves += 1
                if self._saves == 1:
                    self._gate.acquire()
            try:
                return wsgi(environ, start_response)
            finally:
                with self._counting:
                    self._saves -= 1
                    if not self._saves:
                        self._gate.release()

        return application

    def reading(self, wsgi: Any) -> Any:
        def application(environ: dict[str, Any], start_response: Any) -> Any:
            if environ["REQUEST_METHOD"] != "GET":
                return wsgi(environ, start_response)
            self._readers.add(threading.get_ident())
            try:
                with connection.execute_wrapper(self._before_query):
                    return wsgi(environ, start_response)
            finally:
                self._readers.discard(threading.get_ident())

        return application

    def _before_query(self, execute: Any, *query: Any) -> Any:
        self._give_way("stop", {})
        return execute(*query)

    def _give_way(self, phase: str, _info: dict[str, int]) -> None:
        must_wait = self._saves and phase == "stop" and threading.get_ident() in self._readers
        if must_wait and self._gate.acquire(timeout=_LONGEST_WAIT):
            self._gate.release()
