"""Whose requests a view answers, which decides the threads that `site/lanes.py` gives them."""

from collections.abc import Callable
from enum import Enum, auto
from typing import Any, TypeVar

_View = TypeVar("_View", bound=Callable[..., Any])


class Lane(Enum):
    # Its writes are saves, and go before everything else.
    HOST = auto()
    # Goes before the crowd.
    ORGANISER = auto()
    # Reads by visitors who are not signed in wait their turn, or are turned away.
    CROWD = auto()
    OTHER = auto()


def in_lane(lane: Lane) -> Callable[[_View], _View]:
    """Marks a view. It goes above every other decorator."""

    def mark(view: _View) -> _View:
        view.__dict__["lane"] = lane
        return view

    return mark


def lane_of(view: Callable[..., Any]) -> Lane:
    return getattr(view, "lane", Lane.OTHER)
