"""From games to standings: the measures, their order, cuts and the final result."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, NamedTuple

from scoring._ranks import shared_ranks

Measure = Literal["points", "placement", "wins", "made", "best_game"]
Separator = Measure | Literal["earlier_stage", "play_off"]

RANKINGS: dict[str, tuple[Measure, ...]] = {
    "points": ("points", "wins", "made", "best_game"),
    "placement": ("placement", "points", "wins", "made"),
}

# Every fraction at a table of up to seven is a whole number of 420ths. Counting those is as exact
# as Fraction, and many times faster.
_PARTS = 420
_IN_PARTS = ("placement", "wins")


class SeatResult(NamedTuple):
    """`total` is the seat's game points. A player who left keeps only `kept` points and `made`.

    `made` is None where nobody has counted the bids made.
    """

    player: int
    total: int
    made: int | None
    kept: int | None = None


class Game(NamedTuple):
    """A game with at least one complete round."""

    seats: tuple[SeatResult, ...]
    finished: bool


@dataclass(slots=True, frozen=True)
class Figures:
    """What one player has earned. Without `made_known`, `made` lacks one game or more."""

    _counts: tuple[int, int, int, int] = (0, 0, 0, 0)
    _best_game: int | None = None
    provisional: bool = False
    made_known: bool = True

    @property
    def points(self) -> int:
        return self._counts[0]

    @property
    def placement(self) -> Fraction:
        return Fraction(self._counts[1], _PARTS)

    @property
    def wins(self) -> Fraction:
        return Fraction(self._counts[2], _PARTS)

    @property
    def made(self) -> int:
        return self._counts[3]

    @property
    def best_game(self) -> int:
        return self._best_game or 0

    def _key(self, measure: Measure) -> int:
        if measure in _IN_PARTS:
            return self._counts[1 + _IN_PARTS.index(measure)]
        value: int = getattr(self, measure)
        return value


class Standing(NamedTuple):
    """`ahead_on` is set where the next player is level on the first measure, yet ranked lower."""

    player: int
    rank: int | None
    figures: Figures
    stage: int
    ahead_on: Separator | None = None


class Cut(NamedTuple):
    """`safe` go through. `places` more are to be found among `tied`."""

    safe: tuple[int, ...]
    tied: tuple[int, ...] = ()
    places: int = 0


def tally(games: Iterable[Game], start: Mapping[int, Figures] | None = None) -> dict[int, Figures]:
    """Each player's figures after the games, on top of any that are carried over."""
    start = start or {}
    counts = {player: list(figures._counts) for player, figures in start.items()}
    best = {p: figures._best_game for p, figures in start.items() if figures._best_game is not None}
    provisional = {player for player, figures in start.items() if figures.provisional}
    uncounted = {player for player, figures in start.items() if not figures.made_known}
    for seats, finished in games:
        totals = sorted(seat.total for seat in seats)
        half_an_opponent = 6 * _PARTS // (len(seats) - 1)
        for player, total, made, kept in seats:
            count = counts.setdefault(player, [0, 0, 0, 0])
            if made is None:
                uncounted.add(player)
            else:
                count[3] += made
            if kept is not None:
                count[0] += kept
                continue
            beaten, level = totals.index(total), totals.count(total)
            count[0] += total
            count[1] += half_an_opponent * (2 * beaten + level - 1)
            if not finished:
                provisional.add(player)
                continue
            if total == totals[-1]:
                count[2] += _PARTS // level
            best[player] = max(total, best.get(player, total))
    return {
        player: Figures(
            (points, placement, wins, made),
            best.get(player),
            player in provisional,
            player not in uncounted,
        )
        for player, (points, placement, wins, made) in counts.items()
    }


def rank_stage(
    players: Iterable[int],
    figures: Mapping[int, Figures],
    order: Sequence[Measure],
    *,
    stage: int = 1,
    earlier: Sequence[Standing] = (),
    disqualified: Collection[int] = (),
    unplayed: Collection[int] = (),
) -> tuple[Standing, ...]:
    """By rank, then start number. `earlier` is the stage before, which breaks the last ties.

    The `unplayed` have no game that counts. They follow without a rank, and then the disqualified.
    Players who are level until `made` share their rank if it is not known for one of them.
    """
    nothing = Figures()
    before = {standing.player: standing.rank for standing in earlier}
    players = sorted(players)
    keys = {
        player: (
            *(-figures.get(player, nothing)._key(measure) for measure in order),
            before.get(player) or len(before) + 1,
        )
        for player in players
        if player not in disqualified and player not in unplayed
    }
    if "made" in order:
        _level_where_unknown(keys, figures, deciding=len(order) + 1 - order.index("made"))
    unranked = sorted((p for p in players if p not in keys), key=lambda p: p in disqualified)
    ranked = sorted(keys, key=keys.__getitem__)
    separators: tuple[Separator, ...] = (*order, "earlier_stage")

    def ahead_on(index: int) -> Separator | None:
        if index + 1 == len(ranked):
            return None
        upper, lower = keys[ranked[index]], keys[ranked[index + 1]]
        if upper[0] != lower[0]:
            return None
        return next((name for i, name in enumerate(separators) if upper[i] != lower[i]), None)

    return (
        *(
            Standing(player, rank, figures.get(player, nothing), stage, ahead_on(index))
            for index, (rank, player) in enumerate(shared_ranks(ranked, keys.__getitem__))
        ),
        *(Standing(p, None, figures.get(p, nothing), stage) for p in unranked),
    )


def _level_where_unknown(
    keys: dict[int, tuple[int, ...]], figures: Mapping[int, Figures], deciding: int
) -> None:
    """The last `deciding` parts of a key begin with the bids made."""
    unknown = {
        keys[p][:-deciding] for p, own in figures.items() if not own.made_known and p in keys
    }
    for player, key in keys.items() if unknown else ():
        if key[:-deciding] in unknown:
            keys[player] = key[:-deciding] + (0,) * deciding


def settle_first_place(standings: Sequence[Standing], winner: int) -> tuple[Standing, ...]:
    """The winner of a play-off or lot alone in first place; the others who shared it are second."""
    first = [standing for standing in standings if standing.rank == 1]
    if len(first) < 2 or winner not in (standing.player for standing in first):
        return tuple(standings)
    second = [s._replace(rank=2, ahead_on=None) for s in first if s.player != winner]
    second[-1] = second[-1]._replace(ahead_on=first[-1].ahead_on)
    won = (s._replace(ahead_on="play_off") for s in first if s.player == winner)
    return (*won, *second, *standings[len(first) :])


def cut(standings: Sequence[Standing], places: int, *, out: Collection[int] = ()) -> Cut:
    """The best `places` players, passing over those who are `out` or have no rank."""
    able = [s for s in standings if s.rank is not None and s.player not in out]
    if len(able) <= places or able[places - 1].rank != able[places].rank:
        return Cut(tuple(standing.player for standing in able[:places]))
    tied = tuple(standing.player for standing in able if standing.rank == able[places].rank)
    safe = tuple(standing.player for standing in able[:places] if standing.player not in tied)
    return Cut(safe, tied, places - len(safe))


def final_result(
    stages: Sequence[Sequence[Standing]], *, disqualified: Collection[int] = ()
) -> tuple[Standing, ...]:
    """The last stage's players, then those who went out in the stage before, and so on.

    Those without a rank follow, the `disqualified` last.
    """
    if len(stages) == 1:
        return tuple(stages[0])
    result: list[Standing] = []
    unranked: list[Standing] = []
    seen: set[int] = set()
    for stage in reversed(stages):
        unranked += (s for s in stage if s.rank is None and s.player not in seen)
        rest = {i: s for i, s in enumerate(stage) if s.rank is not None and s.player not in seen}
        above = len(result)
        for rank, index in shared_ranks(rest, [s.rank for s in stage].__getitem__):
            # The reason speaks of the next row, so it goes when that player went further.
            ahead_on = rest[index].ahead_on if index + 1 in rest else None
            result.append(rest[index]._replace(rank=above + rank, ahead_on=ahead_on))
        seen.update(standing.player for standing in stage)
    return (*result, *sorted(unranked, key=lambda s: (s.player in disqualified, s.player)))
