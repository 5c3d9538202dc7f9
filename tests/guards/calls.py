"""The words in which a route is classified: who may call it, how, and with what."""

from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import partial


class Who(Enum):
    ANYONE = auto()
    # Whoever has the address, which holds a key.
    HOLDER = auto()
    SIGNED_IN = auto()
    # An account that may create events.
    CREATOR = auto()
    FIRST_ORGANISER = auto()
    DESK = auto()
    ORGANISER = auto()
    OWNER = auto()
    # The first organiser, at the computer that runs the site. No visitor in the guards is there.
    AT_LAPTOP = auto()


@dataclass(frozen=True)
class Call:
    """A request that works for `who`. Any "{name}" in it is a fact of the scene."""

    method: str
    who: Who
    body: object = None
    # The address's arguments, where they are not the usual ones.
    at: dict = field(default_factory=dict)
    query: dict = field(default_factory=dict)
    # The scene's method that sets the stage.
    after: str = ""
    # False for a POST that leaves the database as it is.
    stores: bool = True

    @property
    def writes(self):
        return self.method != "GET" and self.stores


get, post, put, patch, delete = (
    partial(Call, method) for method in ("GET", "POST", "PUT", "PATCH", "DELETE")
)


def in_series(*calls):
    return [replace(call, after="in_series") for call in calls]
