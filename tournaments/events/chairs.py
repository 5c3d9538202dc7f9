"""Empty chairs, and players without one."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.db.models import Exists, OuterRef, Value

from tournaments.common.group_letters import group_index
from tournaments.draws import inputs
from tournaments.draws.progress import (
    Progress,
    can_seat_newcomer,
    last_played_unseen,
)
from tournaments.models import Event, Player, Sitting, Stage
from tournaments.models.players import IN_PLAY
from tournaments.models.tables import BEGUN
from tournaments.standings.groups import left_alone
from tournaments.standings.ranking import standings


@dataclass(frozen=True)
class Vacancy:
    """A chair in a stage with a cut, and the next in line for it. Several may be level."""

    player: Player
    reserves: Sequence[Player]


@dataclass(frozen=True)
class Chairs:
    """Where the current sitting does not fit the players in the event."""

    sitting: Sitting
    # Players who are out of the event but have a chair at a table that has not started.
    empty: Sequence[Player]
    vacancies: Sequence[Vacancy]
    unseated: Sequence[Player]
    # Whether a later sitting will seat the `unseated`.
    seated_later: bool
    # Players who are drawn for no sitting until they check in.
    absent: Sequence[Player]
    # Players who have had no seat in the event, and are not in the stage that is played.
    too_late: Sequence[Player]
    # Players whose whole group has left them.
    alone: Sequence[Player]
    some_table_waits: bool
    nothing_started: bool


def chairs(event: Event, state: Progress) -> Chairs | None:
    if not state.unfinished:
        return None
    sitting = state.unfinished[0]
    waits = ~Exists(event.tables.filter(BEGUN, pk=OuterRef("table")))
    is_played = sitting.number <= last_played_unseen(event)
    waiting = dict(
        sitting.seats.values_list("player__number", Value(False) if is_played else waits)
    )
    field = set(inputs.players_to_seat(event, sitting.stage))
    cut = max(
        (stage.number for stage in state.stages[: sitting.stage.number] if stage.cut), default=0
    )
    # The control page asks all day, so the many who are seated and playing are not read.
    gone = event.players.exclude(IN_PLAY, home_after=None)
    empty = [player for player in gone if waiting.get(player.number) and player.misses(cut)]
    others = list(event.players.filter(IN_PLAY).exclude(pk__in=sitting.seats.values("player")))
    left_out = [player for player in others if player.number not in field]
    same_field = sum(stage.sitting_count for stage in state.stages[: sitting.stage.number])
    return Chairs(
        sitting,
        empty,
        list(_vacancies(event, sitting.stage, empty)),
        [player for player in others if player.number in field],
        sitting.number < same_field or can_seat_newcomer(event, state),
        [] if cut else left_out,
        _never_seated(event, left_out) if cut else [],
        [player for player in _alone(event, sitting.stage) if waiting.get(player.number, True)],
        any(waiting.values()),
        all(waiting.values()),
    )


def _never_seated(event: Event, players: Sequence[Player]) -> list[Player]:
    unseated = set(event.players.filter(seats=None).values_list("pk", flat=True))
    return [player for player in players if player.pk in unseated]


def _alone(event: Event, stage: Stage) -> list[Player]:
    if not stage.group_entrants:
        return []
    players = {player.number: player for player in event.players.all()}
    return [players[number] for number in sorted(left_alone(stage, players))]


def _vacancies(event: Event, stage: Stage, empty: Sequence[Player]) -> Iterator[Vacancy]:
    """The next in line is in a lower group or outside the stage, and has not begun to play."""
    if stage.cut is None or not empty:
        return
    found = standings(event)
    able, entrants = found.able_after(stage.number - 1), set(stage.entrants)
    begun = event.tables.filter(BEGUN, sitting__stage=stage)
    playing = entrants.intersection(begun.values_list("seats__player__number", flat=True))

    def level(player: int) -> float:
        return group_index(stage.group_of.get(player, "")) if player in entrants else math.inf

    for player in empty:
        own = group_index(stage.group_of.get(player.number, ""))
        in_line = [row for row in able if level(row.player) > own]
        first = [row.player for row in in_line if row.rank == in_line[0].rank]
        has_played = bool(stage.groups) and player.number in playing
        if (free := [n for n in first if n not in playing]) and not has_played:
            yield Vacancy(player, [found.players[number] for number in free])
