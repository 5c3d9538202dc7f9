"""What a game among friends is spared."""

from tournaments.draws.progress import Progress
from tournaments.models import Event

_MOST_IN_ONE_GAME = 7


def offers_copies(event: Event, state: Progress, players: int) -> bool:
    """One sitting at one table needs no spare, unless it has one already."""
    return bool(event.home_secret) or state.planned > 1 or players > _MOST_IN_ONE_GAME
