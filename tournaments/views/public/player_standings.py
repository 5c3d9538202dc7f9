"""The part of a player's page that takes the whole field to work out."""

from collections.abc import Mapping
from dataclasses import dataclass

from tournaments.core import access
from tournaments.core.cache import Cache, Entry, Version
from tournaments.live.board import board, compact, stream_head
from tournaments.standings.ranking import Standings, standings
from tournaments.standings.statistics import ranks_by_sitting
from tournaments.views.public.page_cache import PageRequest

_RECENT_SECONDS = 10


@dataclass(frozen=True)
class PlayerStandings:
    standings: Standings
    board: str
    ranks_by_sitting: Mapping[int, Mapping[int, int | None]]


_cache = Cache[PlayerStandings](4)


def player_standings(visit: PageRequest) -> PlayerStandings:
    """A live page that fetches for its own table's sake gets a recent one.

    The stream completes it. Otherwise every save in the hall would cost a ranking of the field.
    """
    event, scores, version = visit.event, visit.scores, Version.of(visit.event)
    follows_stream = "X-Revision" in visit.request.headers and scores is access.public_scores(event)

    def make() -> PlayerStandings:
        found = standings(event, scores)
        return PlayerStandings(
            found, compact(board(event, scores)), ranks_by_sitting(event, scores)
        )

    def accept(entry: Entry[PlayerStandings]) -> bool:
        return follows_stream and entry.is_recent(version, _RECENT_SECONDS)

    key = scores, stream_head(event)["layout"], stream_head(event)["sitting"]
    return _cache.get(version, key, make, accept).value
