"""What the organiser should be told without asking."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.db.models import Max

from tournaments.core.cache import until_structure_changes
from tournaments.draws import inputs, parts
from tournaments.draws.progress import (
    Progress,
    last_played_unseen,
    maybe_reached,
    not_begun,
    progress,
)
from tournaments.events.chairs import Chairs, chairs
from tournaments.events.protests import Case, open_cases
from tournaments.models import Event, Player, Sitting, Stage
from tournaments.standings.podium import in_first_place
from tournaments.standings.ranking import Standings, compute, standings


@dataclass(frozen=True)
class DifferentCut:
    """As the results now stand, `outside` rank with or above one who went further than they did."""

    stage: Stage
    outside: Sequence[Player]


@dataclass(frozen=True)
class Attention:
    chairs: Chairs | None
    # Later sittings that did not follow the field, since the hall may have reached them.
    outdated_seatings: Sequence[Sitting]
    different_cuts: Sequence[DifferentCut]
    different_draws: Sequence[Sitting]
    shared_first_place: Sequence[Player]
    open_cases: Sequence[Case]


def attention(event: Event) -> Attention:
    state = progress(event)
    return Attention(
        chairs(event, state),
        list(_outdated_seatings(event, state)),
        # Ranking a large field is slow, and the control page asks all day.
        list(_different_cuts(standings(event))) if state.is_closed(state.stages[0]) else [],
        list(_different_draws(event, state)),
        _sharing_first_place(event, state),
        open_cases(event),
    )


def shared_first_place(event: Event) -> list[Player]:
    """Those who share first place once the last game is over. Empty if nobody does."""
    return _sharing_first_place(event, progress(event))


def _outdated_seatings(event: Event, state: Progress) -> Iterator[Sitting]:
    if len(state.unfinished) < 2:
        return
    reached = maybe_reached(event, state)
    played = max(state.unfinished[0].number, last_played_unseen(event))
    for sitting in not_begun(event, state):
        if played < sitting.number <= reached:
            seated = sitting.seats.values_list("player__number", flat=True)
            if sorted(seated) != inputs.players_to_seat(event, sitting.stage):
                yield sitting


def _sharing_first_place(event: Event, state: Progress) -> list[Player]:
    if not state.sittings or state.unfinished or (state.next_stage and not event.finished_at):
        return []
    first = in_first_place(standings(event))
    return first if len(first) > 1 else []


def _different_cuts(found: Standings) -> Iterator[DifferentCut]:
    for stage, before in zip(found.stages[1 : len(found.by_stage)], found.by_stage, strict=False):
        if stage.cut is None:
            continue
        ranks = {row.player: row.rank for row in before if row.rank}
        drew = [tie["tied"] for tie in (stage.tie, *stage.border_ties) if tie]
        lost_a_tie, entrants = set[int]().union(*drew), set(stage.entrants)
        groups = [entrants.intersection(group) for group in stage.group_entrants] or [entrants]
        lowest, outside = 0, set[int]()
        for group in [*groups, ranks.keys() - entrants]:
            ranked = {number: ranks[number] for number in group if number in ranks}
            outside.update(
                number
                for number, rank in ranked.items()
                if (rank < lowest or (rank == lowest and number not in lost_a_tie))
                and not found.players[number].misses(stage.number)
            )
            lowest = max([lowest, *ranked.values()])
        if outside:
            yield DifferentCut(stage, [found.players[n] for n in ranks if n in outside])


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
    order = {row.player: i for i, row in enumerate(rows) if not found.is_disqualified(row)}
    now = []
    for group in parts.field_of(sitting.basis).values():
        best_first = iter(sorted(order.keys() & group, key=order.__getitem__))
        now += [next(best_first) if number in order else number for number in group]
    if now == then:
        return False
    played = inputs.seatings(list(sitting.stage.sittings.filter(number__lt=sitting.number)))

    def tables(players: list[int]) -> list[set[int]]:
        drawn = parts.draw(sitting.basis | {"players": players}, sitting.seed, played)
        return [set(table) for table in drawn]

    return tables(now) != tables(then)
