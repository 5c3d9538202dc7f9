"""What a stream says. A message is built once for all listeners, and is in no language.

A feed's `update` reads the event, and gives the message for those who had the one before. Its
`opening` is for one who connects now, and knows the event as of revision `since`. `own` is for the
listener who has named a player or a table, and is sent whenever it differs from the last.
"""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from scoring.ranking import Figures, tally
from tournaments.core import access
from tournaments.core.access import VisibleScores
from tournaments.core.cache import Version
from tournaments.core.saves_first import give_way
from tournaments.live.board import StreamRow, stream_head_of, stream_row
from tournaments.live.table_feed import TableFeed
from tournaments.models import Event
from tournaments.standings.games import OwnGame, TableGame, all_games, own_game, table_games
from tournaments.standings.ranking import standings

Message = dict[str, Any]

# More rows than this are cheaper to fetch, compressed, than to stream.
_MOST_ROWS_ACROSS_LAYOUTS = 200


class PulseFeed:
    """Says that the event changed and at which tables, and nothing of the scores.

    `layout` rises when the event's structure changes. `tables` holds table ids.
    """

    def __init__(self) -> None:
        self._head: Message = {}

    def update(self, event: Event) -> Message:
        changed: list[int] = []
        if self._head:
            tables = event.tables.filter(revision__gt=self._head["revision"])
            changed += tables.values_list("pk", flat=True)
        self._head = {"revision": event.revision, "layout": event.structure_revision}
        return self._head | {"tables": changed}

    def opening(self, since: int | None) -> Message:
        return self._head


class StandingsFeed:
    """Sends the public's new figures in the latest stage. Pages work out the ranks from those.

    It keeps every game in memory, so that a save costs a reading of its own table only.
    """

    own_event = "seats"

    def __init__(self) -> None:
        self._head: Message = {}
        self._version = Version(0, "", 0)
        self._scores = VisibleScores.NONE
        self._tables: dict[int, TableGame] = {}
        self._tables_of: dict[int, list[int]] = {}
        self._carried: dict[int, Figures] = {}
        self._rows: dict[int, StreamRow] = {}
        self._seats: dict[int, list[tuple[int, int, int]]] = {}
        self._coming: list[int] = []
        self._games: dict[int, dict[int, OwnGame | None]] = {}

    def update(self, event: Event) -> Message:
        head, seen, version = self._head, self._version, Version.of(event)
        afresh = not seen.lacks_only_sheets_of(version)
        changed = [] if afresh else list(table_games(event, self._scores, since=seen.revision))
        if afresh or any(table.stage != head["stage"] for table in changed):
            return self._start_afresh(event)

        self._tables.update((table.table, table) for table in changed)
        self._version, self._head = version, head | self._stream_head(event)
        rows = self._figure(_players_at(changed))
        news = [row for player, row in rows.items() if row != self._rows.get(player)]
        self._rows |= rows
        self._note_games(changed)
        if self._now_and_next() != self._coming:
            self._find_seats()
        return self._message(changed, news)

    def opening(self, since: int | None) -> Message:
        if since is None or since < self._head["layout"]:
            return self._message([], [])
        changed = [table for table in self._tables.values() if table.revision > since]
        return self._message(changed, [self._rows[player] for player in _players_at(changed)])

    def own(self, player: int) -> Message:
        """`seats` are in the sittings that the player must find a table for."""
        seats, games = self._seats.get(player, []), self._games.get(player, {}).values()
        return {"player": player, "seats": seats, "games": list(filter(None, games))}

    def _start_afresh(self, event: Event) -> Message:
        """Where a few rows bridge the change, pages can keep their standings."""
        stage, scores, before = self._head.get("stage"), self._scores, self._rows
        self._load(event)
        self._find_seats()
        self._games = defaultdict(dict)
        self._note_games(self._tables.values())
        rows = self._figure([player for player in before if player not in self._rows]) | self._rows
        news = [row for player, row in rows.items() if row != before.get(player)]
        same = (stage, scores) == (self._head["stage"], self._scores)
        if same and len(news) <= _MOST_ROWS_ACROSS_LAYOUTS:
            return self._message([], news) | {"continues": True}
        return self._message([], [])

    def _now_and_next(self) -> list[int]:
        return sorted({table.sitting for table in self._tables.values() if not table.finished})[:2]

    def _find_seats(self) -> None:
        self._coming, self._seats = self._now_and_next(), defaultdict(list)
        for table in self._tables.values():
            if table.sitting in self._coming:
                for seat, player in enumerate(table.players, 1):
                    self._seats[player].append((table.sitting, table.number, seat))

    def _note_games(self, tables: Iterable[TableGame]) -> None:
        for table in tables:
            give_way()
            for player in table.players:
                self._games[player][table.table] = own_game(table, player)

    def _load(self, event: Event) -> None:
        scores = access.public_scores(event)
        tables = list(all_games(event, scores))
        stage = max((table.stage for table in tables), default=1)
        carried = {}
        if scores is not VisibleScores.NONE and event.stages.filter(number=stage, carry_over=True):
            earlier = standings(event, scores).by_stage[: stage - 1][-1:]
            carried = {row.player: row.figures for rows in earlier for row in rows}

        self._version, self._scores, self._carried = Version.of(event), scores, carried
        self._tables = {table.table: table for table in tables}
        self._tables_of = defaultdict(list)
        for table in tables:
            for player in table.players:
                self._tables_of[player].append(table.table)
        self._head = self._stream_head(event) | {"stage": stage}
        self._rows = self._figure(list(self._tables_of))

    def _stream_head(self, event: Event) -> Message:
        tables = self._tables.values()
        return stream_head_of(event, [(t.stage, t.sitting, t.finished, t.revision) for t in tables])

    def _figure(self, players: list[int]) -> dict[int, StreamRow]:
        tables = [self._tables[pk] for pk in {pk for n in players for pk in self._tables_of[n]}]
        figures = tally(
            (t.game for t in tables if t.game and t.stage == self._head["stage"]),
            {player: self._carried[player] for player in players if player in self._carried},
        )
        awaiting = set(_players_at(table for table in tables if table.awaiting_card))
        unchecked = set(_players_at(table for table in tables if table.unchecked))
        counted = {player for table in tables for player in table.counted}
        nothing = Figures()
        return {
            n: stream_row(
                n, figures.get(n, nothing), n in awaiting, n in unchecked, n not in counted
            )
            for n in players
        }

    def _message(self, tables: list[TableGame], rows: list[StreamRow]) -> Message:
        if self._scores is VisibleScores.NONE:
            tables, rows = [], []
        return self._head | {"tables": {t.table: t.revision for t in tables}, "rows": rows}


Feed = PulseFeed | TableFeed | StandingsFeed


def _players_at(tables: Iterable[TableGame]) -> list[int]:
    return sorted({player for table in tables for player in table.players})
