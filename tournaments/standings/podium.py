"""Who won, and whether that may be told yet."""

from itertools import takewhile

from tournaments.core import access
from tournaments.core.access import VisibleScores
from tournaments.models import Event, Player, Prize
from tournaments.standings.prizes import Award, PlayerWinner
from tournaments.standings.ranking import Standings, compute

PODIUM = 3


def podium(found: Standings) -> Award:
    """The first three places, as a prize without a title."""
    best = takewhile(lambda row: row.rank and row.rank <= PODIUM, found.result)
    return Award(Prize(places=PODIUM), [PlayerWinner(row.rank or 0, row, found) for row in best])


def is_result_out(event: Event) -> bool:
    """The event is over, and its winners are neither hidden nor held for the ceremony."""
    hidden = access.public_scores(event) is VisibleScores.NONE
    return bool(event.finished_at) and not hidden and not event.result_held


def in_first_place(found: Standings) -> list[Player]:
    return [found.players[row.player] for row in found.result if row.rank == 1]


def winners(event: Event) -> str:
    """The names in first place as the database stands, also in the middle of a change."""
    return ", ".join(player.label for player in in_first_place(compute(event)))
