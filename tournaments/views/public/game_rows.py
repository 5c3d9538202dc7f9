"""The rows of a player's games. A template would be too slow."""

from collections.abc import Iterable
from typing import NamedTuple

from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from tournaments.common.formatting import figure
from tournaments.models import Event
from tournaments.standings.games import OwnGame, TableGame


class Game(NamedTuple):
    table: TableGame
    seat: int
    own: OwnGame | None


def rows_of(event: Event, games: Iterable[Game]) -> SafeString:
    """They hold only numbers, an address and the site's own words, so nothing is escaped."""
    home, where = reverse("public", args=[event.slug]), _("Table %(table)s, seat %(seat)s")
    states = {"playing": _("Under way"), "left": _("Left the game"), "finished": ""}
    return SafeString(
        "".join(
            f'<tr id="game-{table.table}"><th scope="row">{table.sitting}</th>\n'
            f'<td><a href="{home}sheet/{table.sitting}/{table.number}/">'
            f"{where % {'table': table.number, 'seat': seat}}</a>\n"
            f'<span class="badge">{states[own.state] if own else ""}</span></td>\n'
            f'<td class="number">{figure(own.points if own else None)}</td>\n'
            f'<td class="number">{figure(own.place if own else None)}</td></tr>\n'
            for table, seat, own in games
        )
    )
