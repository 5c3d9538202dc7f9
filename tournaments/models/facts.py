"""What the history's lines hold. They know players by start number, never by name."""

from typing import Any, NotRequired, TypedDict

from tournaments.models import values as v


class Nothing(TypedDict):
    pass


class OfPlayer(TypedDict):
    player: v.StartNumber


class Adjusted(OfPlayer):
    points: v.Points


class Left(OfPlayer):
    after_round: v.Count | None


class OfPlayers(TypedDict):
    players: v.StartNumbers


class Fields(TypedDict):
    fields: list[str]


class Edited(OfPlayers, Fields):
    pass


class OfSitting(TypedDict):
    sitting: v.Number


class Drew(OfSitting):
    seed: v.Seed
    tables: v.Seating
    tie: v.Tie | None


class Reseated(OfSitting):
    before: v.Seating
    after: v.Seating
    # The site did it by itself, since someone joined or left.
    automatic: NotRequired[bool]
    # It gave the sitting an earlier seating back, and the cards from then still hold.
    restored: NotRequired[bool]
    # What went with the seating `before`.
    reprints: NotRequired[list[v.Number]]
    first_dealers: NotRequired[list[v.Number]]
    by_hand: NotRequired[bool]
    groups: NotRequired[list[v.Group]]
    # Those who lost their chair, which a stand-in was to have.
    had_stand_ins: NotRequired[list[v.Number]]


class Lot(OfSitting):
    tie: v.Tie


class BorderLots(OfSitting):
    ties: list[v.BorderTie]


class Finished(TypedDict):
    # Those in first place, before any play-off or lot.
    leaders: NotRequired[v.StartNumbers]
    # The same for each rank, from the best.
    ranks: NotRequired[list[v.StartNumbers]]


class Clock(OfSitting):
    ends_at: str | None


class Delayed(TypedDict):
    minutes: int


class TimeUp(OfSitting):
    tables: list[v.Number]


class OfStage(TypedDict):
    stage: v.Number


class Format(TypedDict):
    after: dict[str, Any]
    # The published sittings that got new rules.
    sittings: list[v.Number]


class StageFormat(OfStage, Format):
    pass


class Round(TypedDict):
    round: v.Number
    before: v.RoundState | None
    after: v.RoundState


class WholeSheet(TypedDict):
    before: v.SheetState
    after: v.SheetState


class FirstDealer(TypedDict):
    before: v.Number
    after: v.Number


class Ended(TypedDict):
    after_round: v.Count


class OfProtest(TypedDict):
    protest: v.Number


class Steered(TypedDict):
    screen: v.Number
    view: v.Name
    table: v.Number | None


class Podium(TypedDict):
    step: v.Count | None


class Printed(TypedDict):
    cards: int


class SignUpTerms(TypedDict):
    open: bool
    cap: v.Count | None


class Counted(TypedDict):
    count: int


class Loaded(TypedDict):
    history_left_out: v.Revision
    highest_number: NotRequired[v.StartNumber]
