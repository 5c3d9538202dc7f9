"""The part of a player's page that takes the whole field to work out."""

from collections.abc import Mapping
from dataclasses import dataclass

from tournaments import access
from tournaments.live.board import board, compact, edition
from tournaments.selectors.caching import Cache, Entry, Version
from tournaments.selectors.standings import Standings, standings
from tournaments.selectors.statistics import ranks_by_sitting
from tournaments.views.public.caching import Visit

_RECENT_SECONDS = 10


@dataclass(frozen=True)
class Overview:
    standings: Standings
    board: str
    ranks_by_sitting: Mapping[int, Mapping[int, int | None]]


_overviews = Cache[Overview](4)


def overview(visit: Visit) -> Overview:
    """A live page that fetches for its own table's sake gets a recent one.

    The stream completes it. Otherwise every save in the hall would cost a ranking of the field.
    """
    event, scores, version = visit.event, visit.scores, Version.of(visit.event)
    follows_stream = "X-Revision" in visit.request.headers and scores is access.public_scores(event)

    def make() -> Overview:
        found = standings(event, scores)
        return Overview(found, compact(board(event, scores)), ranks_by_sitting(event, scores))

    def accept(entry: Entry[Overview]) -> bool:
        return follows_stream and entry.is_recent(version, _RECENT_SECONDS)

    key = scores, edition(event)["layout"], edition(event)["sitting"]
    return _overviews.get(version, key, make, accept).value
