"""The server's thread that plays the demos."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.db import OperationalError, connection
from django.utils import timezone

from tournaments.demo import autoplay


@contextmanager
def playing_demos() -> Iterator[None]:
    """For `serve` itself and not its workers, who notice the changes like any others."""
    stop = threading.Event()

    def play() -> None:
        while not stop.wait(autoplay.PACE.total_seconds()):
            try:
                # A database that is away is reported by the requests that need it.
                with suppress(OperationalError):
                    autoplay.play_demos(timezone.now())
            except Exception:
                logging.getLogger(__name__).exception("The demo failed, and waits for a restart.")
                return
            finally:
                connection.close()

    threading.Thread(target=play, name="demo", daemon=True).start()
    try:
        yield
    finally:
        stop.set()
