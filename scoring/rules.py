"""The rules a game is played by, and the schedule they give a table."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from scoring.cards import DECK, Suit, Trump
from scoring.errors import TableSizeNotAllowed

FEWEST_PLAYERS, MOST_PLAYERS = 2, 7
MOST_ROUNDS = 60
MOST_CARDS = len(DECK) // FEWEST_PLAYERS

_GRAND_ROUNDS = 3
_MOST_PLAYERS_WITH_MARKERS = 4

TrumpRule = Literal["cycle", "drawn", "none", "clubs", "diamonds", "hearts", "spades"]
Changer = Literal["left_of_dealer", "dealer", "nobody"]
Growth = Literal["linear", "triangular"]


@dataclass(frozen=True)
class Made:
    """What an exact bid scores."""

    base: int = 10
    per_trick: int = 1
    per_trick_squared: int = 0
    zero_bid: int | None = None

    def points(self, tricks: int) -> int:
        if tricks == 0 and self.zero_bid is not None:
            return self.zero_bid
        return self.base + self.per_trick * tricks + self.per_trick_squared * tricks**2


@dataclass(frozen=True)
class Missed:
    """What any other result scores."""

    per_trick_taken: int = 0
    per_trick_off: int = 0
    growth: Growth = "linear"

    def points(self, tricks: int, off: int) -> int:
        steps = off * (off + 1) // 2 if self.growth == "triangular" else off
        return self.per_trick_taken * tricks + self.per_trick_off * steps


@dataclass(frozen=True)
class Deal:
    """One line of a table's schedule. Seats count from 1; `trump` is None where it is drawn."""

    number: int
    cards: int
    trump: Trump | None
    dealer: int
    leader: int
    changer: int | None
    forehead: bool

    def must_change(self, bids: Sequence[int]) -> int | None:
        """The seat that must bid again, if the rules forbid these bids for adding up."""
        return self.changer if sum(bids) == self.cards else None


@dataclass(frozen=True)
class Rules:
    """A preset with any house rules applied. `cards` None counts down from a full deal."""

    preset: str
    cards: tuple[int, ...] | None
    trump: TrumpRule
    max_players: int = 5
    changer: Changer = "left_of_dealer"
    made: Made = Made()
    missed: Missed = Missed()
    trump_markers: bool = False
    forehead: bool = False

    def points(self, bid: int, tricks: int) -> int:
        if bid == tricks:
            return self.made.points(tricks)
        return self.missed.points(tricks, abs(bid - tricks))

    def ladder(self, players: int) -> tuple[int, ...]:
        """The cards in hand, round by round."""
        if not FEWEST_PLAYERS <= players <= self.max_players:
            raise TableSizeNotAllowed(players, self.max_players)
        return self.cards or tuple(range(len(DECK) // players, 0, -1))

    def uses_markers(self, players: int) -> bool:
        """Whether the twos leave the deck to show the trump at a table of this size."""
        return (
            self.trump_markers
            and players <= _MOST_PLAYERS_WITH_MARKERS
            and max(self.ladder(players)) * players <= len(DECK) - len(Suit)
        )

    def schedule(self, players: int, first_dealer: int = 1) -> tuple[Deal, ...]:
        return _schedule(self, players, first_dealer)


@lru_cache(maxsize=256)
def _schedule(rules: Rules, players: int, first_dealer: int) -> tuple[Deal, ...]:
    ladder = rules.ladder(players)
    deals = []
    for number, cards in enumerate(ladder, 1):
        dealer = (first_dealer + number - 2) % players + 1
        leader = dealer % players + 1
        changer = {"left_of_dealer": leader, "dealer": dealer, "nobody": None}[rules.changer]
        trump = _trump(rules.trump, number, len(ladder))
        forehead = rules.forehead and number == len(ladder) and cards == 1
        deals.append(Deal(number, cards, trump, dealer, leader, changer, forehead))
    return tuple(deals)


def _trump(rule: TrumpRule, number: int, rounds: int) -> Trump | None:
    if rule == "drawn":
        return None
    if rule != "cycle":
        return Trump(rule)
    if number <= _GRAND_ROUNDS or number > rounds - _GRAND_ROUNDS:
        return Trump.NONE
    return Trump(list(Suit)[(number - _GRAND_ROUNDS - 1) % len(Suit)])


V1 = Rules("v1", cards=(*range(1, 11), *range(10, 0, -1)), trump="cycle", trump_markers=True)
V2 = Rules("v2", cards=None, trump="drawn")
PRESETS = {rules.preset: rules for rules in (V1, V2)}
