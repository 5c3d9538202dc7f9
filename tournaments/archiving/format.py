"""The archive's format. This is a contract: what a release has written, later ones must read.

A migration must not change it. A field has its column's name here, and `name` in the file.
A new field needs a default and a new VERSION, so that older releases say why they refuse it.
"""

from datetime import MAXYEAR, MINYEAR, UTC, date, datetime
from typing import Annotated, Any, Literal

from django.utils import timezone
from msgspec import Meta, Raw, Struct, field

from tournaments.common import limits
from tournaments.models import values as v

NAME = "bondebridge-archive"
VERSION = 2

# For a record that has a field named `date`.
_Day = date


class Record(Struct, forbid_unknown_fields=True, omit_defaults=True, gc=False):
    pass


class Dated(Record):
    """A record that holds moments. Rounds and lines are so many that they check their own."""

    def __post_init__(self) -> None:
        for name in self.__struct_fields__:
            if type(moment := getattr(self, name)) is datetime:
                _check_moment(moment)


class Round(Record):
    number: v.Number
    bids: v.BySeat
    tricks: v.BySeat | None
    trump: v.Trump
    revision: v.Revision
    entered_at: datetime
    ruling: v.Reason = ""

    def __post_init__(self) -> None:
        _check_moment(self.entered_at)


class Seat(Record):
    """`points`, `made` and `kept_points` are results, which a reader works out again."""

    player: v.StartNumber
    points: v.Points
    made: v.Count | None
    kept_points: v.Points | None = None
    left_after: v.Count | None = None
    signed_points: v.Points | None = None
    signed_made: v.Count | None = None


class Table(Dated, kw_only=True):
    number: v.Number
    group: v.Group = ""
    key: v.Key | None = None
    code: v.Code | None = None
    first_dealer: v.Number
    epoch: v.Revision
    revision: v.Revision
    confirmed_at: datetime | None = None
    ended_after: v.Count | None = None
    on_paper: bool = False
    unchecked: bool = field(default=False, name="signed_totals_count")
    reprint: bool = False
    printed_address: v.Address = ""
    calling_since: datetime | None = None
    seats: list[Seat]
    rounds: list[Round]


class Adjustment(Record):
    sitting: v.Number
    player: v.StartNumber
    points: v.Points
    reason: v.Reason


class Sitting(Dated, kw_only=True):
    number: v.Number
    stage: v.Number
    rules: dict[str, Any]
    seed: v.Seed
    basis: v.Basis = field(name="drawn_from")
    by_hand: bool
    starts_at: datetime | None = None
    ends_at: datetime | None = None
    paused_at: datetime | None = None
    tables: list[Table]


class Stage(Record):
    number: v.Number
    sitting_count: v.Number = field(name="sittings")
    seating: v.Method
    cut: v.Number | None = field(name="players")
    carry_over: bool
    rules: dict[str, Any] | None
    ranking: v.Ranking | None
    table_size: v.TableSize | None
    entrants: v.StartNumbers
    ranking_held: bool = False
    groups: v.GroupSizes = []
    group_per_table: bool = False
    group_entrants: Annotated[list[v.StartNumbers], Meta(max_length=limits.GROUPS + 1)] = []
    tie: v.Tie | None = None
    border_ties: list[v.BorderTie] = []
    plan: v.Plan | None = None


class Draft(Record):
    number: v.Number = field(name="sitting")
    stage: v.Number
    seed: v.Seed
    basis: v.Basis = field(name="drawn_from")
    by_hand: bool
    tables: v.Seating
    tie: v.Tie | None = None
    border_ties: list[v.BorderTie] = []
    plan: v.Plan | None = None


class Player(Record):
    number: v.StartNumber
    name: v.Name
    club: v.Name
    category: v.Name
    withdrawn: bool
    disqualified_in: v.Number | None = None
    home_after: v.Number | None = None
    number_given: bool = False
    person_key: v.SeriesKey = field(default="", name="person")
    anonymised: bool = False
    checked_in: bool = False
    paid: bool = False
    note: v.Reason = ""
    keeps_score: bool = False
    fixed_table: v.Number | None = None
    apart: tuple[v.StartNumber, ...] = field(default=(), name="apart_from")
    merged_club: v.Name = ""
    qualified_from: v.Name = ""
    qualified_rank: v.StartNumber | None = None


class Reserve(Record):
    name: v.Name
    club: v.Name
    category: v.Name
    qualified_from: v.Name
    qualified_rank: v.StartNumber | None = None


class SignUpTerms(Dated):
    open: bool
    closes_at: datetime | None
    cap: v.Count | None


class SignUp(Dated):
    key: v.Key
    name: v.Name
    club: v.Name
    contact: v.Address
    at: datetime
    player: v.StartNumber | None
    cancelled: bool
    category: v.Name = ""


class ProgrammeItem(Dated):
    """A sitting is named by its `stage` and its `position` there. Anything else has a `name`."""

    uid: v.Key
    starts_at: datetime
    minutes: v.Minutes
    stage: v.Number | None = None
    position: v.Number | None = None
    name: v.Name = ""


class InvitationText(Record):
    description: v.Description
    fee: v.Name
    payment: v.Reason


class Protest(Dated, kw_only=True):
    """`gone` are those of its `players` whose start numbers are no longer theirs."""

    number: v.Number
    sitting: v.Number | None = None
    table: v.Number | None = None
    players: v.StartNumbers
    gone: v.StartNumbers = []
    text: v.Reason
    from_call: bool = False
    opened_at: datetime
    decision: v.Reason = ""
    closed_at: datetime | None = None


class Screen(Record):
    number: v.Number
    view: Literal[
        "automatic", "standings", "seating", "programme", "clubs", "season", "code", "table"
    ]
    table: v.Number | None = None


class Event(Dated):
    slug: v.Slug
    name: v.Name
    date: date | None
    venue: v.Name
    language: Literal["nb", "en"]
    rules: dict[str, Any]
    ranking: v.Ranking
    table_size: v.TableSize
    clubs_apart: bool
    checked_in_only: bool
    visibility: Literal["live", "confirmed", "hidden"]
    listed: bool
    created_at: datetime
    finished_at: datetime | None
    revision: v.Revision
    end_date: _Day | None = None
    first_place: v.FirstPlace | None = None
    announcement: v.Reason = ""
    podium_step: v.Count | None = None
    result_held: bool = False
    printed_address: v.Address = ""
    demo: bool = False
    series_key: v.SeriesKey = field(default="", name="series")
    classes: v.Reason = ""
    club_size: v.ClubSize = 3
    one_prize_each: bool = False


class Prize(Record):
    title: v.Name
    among: Literal["everyone", "class", "group", "clubs"]
    name: v.Name
    places: v.PrizePlaces


class HistoryLine(Record):
    """One line of the history. `facts` stay JSON text, since there may be half a million."""

    at: datetime
    action: v.ActionName
    facts: Raw
    table: tuple[v.Number, v.Number] | None = None
    actor: v.UserName = field(default="", name="by")
    reason: v.Reason = ""

    def __post_init__(self) -> None:
        _check_moment(self.at)


class Row(Record):
    rank: int | None
    number: v.StartNumber
    stage: int
    points: int
    placement: float
    wins: float
    made: int | None
    best_game: int
    provisional: bool
    group: v.Group | None = None


class ClubRow(Record):
    rank: int | None
    club: v.Name
    score: int | None
    players: v.StartNumbers


class Winner(Record):
    """A player or a club."""

    place: int
    number: v.StartNumber | None = None
    club: v.Name = ""


class Results(Record):
    """`prizes` has the winners of each prize on the list. Version 1 has neither it nor `clubs`."""

    final: list[Row]
    stages: list[list[Row]]
    clubs: list[ClubRow] | None = None
    prizes: list[list[Winner]] | None = None


class Ticket(Record):
    """In the file that takes an event to the hall: the way back to the server that it locked."""

    link: Annotated[str, Meta(max_length=limits.LINK_LENGTH)]
    secret: v.Key
    shared_code: v.Key | None = None


class Archive(Dated, kw_only=True):
    format: str
    version: int
    release: v.Name
    written_at: datetime
    public: bool
    event: Event
    players: list[Player]
    stages: list[Stage]
    sittings: list[Sitting]
    adjustments: list[Adjustment]
    results: Results
    draft: Draft | None = None
    sign_up_terms: SignUpTerms | None = None
    sign_ups: list[SignUp] = []
    reserves: Annotated[list[Reserve], Meta(max_length=limits.PLAYERS)] = []
    protests: list[Protest] = []
    programme: list[ProgrammeItem] = []
    invitation: InvitationText | None = None
    prizes: list[Prize] = []
    logo: bytes | None = None
    screens: list[Screen] = []
    ticket: Ticket | None = None
    # A public archive has neither the history nor all the players that would tell this.
    highest_number: v.StartNumber | None = None
    history_left_out: v.Revision = 0
    history: list[HistoryLine] = []


def _check_moment(moment: datetime) -> None:
    if moment.tzinfo is None:
        raise ValueError("Expected a time with its offset from UTC")
    if moment.year in (MINYEAR, MAXYEAR):
        try:
            timezone.localtime(moment.astimezone(UTC))
        except OverflowError:
            raise ValueError("Expected a time within the calendar") from None
