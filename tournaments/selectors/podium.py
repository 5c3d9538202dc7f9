"""Who won, and how much of that the ceremony has revealed."""

from collections.abc import Sequence
from dataclasses import dataclass

from tournaments import access
from tournaments.access import Scores
from tournaments.models import Event, Player
from tournaments.selectors.caching import Cache, Version
from tournaments.selectors.standings import standings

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


def revealed(event: Event) -> Sequence[Place]:
    return podium(event)[: event.podium_step] if event.finished_at and event.podium_step else ()


def _podium(event: Event) -> Sequence[Place]:
    if not event.tables.filter(started=True).exists():
        return ()
    confirmed_only = access.public_scores(event) is Scores.CONFIRMED
    found = standings(event, Scores.CONFIRMED if confirmed_only else Scores.ALL)
    places = [
        Place(rank, [found.players[row.player] for row in found.result if row.rank == rank])
        for rank in range(PODIUM, 0, -1)
    ]
    return [place for place in places if place.players]
