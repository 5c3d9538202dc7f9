"""The standings of many events, with as many queries as for one."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from scoring.ranking import Game
from tournaments.core.access import VisibleScores
from tournaments.models import Adjustment, Event, Player, Stage, Table
from tournaments.standings.games import games_at
from tournaments.standings.ranking import Played, Standings, ranked


class Outcome(NamedTuple):
    event: Event
    standings: Standings
    # Every game that counts, in the order played.
    games: Sequence[Game]


def outcomes(events: Sequence[Event]) -> Iterator[Outcome]:
    """From every score, whatever the public may see."""
    if not events:
        return
    tables = Table.objects.filter(event__in=events)
    event_of = dict(tables.values_list("pk", "event"))
    played, stages = defaultdict(list), defaultdict(list)
    players: defaultdict[int, dict[int, Player]] = defaultdict(dict)
    for game in games_at(tables, Adjustment.objects.filter(event__in=events), VisibleScores.ALL):
        played[event_of[game.table]].append(Played(*(getattr(game, f) for f in Played._fields)))
    for player in Player.objects.filter(event__in=events):
        players[player.event_id][player.number] = player
    by_pk = {event.pk: event for event in events}
    for stage in Stage.objects.filter(event__in=events):
        stage.event = by_pk[stage.event_id]
        stages[stage.event_id].append(stage)
    for pk, event in by_pk.items():
        games = [table.game for table in played[pk] if table.game]
        yield Outcome(event, ranked(event, stages[pk], players[pk], played[pk]), games)
