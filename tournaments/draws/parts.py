"""A draw's groups, each of which is seated by itself. A draw without groups is one part."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import Any

from scoring import seating
from scoring.seating import Seating, Wishes
from tournaments.common.group_letters import group_index
from tournaments.draws import inputs
from tournaments.models.values import Basis


@dataclass(frozen=True)
class Part:
    group: str
    players: Sequence[int]
    sizes: Sequence[int]
    # How many tables the groups above it have.
    tables_above: int

    def tables_in(self, seatings: Sequence[Seating]) -> Sequence[Seating]:
        """The sittings with only the group's own tables."""
        if not self.group:
            return seatings
        own = set(self.players)
        return [tuple(table for table in one if not own.isdisjoint(table)) for one in seatings]

    def arguments(self, seed: int, played: Sequence[Seating], wishes: Wishes) -> dict[str, Any]:
        """What every seating method takes. A fixed table in another group means the nearest."""
        fixed = {player: table - self.tables_above for player, table in wishes.fixed_tables.items()}
        return {
            "players": self.players,
            "sizes": self.sizes,
            # With one seed, the best of each group would get the same seat.
            "seed": seed + group_index(self.group),
            "played": self.tables_in(played),
            "wishes": replace(wishes, fixed_tables=fixed),
        }


def divided(field: Mapping[str, Sequence[int]], sizes: Iterable[int]) -> list[Part]:
    """Gives each group the tables that it fills, from the first on."""
    parts, tables, above = [], iter(sizes), 0
    for group, players in field.items():
        own: list[int] = []
        chairs = 0
        while chairs < len(players) and (size := next(tables, 0)):
            own.append(size)
            chairs += size
        parts.append(Part(group, players, own, above))
        above += len(own)
    return parts


def field_of(basis: Basis) -> dict[str, list[int]]:
    players = iter(basis["players"])
    groups = basis.get("groups", [("", len(basis["players"]))])
    return {group: list(islice(players, count)) for group, count in groups}


def season_of(basis: Basis) -> list[Seating]:
    return [inputs.as_seating(tables) for tables in basis.get("season", ())]


def parts_of(basis: Basis) -> list[Part]:
    return divided(field_of(basis), basis["sizes"])


def table_groups(parts: Iterable[Part]) -> list[str]:
    return [part.group for part in parts for _size in part.sizes]


def joined(seatings: Iterable[Sequence[Seating]]) -> list[Seating]:
    """From each part's sittings to the hall's."""
    return [tuple(chain(*sitting)) for sitting in zip(*seatings, strict=True)]


def draw(basis: Basis, seed: int, played: Sequence[Seating]) -> Seating:
    method, wishes, season = basis["method"], inputs.wishes(basis["wishes"]), season_of(basis)
    return tuple(
        table
        for part in parts_of(basis)
        for table in seating.draw(method, **part.arguments(seed, played, wishes), season=season)
    )
