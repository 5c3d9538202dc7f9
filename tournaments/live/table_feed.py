"""The stream of a table's phone, which is silent until something concerns that table."""

from collections import defaultdict
from typing import Any

from tournaments.core.cache import Version
from tournaments.core.saves_first import give_way
from tournaments.core.transactions import read_snapshot
from tournaments.models import Event, Seat

# Of a table's row, what a change to the event can alter without the sheet's revision rising.
_OF_THE_TABLE = "number", "key", "epoch", "first_dealer", "ended_after", "on_paper"


class TableFeed:
    """A table's `layout` is the event's as it was when it last changed what the sheet shows."""

    own_event = "message"

    def __init__(self) -> None:
        self._version = Version(0, "", 0)
        self._revisions: dict[int, int] = {}
        self._settings: dict[int, int] = {}
        self._layouts: dict[int, int] = {}
        # Each table's sitting and start numbers, and each sitting's table and seat for a number.
        self._tables: dict[int, tuple[int, list[int]]] = {}
        self._places: dict[tuple[int, int], tuple[int, int]] = {}

    def update(self, event: Event) -> None:
        seen, version, tables = self._version, Version.of(event), event.tables.order_by()
        if seen.lacks_only_sheets_of(version):
            changed = tables.filter(revision__gt=seen.revision)
            self._revisions.update(changed.values_list("pk", "revision"))
        else:
            with read_snapshot():
                self._revisions = dict(tables.values_list("pk", "revision"))
                self._read_structure(event)
        self._version = version

    def opening(self, since: int | None) -> None:
        return None

    def own(self, table: int) -> dict[str, Any]:
        sitting, players = self._tables.get(table, (0, []))
        following = ((n, self._places.get((sitting + 1, n))) for n in players)
        return {
            "revision": self._revisions.get(table, 0),
            "layout": self._layouts.get(table, 0),
            "tables": [table],
            "next": [
                {"number": n, "sitting": sitting + 1, "table": place[0], "seat": place[1]}
                for n, place in following
                if place
            ],
        }

    def _read_structure(self, event: Event) -> None:
        sittings = {row["number"]: row for row in event.sittings.values()}
        of_sitting = {
            number: hash(repr((row, event.announcement, event.finished_at, event.run_elsewhere)))
            for number, row in sittings.items()
        }
        labels = dict(event.players.values_list("number", "label"))
        reasons = defaultdict(list)
        for player, reason in event.adjustments.values_list("player__number", "reason"):
            reasons[player].append(reason)
        seats, rows = defaultdict(list), Seat.objects.filter(sitting__event=event)
        for pk, player in rows.values_list("table", "player__number"):
            seats[pk].append(player)

        settings, self._tables, self._places = {}, {}, {}
        for pk, sitting, *own in event.tables.values_list("pk", "sitting__number", *_OF_THE_TABLE):
            give_way()
            people = [(n, labels[n], reasons.get(n)) for n in seats[pk]]
            settings[pk] = hash(repr((of_sitting[sitting], own, people)))
            self._tables[pk] = sitting, sorted(seats[pk])
            for seat, player in enumerate(seats[pk], 1):
                self._places[sitting, player] = own[0], seat
        self._layouts = {
            pk: self._layouts[pk] if self._settings.get(pk) == now else event.structure_revision
            for pk, now in settings.items()
        }
        self._settings = settings
