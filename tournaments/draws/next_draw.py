"""What the next draw is for, who is in it, and which tables they can be given."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from scoring import seating
from scoring.errors import CannotSeat
from scoring.ranking import Cut
from tournaments.common.exceptions import Conflict
from tournaments.draws import parts
from tournaments.draws.progress import Progress
from tournaments.models import Event, Stage
from tournaments.models.players import IN_PLAY
from tournaments.models.values import Basis
from tournaments.standings.ranking import standings


@dataclass(frozen=True)
class Turnout:
    """One answer to who is to play. `sizes` is empty where they cannot be seated."""

    checked_in_only: bool
    players: int
    sizes: tuple[int, ...]


def stage_to_draw(event: Event, state: Progress, *, force: bool) -> Stage:
    stage = None if event.finished_at else state.next_stage
    if stage is None:
        raise Conflict(_("The event has no more sittings to draw."), code="no_more_sittings")
    if state.unfinished and (not force or needs_results(stage, state)):
        raise Conflict(
            _("Sitting %(number)d still has unfinished games.")
            % {"number": state.unfinished[0].number},
            code="sitting_unfinished",
        )
    return stage


def needs_results(stage: Stage, state: Progress) -> bool:
    """Whether the stage's next draw must wait for every game to finish."""
    return stage.seats_by_results or _is_at_cut(stage, state)


def cut_into(event: Event, stage: Stage, state: Progress) -> Cut | None:
    """Who gets into the stage, when its next draw is the one that makes the cut."""
    return standings(event).cut_after(stage.number - 1) if _is_at_cut(stage, state) else None


def sizes(stage: Stage, groups: Sequence[int], count: int | None = None) -> tuple[int, ...]:
    """For groups of so many players. Tables more or fewer than usual fall to the lowest groups."""
    limits = stage.preferred_size, stage.game_rules.max_players
    if len(groups) <= 1:
        return seating.table_sizes(sum(groups), *limits, count)
    by_group = [seating.table_sizes(players, *limits) for players in groups]
    more = count - sum(map(len, by_group)) if count else 0
    for index in reversed(range(len(groups))):
        possible, usual = seating.possible_counts(groups[index], *limits), len(by_group[index])
        own = max(possible[0], min(usual + more, possible[-1]))
        by_group[index] = seating.table_sizes(groups[index], *limits, own)
        more -= own - usual
    if more:
        raise CannotSeat(sum(groups), limits[1], count)
    return tuple(size for tables in by_group for size in tables)


def table_counts(stage: Stage, groups: Sequence[int]) -> range:
    limits = stage.preferred_size, stage.game_rules.max_players
    possible = [seating.possible_counts(players, *limits) for players in groups]
    if not all(possible):
        return range(0)
    return range(sum(own[0] for own in possible), sum(own[-1] for own in possible) + 1)


def chosen_count(stage: Stage, groups: Sequence[int], last: Basis | None) -> int | None:
    """A table count that the organiser chose holds for as long as the same number play."""
    if not last or (group_counts(last), last.get("preferred")) != (groups, stage.preferred_size):
        return None
    count = last.get("table_count")
    return count if count in table_counts(stage, groups) else None


def group_counts(basis: Basis) -> list[int]:
    return [len(players) for players in parts.field_of(basis).values()]


def turnouts(event: Event, state: Progress) -> list[Turnout]:
    """The choice to be made before the first draw, when some but not all have checked in."""
    if state.sittings:
        return []
    able = event.players.filter(IN_PLAY)
    present = list(able.values_list("checked_in", flat=True))
    if not 0 < sum(present) < len(present):
        return []
    return [
        Turnout(checked_in_only, players, first_sizes(state, players))
        for checked_in_only, players in ((True, sum(present)), (False, len(present)))
    ]


def first_sizes(state: Progress, players: int) -> tuple[int, ...]:
    """What a first draw would give. Empty where so many cannot be seated."""
    try:
        return sizes(state.stages[0], [players])
    except CannotSeat:
        return ()


def _is_at_cut(stage: Stage, state: Progress) -> bool:
    return stage.number > 1 and stage.cut is not None and not state.drawn(stage)
