"""The values that JSON columns hold. Their bounds are checked when an archive is read."""

from typing import TYPE_CHECKING, Annotated, Literal, NotRequired, TypeAlias, TypedDict, TypeVar

from django.core.validators import BaseValidator, MaxValueValidator, MinValueValidator
from msgspec import Meta

from scoring.ranking import Measure
from scoring.rules import FEWEST_PLAYERS, MOST_PLAYERS
from scoring.seating import Method as Method
from tournaments.common import limits

# PostgreSQL stores no NUL.
_TEXT = r"\A[^\x00]*\Z"

Text = Annotated[str, Meta(pattern=_TEXT)]
Name = Annotated[str, Meta(max_length=limits.NAME_LENGTH, pattern=_TEXT)]
UserName = Annotated[str, Meta(max_length=150, pattern=_TEXT)]
Address = Annotated[str, Meta(max_length=200, pattern=_TEXT)]
Reason = Annotated[str, Meta(max_length=limits.REASON_LENGTH, pattern=_TEXT)]
Description = Annotated[str, Meta(max_length=limits.DESCRIPTION_LENGTH, pattern=_TEXT)]
Slug = Annotated[str, Meta(pattern=r"\A[-a-zA-Z0-9_]{1,60}\Z")]
Key = Annotated[str, Meta(pattern=r"\A[-a-zA-Z0-9_]{16,40}\Z")]
SeriesKey = Annotated[str, Meta(pattern=r"\A([0-9a-f]{16})?\Z")]
Code = Annotated[str, Meta(pattern=r"\A[A-Z0-9]{8}\Z")]
ActionName = Annotated[str, Meta(pattern=r"\A[a-z_]{1,40}\Z")]

Count = Annotated[int, Meta(ge=0, le=30_000)]
Number = Annotated[int, Meta(ge=1, le=30_000)]
Minutes = Annotated[int, Meta(ge=1, le=limits.MINUTES)]
StartNumber = Annotated[int, Meta(ge=1, le=limits.START_NUMBER)]
Points = Annotated[int, Meta(ge=-(10**9), le=10**9)]
Revision = Annotated[int, Meta(ge=0, le=10**9)]
Seed = Annotated[int, Meta(ge=0, le=2**63 - 1)]
TableSize = Annotated[int, Meta(ge=FEWEST_PLAYERS, le=MOST_PLAYERS)]
# Empty in a stage without groups.
Group = Annotated[str, Meta(pattern=r"\A[A-Z]{0,3}\Z")]
GroupSize = Annotated[int, Meta(ge=FEWEST_PLAYERS, le=limits.PLAYERS)]
GroupSizes = Annotated[list[GroupSize | None], Meta(max_length=limits.GROUPS)]
ClubSize = Annotated[int, Meta(ge=1, le=limits.CLUB_SIZE)]
PrizePlaces = Annotated[int, Meta(ge=1, le=limits.PRIZE_PLACES)]

StartNumbers = Annotated[list[StartNumber], Meta(max_length=2 * limits.PLAYERS)]
BySeat = Annotated[tuple[int, ...], Meta(max_length=MOST_PLAYERS)]
ListBySeat = Annotated[list[int], Meta(max_length=MOST_PLAYERS)]
Table = Annotated[list[StartNumber], Meta(min_length=FEWEST_PLAYERS, max_length=MOST_PLAYERS)]
Seating = Annotated[list[Table], Meta(min_length=1, max_length=limits.PLAYERS)]
# Earlier sittings in tonight's start numbers, with 0 for someone who is not in the draw.
_EarlierTable = Annotated[
    list[Annotated[int, Meta(ge=0, le=limits.START_NUMBER)]], Meta(max_length=MOST_PLAYERS)
]
Season = Annotated[list[list[_EarlierTable]], Meta(max_length=limits.SEASON_SEATS // 2)]

Trump = Literal["clubs", "diamonds", "hearts", "spades", "none"]
Ranking = (
    Literal["points", "placement"] | Annotated[list[Measure], Meta(min_length=1, max_length=5)]
)


class Wishes(TypedDict):
    apart: list[tuple[StartNumber, StartNumber]]
    fixed_tables: list[tuple[StartNumber, Number]]
    scorers: StartNumbers
    clubs: list[tuple[StartNumber, Text]]


class Basis(TypedDict):
    """What a draw was made from."""

    method: Method
    players: StartNumbers
    preferred: TableSize
    sizes: Annotated[list[TableSize], Meta(min_length=1, max_length=limits.PLAYERS)]
    table_count: NotRequired[Number | None]
    # Each group with how many of the `players` are its own, from the first on.
    groups: NotRequired[list[tuple[Group, GroupSize]]]
    wishes: Wishes
    season: NotRequired[Season]


class Plan(TypedDict):
    """Every sitting of a spread stage, played or not."""

    seed: Seed
    basis: Basis
    sittings: Annotated[list[Seating], Meta(max_length=limits.SITTINGS)]


class Tie(TypedDict):
    """How a tie across a cut was settled."""

    tied: StartNumbers
    advance: StartNumbers
    how: Literal["organiser", "lot"]
    seed: NotRequired[Seed]


class BorderTie(Tie):
    """A tie across the lower border of `group`, which those who `advance` got into."""

    group: Group


class FirstPlace(TypedDict):
    winner: StartNumber
    among: StartNumbers
    how: Literal["play_off", "lot"]
    seed: NotRequired[Seed]
    # How many the event had then. A tie after a further sitting is a new one.
    tables: NotRequired[Annotated[int, Meta(ge=1, le=10**9)]]


def has_lapsed(first: FirstPlace, tables: int) -> bool:
    """`tables` is how many the event has now. One that was stored without a count never lapses."""
    return first.get("tables", tables) != tables


class RoundState(TypedDict):
    bids: ListBySeat
    tricks: ListBySeat | None
    trump: Trump
    ruling: Reason


class SignedTotals(TypedDict):
    points: list[Points]
    made: list[Count | None]


class SheetState(TypedDict):
    """A whole sheet as one value, so that it can be compared, replaced and put back."""

    players: Table
    first_dealer: Number
    rounds: list[RoundState]
    ended_after: Count | None
    signed: SignedTotals | None
    confirmed: bool
    # There only while the signed totals count although every round is saved.
    signed_stands: NotRequired[bool]


if TYPE_CHECKING:
    from django.db.models import JSONField

_Value = TypeVar("_Value")
Json: TypeAlias = "JSONField[_Value, _Value]"


def between(least: int, most: int) -> list[BaseValidator]:
    return [MinValueValidator(least), MaxValueValidator(most)]
