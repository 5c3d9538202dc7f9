"""Every table's stored totals, in a form that is light enough to keep in memory."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import attrgetter, itemgetter
from typing import Literal, NamedTuple

from django.db.models import Exists, F, OuterRef, QuerySet

from scoring.ranking import Game, SeatResult
from scoring.sheet import places
from tournaments.core.access import VisibleScores
from tournaments.core.cache import Cache, Version, until_changed
from tournaments.core.saves_first import give_way
from tournaments.core.transactions import is_writing, read_snapshot
from tournaments.models import Adjustment, Event, Seat, Table


class TableGame(NamedTuple):
    """`game` is None where nothing counts yet, or nothing may be shown.

    `counted` are the players for whom the game counts.
    """

    table: int
    number: int
    stage: int
    sitting: int
    revision: int
    players: tuple[int, ...]
    finished: bool
    awaiting_card: bool
    unchecked: bool
    game: Game | None
    counted: tuple[int, ...]


class OwnGame(NamedTuple):
    """What a game has given one player so far. A player who left has no `place`."""

    table: int
    points: int
    place: int | None
    state: Literal["playing", "finished", "left"]


def own_game(table: TableGame, player: int) -> OwnGame | None:
    if not table.game:
        return None
    seats, index = table.game.seats, table.players.index(player)
    if (kept := seats[index].kept) is not None:
        return OwnGame(table.table, kept, None, "left")
    place = places([seat.total for seat in seats])[index]
    return OwnGame(
        table.table, seats[index].total, place, "finished" if table.finished else "playing"
    )


def seat_result(
    player: int, points: int, made: int | None, kept: int | None, adjusted: int
) -> SeatResult:
    """Adjustments count in the seat's total, and in what a player who left keeps."""
    return SeatResult(player, points + adjusted, made, None if kept is None else kept + adjusted)


def who_played(seats: Iterable[tuple[int, int | None]]) -> tuple[int, ...]:
    """From start numbers and `left_after`. A stand-in may have played a seat from round 1."""
    return tuple(player for player, left_after in seats if left_after != 0)


def table_games(
    event: Event, scores: VisibleScores, *, since: int | None = None
) -> Iterator[TableGame]:
    """In the order played. With `since`, only the tables that changed after that revision."""
    changed = event.tables.all() if since is None else event.tables.filter(revision__gt=since)
    return games_at(changed, event.adjustments.all(), scores)


def games_at(
    changed: QuerySet[Table], adjustments: QuerySet[Adjustment], scores: VisibleScores
) -> Iterator[TableGame]:
    """The tables may be of several events."""
    # Tables before seats, so that no totals are older than the revision that they are given.
    tables = list(
        changed.order_by("sitting__number", "pk").values_list(
            *("pk", "number", "sitting__stage__number", "sitting__number", "revision"),
            *("complete", "unchecked", "finished", "confirmed_at", "on_paper"),
        )
    )
    adjusted: Counter[tuple[int, int]] = Counter()
    at_table = adjustments.filter(player__seats__sitting=F("sitting"))
    for pk, player, points in at_table.values_list(
        "player__seats__table", "player__number", "points"
    ):
        adjusted[pk, player] += points
    rows = Seat.objects.filter(table__in=changed).order_by("table_id", "position")
    columns = rows.values_list(
        "table_id", "player__number", "left_after", "points", "made", "kept_points"
    )
    seats = {table: tuple(own) for table, own in groupby(columns, itemgetter(0))}

    for pk, number, stage, sitting, revision, *state in tables:
        give_way()
        complete, unchecked, finished, confirmed, on_paper = state
        results = [
            seat_result(player, points, made, kept, adjusted.get((pk, player), 0))
            for _table, player, _left_after, points, made, kept in seats.get(pk, ())
        ]
        counts = scores.shows(confirmed is not None) and results and (complete or unchecked)
        game = Game(tuple(results), finished) if counts else None
        players = tuple(result.player for result in results)
        awaiting, unchecked = on_paper and not finished, unchecked and game is not None
        counted = who_played(map(itemgetter(1, 2), seats[pk])) if game else ()
        yield TableGame(
            *(pk, number, stage, sitting, revision, players),
            *(finished, awaiting, unchecked, game, counted),
        )


def shown_adjustments(event: Event, scores: VisibleScores) -> QuerySet[Adjustment]:
    """An adjustment is a score, so it is shown when its sheet is."""
    if scores is VisibleScores.CONFIRMED:
        confirmed = Seat.objects.exclude(table__confirmed_at=None)
        seat = confirmed.filter(sitting=OuterRef("sitting"), player=OuterRef("player"))
        return event.adjustments.filter(Exists(seat))
    return event.adjustments.all() if scores is VisibleScores.ALL else event.adjustments.none()


_games = Cache[dict[int, TableGame]](4)


def all_games(event: Event, scores: VisibleScores) -> Iterable[TableGame]:
    """In the order played. After a save, only that table is read again."""
    if is_writing():
        return list(table_games(event, scores))
    version = Version.of(event)

    def make() -> dict[int, TableGame]:
        kept, known, since = _games.peek(version, scores), {}, None
        if kept and kept.version.lacks_only_sheets_of(version):
            known, since = kept.value, kept.version.revision
        with read_snapshot():
            return known | {game.table: game for game in table_games(event, scores, since=since)}

    return _games.get(version, scores, make).value.values()


@until_changed
def by_sitting(event: Event, scores: VisibleScores) -> dict[int, tuple[TableGame, ...]]:
    """In the order played. An equal tuple means that nothing on those sheets has changed."""
    grouped = groupby(all_games(event, scores), attrgetter("sitting"))
    return {sitting: tuple(games) for sitting, games in grouped}
