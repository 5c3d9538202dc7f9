"""Empty chairs, and players without one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.db.models import Exists, OuterRef

from tournaments.draws import inputs
from tournaments.draws.progress import (
    Progress,
    can_seat_newcomer,
)
from tournaments.models import Event, Player, Sitting, Stage
from tournaments.models.tables import BEGUN
from tournaments.standings.ranking import Standings, standings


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
    some_table_waits: bool
    nothing_started: bool


def chairs(event: Event, state: Progress) -> Chairs | None:
    if not state.unfinished:
        return None
    sitting, found = state.unfinished[0], standings(event)
    waits = ~Exists(event.tables.filter(BEGUN, pk=OuterRef("table")))
    waiting = dict(sitting.seats.values_list("player__number", waits))
    field = set(inputs.players_to_seat(event, sitting.stage))
    empty = [p for n, p in found.players.items() if waiting.get(n) and p.out]
    others = [p for n, p in found.players.items() if n not in waiting and not p.out]
    left_out = [player for player in others if player.number not in field]
    after_cut = any(stage.cut for stage in state.stages[: sitting.stage.number])
    same_field = sum(stage.sitting_count for stage in state.stages[: sitting.stage.number])
    return Chairs(
        sitting,
        empty,
        list(_vacancies(found, sitting.stage, empty)),
        [player for player in others if player.number in field],
        sitting.number < same_field or can_seat_newcomer(event, state),
        [] if after_cut else left_out,
        _never_seated(event, left_out) if after_cut else [],
        any(waiting.values()),
        all(waiting.values()),
    )


def _never_seated(event: Event, players: Sequence[Player]) -> list[Player]:
    unseated = set(event.players.filter(seats=None).values_list("pk", flat=True))
    return [player for player in players if player.pk in unseated]


def _vacancies(found: Standings, stage: Stage, empty: Sequence[Player]) -> Iterator[Vacancy]:
    if stage.cut is None:
        return
    in_line = [
        row
        for row in found.by_stage[stage.number - 2]
        if row.rank and row.player not in stage.entrants and not found.players[row.player].out
    ]
    reserves = [found.players[row.player] for row in in_line if row.rank == in_line[0].rank]
    yield from (Vacancy(player, reserves) for player in empty if reserves)
