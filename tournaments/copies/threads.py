"""The server's threads that send: one for each follower, so that a slow one delays no other."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.conf import settings
from django.db import InterfaceError, OperationalError, connection
from django.utils import timezone
from filelock import FileLock, Timeout

from tournaments.common.exceptions import Gone
from tournaments.common.postgres.locks import sending_lock
from tournaments.copies import receiving, sending
from tournaments.models import CopyKind, Event, Follower

_LOOK_SECONDS, _PAUSE_SECONDS, _PAUSE_AFTER_A_FAULT = 1.0, 0.5, 2.0
_PAUSE_AT_REST, _PAUSE_AT_REST_AFTER_A_FAULT = 2.0, 60.0
# A thread rests this many times as long as it has worked, whatever a follower makes it do.
_REST, _REST_AFTER_FAULTS = 2, 30
_PLAYERS_A_SECOND_OF_PAUSE, _LONGEST_PUBLIC_PAUSE = 80, 6.0


@contextmanager
def keeping_copies() -> Iterator[None]:
    """For `serve` itself and not its workers. It notices their changes in the database."""
    stop, threads = threading.Event(), dict[int, threading.Thread]()

    def look() -> None:
        while not stop.wait(_LOOK_SECONDS):
            with _surviving():
                for pk in Follower.objects.filter(event__copy="").values_list("pk", flat=True):
                    if pk not in threads or not threads[pk].is_alive():
                        threads[pk] = threading.Thread(target=_send, args=[pk, stop], daemon=True)
                        threads[pk].start()
                receiving.note_silences()

    threading.Thread(target=look, name="copies", daemon=True).start()
    try:
        yield
    finally:
        stop.set()


def _send(pk: int, stop: threading.Event) -> None:
    pause, faults = 0.0, 0
    while not stop.wait(pause):
        began, clock = time.thread_time(), time.monotonic()
        least, faults = _PAUSE_AFTER_A_FAULT, faults + 1
        with _surviving(), _turn(pk) as has_turn:
            followers = Follower.objects.filter(pk=pk, event__copy="").select_related("event")
            if (follower := followers.first()) is None:
                return
            left = _left_of_pause(follower)
            if has_turn and not left:
                sending.update(follower)
            least = left or pause_for(follower)
            if not (follower.fault or follower.paused):
                faults = 0
        worked = time.thread_time() - began
        waited = time.monotonic() - clock - worked
        pause = max(least, (_REST if faults < 2 else _REST_AFTER_FAULTS) * worked - waited)


def pause_for(follower: Follower) -> float:
    """A public copy's line may be a phone's, and each sending costs a new connection."""
    is_resting = sending.is_resting(follower)
    if follower.fault or follower.paused:
        return _PAUSE_AT_REST_AFTER_A_FAULT if is_resting else _PAUSE_AFTER_A_FAULT
    if is_resting:
        return _PAUSE_AT_REST
    if follower.kind == CopyKind.SPARE:
        return _PAUSE_SECONDS
    seconds = follower.event.players.count() / _PLAYERS_A_SECOND_OF_PAUSE
    return min(max(_PAUSE_SECONDS, seconds), _LONGEST_PUBLIC_PAUSE)


def _left_of_pause(follower: Follower) -> float:
    """Another server on the database may just have sent."""
    if follower.fault or follower.paused or not follower.sent_at:
        return 0
    since = (timezone.now() - follower.sent_at).total_seconds()
    return max(0, pause_for(follower) - since) if since >= 0 else 0


@contextmanager
def _turn(follower: int) -> Iterator[bool]:
    """One sender at a time, among all the servers on the database."""
    if connection.vendor == "postgresql":
        with sending_lock(follower) as held:
            yield held
        return
    lock = FileLock(settings.DATA / f"sending-{follower}.lock", blocking=False)
    with suppress(Timeout):
        lock.acquire()
    try:
        yield lock.is_locked
    finally:
        lock.release()


@contextmanager
def _surviving() -> Iterator[None]:
    try:
        # A database that is away is reported by the requests that need it.
        with suppress(OperationalError, InterfaceError, Event.DoesNotExist, Gone):
            yield
    except Exception:
        logging.getLogger(__name__).exception("A sending to a copy failed.")
    finally:
        connection.close()
