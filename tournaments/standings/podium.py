"""Who won, and how much of that the ceremony has revealed."""

from collections.abc import Sequence
from dataclasses import dataclass

from tournaments.core import access
from tournaments.core.access import VisibleScores
from tournaments.core.cache import Cache, Version
from tournaments.models import Event, Player
from tournaments.standings.ranking import compute, standings

PODIUM = 3


@dataclass(frozen=True)
class Place:
    rank: int
    players: Sequence[Player]


# The front page asks for more events than `until_changed` keeps.
_podiums = Cache[Sequence[Place]](512)


def podium(event: Event) -> Sequence[Place]:
    """In the order of the ceremony, the winner last. A shared rank leaves the next one out."""
    return _podiums.get(Version.of(event), None, lambda: _podium(event)).value


def winners(event: Event) -> str:
    """The names in first place as the database stands, also in the middle of a change."""
    found = compute(event)
    return ", ".join(found.players[row.player].label for row in found.result if row.rank == 1)


def revealed(event: Event) -> Sequence[Place]:
    return podium(event)[: event.podium_step] if event.finished_at and event.podium_step else ()


def _podium(event: Event) -> Sequence[Place]:
    confirmed_only = access.public_scores(event) is VisibleScores.CONFIRMED
    found = standings(event, VisibleScores.CONFIRMED if confirmed_only else VisibleScores.ALL)
    places = [
        Place(rank, [found.players[row.player] for row in found.result if row.rank == rank])
        for rank in range(PODIUM, 0, -1)
    ]
    return [place for place in places if place.players]
