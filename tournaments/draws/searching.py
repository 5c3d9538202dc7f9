"""The search for a stage's plan can take seconds, so it is done without the event's lock.

A service that comes to a search is rolled back, and is run again from the start when the plan is
found. A plan is used only for the very arguments that it was found for. So whatever changes
meanwhile, the result is that of the last run, which held the lock throughout.
"""

from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import wraps
from typing import Any, ParamSpec, TypeVar

from django.db import connection

from scoring import seating
from scoring.seating import Seating
from tournaments.common import lots

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")
# The arguments of `seating.plan` for each group, and what it gives for each.
_Searches = list[dict[str, Any]]
_Plans = list[tuple[Seating, ...]]

# After so many, the search keeps the lock, or a stream of changes could put the draw off for ever.
_MOST_SEARCHES = 3


@dataclass
class _Found:
    seed: int | None = None
    plans: list[tuple[_Searches, _Plans]] = field(default_factory=list)


class _SearchNeeded(Exception):
    def __init__(self, arguments: _Searches) -> None:
        self.arguments = arguments


_found: ContextVar[_Found | None] = ContextVar("found", default=None)


def searches_unlocked(service: Callable[_Arguments, _Result]) -> Callable[_Arguments, _Result]:
    """Goes outside `changes_event`. Within a caller's transaction, the lock cannot be let go."""

    @wraps(service)
    def run(*args: _Arguments.args, **kwargs: _Arguments.kwargs) -> _Result:
        if connection.in_atomic_block:
            return service(*args, **kwargs)
        token = _found.set(found := _Found())
        try:
            while True:
                try:
                    return service(*args, **kwargs)
                except _SearchNeeded as needed:
                    arguments = needed.arguments
                found.plans.append((arguments, _search(arguments)))
        finally:
            _found.reset(token)

    return run


def new_seed() -> int:
    """The same each time that the service is run again."""
    found = _found.get() or _Found()
    if found.seed is None:
        found.seed = lots.new_seed()
    return found.seed


def plans(arguments: _Searches) -> _Plans:
    if found := _found.get():
        for asked, sittings in found.plans:
            if asked == arguments:
                return sittings
        if len(found.plans) < _MOST_SEARCHES:
            raise _SearchNeeded(arguments)
    return _search(arguments)


def _search(arguments: _Searches) -> _Plans:
    return [seating.plan(**own) for own in arguments]
