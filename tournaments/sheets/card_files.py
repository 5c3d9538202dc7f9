"""A sheet file read for one table, with its players matched to the seats."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any

from django.utils.translation import gettext as _

from tournaments.common.exceptions import Refused
from tournaments.common.names import search_key, tidy
from tournaments.importing.sheet_file import read_sheet_file
from tournaments.models import Player
from tournaments.sheets.table_sheet import TableSheet

# The surest way first.
_WAYS: tuple[Callable[[str, Player], bool], ...] = (
    lambda name, player: tidy(name).casefold() == player.label.casefold(),
    lambda name, player: search_key(name) in (search_key(player.name), str(player.number)),
    lambda name, player: _words(name) <= _words(player.label),
)


def read_card_file(
    game: TableSheet, data: bytes, first_dealer: int, encoding: str = ""
) -> dict[str, Any]:
    """Stores nothing. Bids that add up are let through, so that they can be ruled on."""
    read = read_sheet_file(data, game.sheet.rules, first_dealer, ruling=True, encoding=encoding)
    if len(read.players) != len(game.seats):
        raise Refused(
            _("The file has %(given)d players, but this table has %(players)d.")
            % {"given": len(read.players), "players": len(game.seats)},
            code="wrong_player_count",
            attr="file",
        )
    known = _match(read.players, [seat.player for seat in game.seats])
    spare = (column for column in range(len(read.players)) if column not in known.values())
    order = [known[seat] if seat in known else next(spare) for seat in range(len(game.seats))]
    return {
        "seats": [
            {"name": read.players[column], "matched": seat in known}
            for seat, column in enumerate(order)
        ],
        "rounds": [
            {
                "bids": [entry.bids[column] for column in order],
                "tricks": entry.tricks and [entry.tricks[column] for column in order],
                "trump": entry.trump,
            }
            for entry in read.sheet.entries
        ],
    }


def _match(written: Sequence[str], players: Sequence[Player]) -> dict[int, int]:
    """For each seat's index, that of the one name that fits its player and nobody else."""
    known: dict[int, int] = {}
    # Again and again, since “Ola” is plain once “Dahl” has taken the other Ola.
    for fits in (way for way in _WAYS for _pass in players):
        claims = defaultdict(list)
        for column, name in enumerate(written):
            seats = [n for n, player in enumerate(players) if n not in known and fits(name, player)]
            if len(seats) == 1 and column not in known.values():
                claims[seats[0]].append(column)
        known |= {seat: columns[0] for seat, columns in claims.items() if len(columns) == 1}
    return known


def _words(name: str) -> set[str]:
    return set(search_key(name).translate(str.maketrans(",()", "   ")).split())
