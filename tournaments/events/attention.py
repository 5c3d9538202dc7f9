"""What the organiser should be told without asking."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.db.models import Exists, Max, OuterRef

from scoring import seating
from tournaments.core.cache import until_structure_changes
from tournaments.draws import inputs
from tournaments.draws.progress import Progress, maybe_reached, not_begun, progress
from tournaments.models import Event, Player, Sitting, Stage
from tournaments.models.tables import BEGUN
from tournaments.standings.ranking import Standings, compute, standings


@dataclass(frozen=True)
class DifferentCut:
    """As the results now stand, `outside` rank as high as or higher than one who went through."""

    stage: Stage
    outside: Sequence[Player]


@dataclass(frozen=True)
class Attention:
    current: Sitting | None
    # Players who are out of the event but have a chair at a table that has not started.
    empty_chairs: Sequence[Player]
    # Players who have no seat in the current sitting while a table could still take them.
    unseated: Sequence[Player]
    nothing_started: bool
    # Later sittings that did not follow the field, since the hall may have reached them.
    outdated_seatings: Sequence[Sitting]
    different_cuts: Sequence[DifferentCut]
    different_draws: Sequence[Sitting]
    shared_first_place: Sequence[Player]


def attention(event: Event) -> Attention:
    state, found = progress(event), standings(event)
    empty_chairs, unseated, nothing_started = [], [], False
    if state.current and state.unfinished:
        waits = ~Exists(event.tables.filter(BEGUN, pk=OuterRef("table")))
        waiting = dict(state.current.seats.values_list("player__number", waits))
        players = found.players
        empty_chairs = [p for n, p in players.items() if waiting.get(n) and p.out]
        field = inputs.players_to_seat(event, state.current.stage) if any(waiting.values()) else []
        unseated = [p for n, p in players.items() if n not in waiting and n in field]
        nothing_started = all(waiting.values())
    return Attention(
        state.current,
        empty_chairs,
        unseated,
        nothing_started,
        list(_outdated_seatings(event, state)),
        list(_different_cuts(found)),
        list(_different_draws(event, state)),
        _sharing_first_place(event, state),
    )


def shared_first_place(event: Event) -> list[Player]:
    """Those who share first place once the last game is over. Empty if nobody does."""
    return _sharing_first_place(event, progress(event))


def _outdated_seatings(event: Event, state: Progress) -> Iterator[Sitting]:
    if len(state.unfinished) < 2:
        return
    reached = maybe_reached(event, state)
    for sitting in not_begun(event, state):
        if state.unfinished[0].number < sitting.number <= reached:
            seated = sitting.seats.values_list("player__number", flat=True)
            if sorted(seated) != inputs.players_to_seat(event, sitting.stage):
                yield sitting


def _sharing_first_place(event: Event, state: Progress) -> list[Player]:
    if not state.sittings or state.unfinished or (state.next_stage and not event.finished_at):
        return []
    found = standings(event)
    first = [found.players[row.player] for row in found.result if row.rank == 1]
    return first if len(first) > 1 else []


def _different_cuts(found: Standings) -> Iterator[DifferentCut]:
    for stage, before in zip(found.stages[1 : len(found.by_stage)], found.by_stage, strict=False):
        if stage.cut is None:
            continue
        ranks = {row.player: row.rank for row in before if row.rank}
        lowest = max((ranks[number] for number in stage.entrants if number in ranks), default=0)
        lost_the_tie = stage.tie["tied"] if stage.tie else ()
        outside = [
            found.players[number]
            for number, rank in ranks.items()
            if (rank < lowest or (rank == lowest and number not in lost_the_tie))
            and number not in stage.entrants
            and not found.players[number].out
        ]
        if outside:
            yield DifferentCut(stage, outside)


def _different_draws(event: Event, state: Progress) -> Iterator[Sitting]:
    changed = dict(
        event.tables.order_by().values_list("sitting__number").annotate(last=Max("revision"))
    )
    for sitting in state.sittings[1:]:
        method, first = sitting.basis["method"], state.drawn(sitting.stage)[0] == sitting
        if method in ("standing", "snake") or (method == "swiss" and not first):
            last_change = max(changed.get(number, 0) for number in range(1, sitting.number))
            if _would_differ(event, sitting, first, last_change):
                yield sitting


@until_structure_changes
def _would_differ(event: Event, sitting: Sitting, opens_stage: bool, _last_change: int) -> bool:
    """Drawing again is slow, so the answer is kept until an earlier sheet changes."""
    found = compute(event, before=sitting.number)
    rows = found.by_stage[sitting.stage.number - (2 if opens_stage else 1)]
    then = sitting.basis["players"]
    ranked = {row.player for row in rows if not found.is_disqualified(row)}.intersection(then)
    best_first = (row.player for row in rows if row.player in ranked)
    now = [next(best_first) if number in ranked else number for number in then]
    if now == then:
        return False
    played = inputs.seatings(list(sitting.stage.sittings.filter(number__lt=sitting.number)))

    def tables(players: Sequence[int]) -> list[set[int]]:
        drawn = seating.draw(
            sitting.basis["method"],
            players,
            sitting.basis["sizes"],
            seed=sitting.seed,
            played=played,
            wishes=inputs.wishes(sitting.basis["wishes"]),
        )
        return [set(table) for table in drawn]

    return tables(now) != tables(then)
