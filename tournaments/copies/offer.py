"""What a former home offers the new one, and what it is told was left out."""

from datetime import datetime
from typing import Annotated, Literal

from msgspec import Meta

from tournaments.archiving.format import Adjustment, Player, Record, Table
from tournaments.common import limits
from tournaments.models import Action, Change
from tournaments.models import values as v

Tick = Literal["checked_in", "paid", "keeps_score", "withdrawn", "disqualified", "goes_home"]
OfASheet = Literal["sheet", "dealer", "round", "stand_in", "ending", "totals", "confirmation"]
Why = Literal["differs", "changed", "absent", "refused", "renumbered", "alike"]

EDITED_TICKS: tuple[Tick, ...] = ("checked_in", "paid", "keeps_score")
_TICK_OF: dict[str, Tick] = {
    Action.WITHDREW: "withdrawn",
    Action.RETURNED: "withdrawn",
    Action.DISQUALIFIED: "disqualified",
    Action.REINSTATED: "disqualified",
    Action.GOES_HOME: "goes_home",
    Action.PLAYS_ON: "goes_home",
}
# With each of these, a computer became the event's home.
NEW_HOME = Action.TOOK_OVER, Action.UNLOCKED, Action.HANDED_BACK


class Offer(Record):
    """How the sheets stand, and what has been done to the players."""

    by: v.UserName
    # The times of its own `NEW_HOME` lines. The first line that is not among them is the parting.
    homes: list[datetime]
    # The time of each of its restores, and of the last line in that backup.
    restores: list[tuple[datetime, datetime]]
    tables: list[tuple[v.Number, Table]]
    # All of them, since a start number may be someone else's on the new home.
    players: Annotated[list[Player], Meta(max_length=limits.PLAYERS)]
    entered: list[v.StartNumber]
    # Each with the reason that was given for it.
    ticks: list[tuple[v.StartNumber, Tick, v.Reason]]
    # All those of each player who has got one.
    adjustments: list[Adjustment]
    # By `name_of`, each thing that may have arrived as it stands, with the time of its last line.
    sent: dict[str, datetime] = {}


class LeftOut(Record):
    """`player` is the former home's start number, and `words` are a service's refusal."""

    what: OfASheet | Tick | Literal["adjustment", "entry"]
    why: Why
    sitting: v.Number | None = None
    table: v.Number | None = None
    player: v.StartNumber | None = None
    # The round, or the start number that the player has on the new home.
    number: v.StartNumber | None = None
    words: v.Reason = ""


class Taken(Record):
    rounds: Annotated[int, Meta(ge=0, lt=2**31)] = 0
    others: Annotated[int, Meta(ge=0, lt=2**31)] = 0
    left_out: list[LeftOut] = []


def name_of(what: str, *numbers: int) -> str:
    return f"{what} {numbers}"


def players_in(line: Change) -> list[int]:
    return [line.facts["player"]] if "player" in line.facts else line.facts.get("players", [])


def ticks_in(line: Change) -> list[tuple[int, Tick]]:
    ticks = [tick for tick in EDITED_TICKS if tick in line.facts.get("fields", ())]
    if line.action in _TICK_OF:
        ticks = [_TICK_OF[line.action]]
    return [(number, tick) for number in players_in(line) for tick in ticks]


def tricks_cleared_in(line: Change) -> list[int]:
    """The rounds that were left with their bids alone."""
    before, after = line.facts.get("before"), line.facts.get("after")
    if line.action == Action.ROUND and before and after:
        pairs = {line.facts["round"]: (before, after)}
    elif line.action == Action.CARD and before and after:
        pairs = dict(enumerate(zip(before["rounds"], after["rounds"], strict=False), 1))
    else:
        return []
    return [number for number, (old, new) in pairs.items() if old["tricks"] and not new["tricks"]]
