"""Writes take turns, one transaction each and one at a time for an event. Reads go on meanwhile."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from contextvars import ContextVar
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from django.core.exceptions import ObjectDoesNotExist
from django.db import connection, models, transaction
from django.utils.translation import gettext as _

from tournaments.common.exceptions import Conflict, Gone, Unavailable
from tournaments.common.postgres.locks import lock_site
from tournaments.core.restores import refuse_if_restored
from tournaments.models import Event


@contextmanager
def read_snapshot() -> Iterator[None]:
    """Many reads that see one moment."""
    if connection.in_atomic_block or getattr(connection.connection, "in_transaction", False):
        yield
    elif connection.vendor == "sqlite":
        # `atomic` would take the write lock.
        connection.cursor().execute("BEGIN DEFERRED")
        try:
            yield
        finally:
            connection.rollback()
    else:
        with transaction.atomic():
            connection.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield


_Subject = TypeVar("_Subject", bound=models.Model)
_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")

# SQLite's busy wait is unfair, so writers queue here.
_sqlite_queue = threading.RLock()
_held: ContextVar[Event | None] = ContextVar("held", default=None)
_writing = ContextVar("writing", default=False)
_keeping_copies = ContextVar("keeping_copies", default=False)


@contextmanager
def site_transaction() -> Iterator[None]:
    """One transaction, for a write that belongs to no event. Such writes take turns.

    So what it has read still holds when it writes, as far as no event's service can change it.
    """
    with write_transaction():
        # The site's lock comes before an event's or not at all, so the two cannot deadlock.
        if connection.vendor == "postgresql" and _held.get() is None:
            lock_site()
        refuse_if_restored()
        yield


@contextmanager
def write_transaction() -> Iterator[None]:
    """On PostgreSQL it waits for nobody, so it is only for a write that needs no reading."""
    queue, token = (
        _sqlite_queue if connection.vendor == "sqlite" else nullcontext(),
        _writing.set(True),
    )
    try:
        with queue, transaction.atomic():
            yield
    finally:
        _writing.reset(token)


def is_writing() -> bool:
    """If so, others may be waiting for this thread, and what it reads may be rolled back."""
    return _writing.get()


@contextmanager
def even_on_a_copy() -> Iterator[None]:
    """For what keeps a copy, and so is no write to the event. It is also a decorator."""
    token = _keeping_copies.set(True)
    try:
        yield
    finally:
        _keeping_copies.reset(token)


def refuse_if_copy(event: Event, *, always: bool = False) -> None:
    if event.copy and (always or not _keeping_copies.get()):
        sentence = _("This is a copy of the event, so nothing can be changed here.")
        raise Conflict(sentence, code="read_only_copy")


def _read_again(row: models.Model, *, lock: bool = False) -> None:
    rows = type(row)._default_manager.all()
    row.refresh_from_db(from_queryset=rows.select_for_update(no_key=True) if lock else rows)


def changes_event(
    service: Callable[Concatenate[_Subject, _Arguments], _Result],
    refresh: Callable[..., None] = _read_again,
) -> Callable[Concatenate[_Subject, _Arguments], _Result]:
    """Runs a service whole or not at all, holding its event's lock.

    The first argument is the event or one of its rows. It is read again under the lock, so the
    service never decides from what a request saw a moment earlier.
    """

    @wraps(service)
    def locked(subject: Any, /, *args: _Arguments.args, **kwargs: _Arguments.kwargs) -> _Result:
        is_event = isinstance(subject, Event)
        event_id = subject.pk if is_event else subject.event_id
        with write_transaction():
            event = _held.get()
            try:
                if event is None or event.pk != event_id:
                    event = subject if is_event else Event(pk=event_id)
                    refresh(event, lock=True)
                if not is_event:
                    refresh(subject)
                    subject.event = event
            except ObjectDoesNotExist:
                refuse_if_restored()
                raise Gone from None
            refuse_if_restored()
            refuse_if_copy(event)
            token = _held.set(event)
            try:
                held: Any = event if is_event else subject
                return service(held, *args, **kwargs)
            finally:
                _held.reset(token)

    return locked


def wipe_free_space() -> None:
    """SQLite keeps deleted text in the file's free pages and in its write-ahead log."""
    if connection.vendor != "sqlite" or connection.in_atomic_block:
        return
    with connection.cursor() as cursor:
        cursor.execute("VACUUM")
        cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        busy = cursor.fetchone()[0]
    if busy:
        raise Unavailable(
            _(
                "It is gone from the site, but another program is reading the database file, "
                "so traces remain there until that program is closed and the site is restarted."
            ),
            code="database_busy",
        )
