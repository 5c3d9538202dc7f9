"""Statistics for a player and for the event, from the sheets that the visitor may see.

Where signed totals count, the saved rounds are incomplete or overruled, and give no figures.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from django.db.models import QuerySet

from scoring.statistics import Bidding, bidding, together
from tournaments.core.access import VisibleScores
from tournaments.core.cache import until_structure_changes
from tournaments.models import Event, Player, Round, Seat
from tournaments.sheets.table_sheet import TableSheet
from tournaments.standings.games import TableGame, by_sitting
from tournaments.standings.ranking import compute, standings


@dataclass(frozen=True)
class Record:
    """The highest value, and the start numbers of those who reached it."""

    value: int
    holders: Sequence[int]


@dataclass(frozen=True)
class EventStatistics:
    bidding: Bidding
    best_game: Record | None
    longest_run: Record | None
    most_made: Record | None
    most_zero_bids_made: Record | None
    # Their bids are not in the figures.
    has_signed_games: bool


def player_bidding(player: Player, games: Iterable[TableSheet]) -> Bidding:
    """A stand-in's rounds are not the player's."""
    return bidding(
        _seat_rounds([(row.bids, row.tricks) for row in game.rounds], index, seat.left_after)
        for game in games
        for index, seat in enumerate(game.seats)
        if seat.player_id == player.pk
    )


def bidding_in(seats: QuerySet[Seat]) -> Bidding:
    """Over seats in any events, whatever the public may see."""
    rounds = defaultdict(list)
    played = Round.objects.filter(table__in=seats.values("table"), table__unchecked=False)
    for table, bids, tricks in played.values_list("table", "bids", "tricks"):
        rounds[table].append((bids, tricks))
    return bidding(
        _seat_rounds(rounds[table], position - 1, left_after)
        for table, position, left_after in seats.values_list("table", "position", "left_after")
    )


def event_statistics(event: Event, scores: VisibleScores) -> EventStatistics:
    sittings = by_sitting(event, scores)
    parts = defaultdict(list)
    for games in sittings.values():
        for player, part in _sitting_bidding(event, games).items():
            parts[player].append(part)
    finished = (t.game for games in sittings.values() for t in games if t.game and t.finished)
    return EventStatistics(
        together(part for own in parts.values() for part in own),
        _record((s.player, s.total) for game in finished for s in game.seats if s.kept is None),
        _record((n, max(part.longest_run for part in own)) for n, own in parts.items()),
        _record((n, sum(part.made for part in own)) for n, own in parts.items()),
        _record((n, sum(part.zero_bids_made for part in own)) for n, own in parts.items()),
        any(t.unchecked for games in sittings.values() for t in games),
    )


def ranks_by_sitting(event: Event, scores: VisibleScores) -> dict[int, Mapping[int, int | None]]:
    """The ranks in its stage after each sitting in which something counts, by start number."""
    sittings = by_sitting(event, scores)
    played = [number for number, games in sittings.items() if any(t.game for t in games)]
    ranks = {}
    for number in played[:-1]:
        so_far = tuple(games for n, games in sittings.items() if n <= number)
        ranks[number] = _ranks_after(event, scores, so_far)
    for number in played[-1:]:
        latest = standings(event, scores).by_stage[sittings[number][0].stage - 1]
        ranks[number] = {row.player: row.rank for row in latest}
    return ranks


@until_structure_changes
def _ranks_after(
    event: Event, scores: VisibleScores, so_far: tuple[tuple[TableGame, ...], ...]
) -> Mapping[int, int | None]:
    last = so_far[-1][0]
    found = compute(event, scores, before=last.sitting + 1)
    return {row.player: row.rank for row in found.by_stage[last.stage - 1]}


@until_structure_changes
def _sitting_bidding(event: Event, games: tuple[TableGame, ...]) -> Mapping[int, Bidding]:
    shown = {game.table for game in games if game.game and not game.unchecked}
    sitting = {"table__event": event, "table__sitting__number": games[0].sitting}
    rounds = defaultdict(list)
    for table, bids, tricks in Round.objects.filter(**sitting).values_list(
        "table_id", "bids", "tricks"
    ):
        rounds[table].append((bids, tricks))
    seats = Seat.objects.filter(**sitting).values_list(
        "table_id", "position", "player__number", "left_after"
    )
    return {
        player: bidding([_seat_rounds(rounds[table], position - 1, left_after)])
        for table, position, player, left_after in seats
        if table in shown
    }


def _seat_rounds(
    rounds: Sequence[tuple[list[int], list[int] | None]], index: int, left_after: int | None
) -> list[tuple[int, int, int]]:
    return [(sum(won), bids[index], won[index]) for bids, won in rounds[:left_after] if won]


def _record(values: Iterable[tuple[int, int]]) -> Record | None:
    pairs = list(values)
    best = max((value for _player, value in pairs), default=0)
    return Record(best, sorted({n for n, value in pairs if value == best})) if best else None
