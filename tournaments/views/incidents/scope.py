"""Whom the incidents page is about: the whole event, one table or one player."""

from collections import Counter
from collections.abc import Iterable

from django.urls import reverse
from django.utils.translation import gettext as _

from tournaments.common import limits, names
from tournaments.events.attention import shared_first_place
from tournaments.models import Event, Player, Sitting, Table
from tournaments.models.tables import BEGUN
from tournaments.players.search import search

# With more players than this, the whole event's page lists only those who are searched for.
_MOST_LISTED = 200


class Scope:
    def __init__(
        self,
        event: Event,
        sitting: Sitting | None,
        table: Table | None = None,
        player: Player | None = None,
        query: str = "",
    ) -> None:
        self.event, self.sitting, self.table, self.player = event, sitting, table, player
        self.is_whole_event = not (table or player)
        tables = {row.pk: row for row in sitting.tables.all()} if sitting else {}
        seats = sitting.seats.values_list("player", "table", "left_after") if sitting else []
        self._table_of = {player_id: tables[table_id] for player_id, table_id, _left in seats}
        self.leavers = {player_id for player_id, _table, left in seats if left is not None}
        self.has_begun = any(row.has_begun or row.on_paper for row in tables.values())
        self._sizes = Counter(self._table_of.values())

        self.everyone = sorted(event.players.all(), key=lambda row: names.sort_key(row.label))
        self.players = [row for row in self.everyone if self._concerns(row)]
        theirs = {self.table_of(row) for row in self.players}
        self.tables = [row for row in tables.values() if row in theirs]
        self.waiting_tables = [row for row in tables.values() if not row.has_begun]
        self.reprints = [row.number for row in tables.values() if row.reprint and not row.finished]
        self.sharing_first_place = shared_first_place(event) if self.is_whole_event else []

        self.needs_search = self.is_whole_event and len(self.everyone) > _MOST_LISTED
        self.query = query.strip()[: limits.NAME_LENGTH] if self.needs_search else ""
        found = search(event.players.all(), self.query) if self.query else []
        self.found_too_many = len(found) > _MOST_LISTED
        self.found = set() if self.found_too_many else set(found)

    @property
    def address(self) -> str:
        """It names the sitting, so that the page stays there when another becomes the current."""
        slug = self.event.slug
        if self.player:
            sitting = f"?sitting={self.sitting.number}" if self.sitting else ""
            return reverse("player_incidents", args=[slug, self.player.number]) + sitting
        if not self.sitting:
            return reverse("incidents", args=[slug])
        if self.table:
            return reverse("table_incidents", args=[slug, self.sitting.number, self.table.number])
        return reverse("sitting_incidents", args=[slug, self.sitting.number])

    @property
    def players_and_unseated(self) -> list[Player]:
        """A table's page also offers those who could take a chair at it."""
        if not self.table:
            return self.players
        return self.players + [player for player in self.everyone if not self.table_of(player)]

    @property
    def listed_tables(self) -> list[Table]:
        if not self.needs_search:
            return self.tables
        theirs = {self.table_of(row) for row in self.players if row.number in self.found}
        return [row for row in self.tables if row in theirs]

    @property
    def free_to_go_home(self) -> list[Player]:
        """Those who have not begun the last stage with groups. Nobody where there is none."""
        last = max((stage.number for stage in self.event.stages.all() if stage.groups), default=0)
        if not last or self.event.finished_at:
            return []
        begun = self.event.tables.filter(BEGUN, sitting__stage__number__gte=last)
        playing = set(begun.values_list("seats__player", flat=True))
        return [p for p in self.players if not (p.out or p.goes_home or p.pk in playing)]

    def table_of(self, player: Player) -> Table | None:
        return self._table_of.get(player.pk)

    def movable(self, players: Iterable[Player]) -> list[Player]:
        waiting = set(self.waiting_tables)
        if not waiting or (self.table and self.table not in waiting):
            return []
        return [
            p for p in players if self.table_of(p) in waiting or not (self.table_of(p) or p.out)
        ]

    def describe(self, player: Player) -> str:
        if not self.sitting:
            return player.label
        if table := self.table_of(player):
            facts = {"name": player.label, "table": table.number}
            return _with_group(_("%(name)s, table %(table)d") % facts, table)
        return _("%(name)s, no seat") % {"name": player.label}

    def describe_table(self, table: Table) -> str:
        facts = {"table": table.number, "players": self._sizes[table]}
        return _with_group(_("Table %(table)d, which has %(players)d players") % facts, table)

    def _concerns(self, player: Player) -> bool:
        if self.table:
            return self.table_of(player) == self.table
        return self.player in (None, player)


def _with_group(text: str, table: Table) -> str:
    return f"{text} ({table.group})" if table.group else text
