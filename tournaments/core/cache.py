"""Keeps what was worked out from an event, for as long as the event's version allows."""

import time
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import wraps
from threading import Lock
from typing import Any, Concatenate, Generic, NamedTuple, ParamSpec, Self, TypeVar

from django.db import connection

from tournaments.common import limits
from tournaments.core.transactions import read_snapshot
from tournaments.models import Event, Series
from tournaments.models.events import new_stamp

_Arguments = ParamSpec("_Arguments")
_Value = TypeVar("_Value")
_Work = Callable[Concatenate[Event, _Arguments], _Value]

_HALF_A_STAMP = 8
# Building this with the ORM takes several times as long as running it.
_BY_SLUG = f"SELECT id, stamp, revision FROM {Event._meta.db_table} WHERE slug = %s"


class Version(NamedTuple):
    """An event as it was after one change.

    The stamp is random, since a restore or a rollback rewinds a revision and an id can be used
    again. Its first half is new only when the structure changes: anything but a table's sheet
    or what is private.
    """

    event_id: int
    stamp: str
    revision: int

    @classmethod
    def of(cls, event: Event) -> Self:
        return cls(event.pk, event.stamp, event.revision)

    @classmethod
    def of_series(cls, series: Series, stamp: str) -> Self:
        """Its id is negative, so that it can share a cache with events."""
        return cls(-series.pk, stamp, 0)

    @classmethod
    def by_slug(cls, slug: str) -> Self | None:
        with connection.cursor() as cursor:
            cursor.execute(_BY_SLUG, [slug])
            row = cursor.fetchone()
        return cls(*row) if row else None

    def has_structure_of(self, other: Self) -> bool:
        return self.stamp[:_HALF_A_STAMP] == other.stamp[:_HALF_A_STAMP]

    def lacks_only_sheets_of(self, later: Self) -> bool:
        return self.has_structure_of(later) and self.revision < later.revision


def advance(event: Event, *, structure: bool) -> list[str]:
    """Gives the event its next version, and names the fields to save."""
    event.revision += 1
    if structure:
        event.structure_revision, event.stamp = event.revision, new_stamp()
    else:
        event.stamp = event.stamp[:_HALF_A_STAMP] + new_stamp()[_HALF_A_STAMP:]
    return ["revision", "structure_revision", "stamp"]


@dataclass(frozen=True)
class Entry(Generic[_Value]):
    version: Version
    # When the making of the value began, by `time.perf_counter`.
    begun: float
    value: _Value

    def is_recent(self, version: Version, seconds: float) -> bool:
        """Whether it lacks only the last few seconds' scores, which the stream can supply."""
        age = time.perf_counter() - self.begun
        return self.version.lacks_only_sheets_of(version) and age < seconds


class Cache(Generic[_Value]):
    """Safe for threads. Past its capacity the oldest entries go. Callers must not change values."""

    def __init__(self, capacity: int, size: Callable[[_Value], int] = lambda value: 1) -> None:
        self._room, self._size = capacity, size
        self._entries: dict[tuple[int, Hashable], Entry[_Value]] = {}
        self._changing = Lock()
        # One value is made at a time, so a hall that asks all at once costs one computation.
        self._making = Lock()
        _caches.append(self)

    def get(
        self,
        version: Version,
        key: Hashable,
        make: Callable[[], _Value],
        accept: Callable[[Entry[_Value]], bool] = lambda entry: False,
    ) -> Entry[_Value]:
        """The entry of this version, or one of another that `accept` takes, or else a new one."""

        def usable() -> Entry[_Value] | None:
            entry = self.peek(version, key)
            return entry if entry and (entry.version == version or accept(entry)) else None

        if entry := usable():
            return entry
        with self._making:
            if not (entry := usable()):
                entry = Entry(version, time.perf_counter(), make())
                self._store((version.event_id, key), entry)
            return entry

    def peek(self, version: Version, key: Hashable) -> Entry[_Value] | None:
        """The event's entry, of whatever version."""
        return self._entries.get((version.event_id, key))

    def forget(self, event_id: int) -> None:
        with self._changing:
            for key in [key for key in self._entries if key[0] == event_id]:
                self._drop(key)

    def _store(self, key: tuple[int, Hashable], entry: Entry[_Value]) -> None:
        with self._changing:
            self._drop(key)
            self._entries[key] = entry
            self._room -= self._size(entry.value)
            while self._room < 0:
                self._drop(next(iter(self._entries)))

    def _drop(self, key: tuple[int, Hashable]) -> None:
        if entry := self._entries.pop(key, None):
            self._room += self._size(entry.value)


_caches: list[Cache[Any]] = []


def forget(owner: Event | Series) -> None:
    """For when a name must be gone from this process's memory too."""
    version = Version.of(owner) if isinstance(owner, Event) else Version.of_series(owner, "")
    for cache in _caches:
        cache.forget(version.event_id)


def until_changed(work: _Work[_Arguments, _Value]) -> _Work[_Arguments, _Value]:
    """The arguments after the event must be hashable."""
    return _cached(work, Cache(32), lambda kept, wanted: False)


def until_structure_changes(work: _Work[_Arguments, _Value]) -> _Work[_Arguments, _Value]:
    """For work on some sheets only. The arguments must change whenever those sheets do."""
    return _cached(work, Cache(limits.SITTINGS), Version.has_structure_of)


def _cached(
    work: _Work[_Arguments, _Value], cache: Cache[_Value], holds: Callable[[Version, Version], bool]
) -> _Work[_Arguments, _Value]:
    @wraps(work)
    def cached(event: Event, /, *args: _Arguments.args, **kwargs: _Arguments.kwargs) -> _Value:
        def make() -> _Value:
            # A save may commit between two queries, and must be seen by both or neither.
            with read_snapshot():
                return work(event, *args, **kwargs)

        version, key = Version.of(event), (args, tuple(kwargs.items()))
        return cache.get(version, key, make, lambda kept: holds(kept.version, version)).value

    return cached
