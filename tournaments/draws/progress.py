"""How far an event has come."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import Any

from django.db.models import Count, Max, Q, QuerySet
from django.utils import timezone

from tournaments.core.cache import until_structure_changes
from tournaments.models import Action, Event, Sitting, Stage
from tournaments.models.tables import BEGUN


@dataclass(frozen=True)
class TableTally:
    """How many of a sitting's tables have come how far."""

    sitting: Sitting
    total: int = 0
    begun: int = 0
    done: int = 0
    unconfirmed: int = 0
    reprints: int = 0


@dataclass(frozen=True)
class Progress:
    stages: Sequence[Stage]
    sittings: Sequence[Sitting]
    # The sittings that have an unfinished game.
    unfinished: Sequence[Sitting]
    is_over: bool

    @property
    def planned(self) -> int:
        """An event that was finished early has no more than it played."""
        if self.is_over:
            return len(self.sittings)
        return sum(stage.sitting_count for stage in self.stages)

    @property
    def current(self) -> Sitting | None:
        """The first sitting with an unfinished game, else the last one drawn."""
        return next(iter(self.unfinished or self.sittings[-1:]), None)

    @property
    def next_stage(self) -> Stage | None:
        """The stage that the next draw is for. None when every sitting is drawn."""
        return next(
            (stage for stage in self.stages if len(self.drawn(stage)) < stage.sitting_count), None
        )

    @property
    def next_number(self) -> int:
        return len(self.sittings) + 1

    def is_closed(self, stage: Stage) -> bool:
        """Whether a later stage has been drawn, so that this one's standings must stay."""
        return bool(self.sittings) and self.sittings[-1].stage.number > stage.number

    def releases_ranking(self, sitting: Sitting) -> bool:
        """Whether a stage gets the event's newer ranking if this sitting is taken back."""
        reached = self.sittings[max(sitting.number - 2, 0)].stage.number
        return any(stage.ranking_held for stage in self.stages[reached - 1 :])

    def has_sittings_left(self, stage: Stage) -> bool:
        """Whether one follows the sitting at hand in this stage, published ahead or not drawn."""
        return self.next_stage == stage or any(s.stage == stage for s in self.unfinished[1:])

    def drawn(self, stage: Stage) -> list[Sitting]:
        return [sitting for sitting in self.sittings if sitting.stage_id == stage.pk]


def progress(event: Event) -> Progress:
    sittings = list(event.sittings.all())
    stages = {stage.pk: stage for stage in event.stages.all()}
    for sitting in sittings:
        sitting.stage = stages[sitting.stage_id]
    unfinished = event.tables.filter(finished=False).order_by()
    busy = set(unfinished.values_list("sitting", flat=True).distinct())
    playing = [sitting for sitting in sittings if sitting.pk in busy]
    return Progress(list(stages.values()), sittings, playing, event.finished_at is not None)


@until_structure_changes
def is_drawn(event: Event) -> bool:
    """For pages. It is asked once for each change of structure."""
    return event.sittings.exists()


def begun(event: Event) -> QuerySet[Sitting]:
    """The sittings where a table has a round, signed totals or an ended game."""
    return event.sittings.filter(pk__in=event.tables.filter(BEGUN).values("sitting"))


def last_begun(event: Event) -> int:
    """The number of the last such sitting, or 0."""
    return int(begun(event).aggregate(last=Max("number", default=0))["last"])


def not_begun(event: Event, state: Progress) -> Sequence[Sitting]:
    """The sittings after the last one that is known to have begun."""
    return state.sittings[last_begun(event) :]


def maybe_reached(event: Event, state: Progress) -> int:
    """The last sitting whose players may be in their chairs, though no score has come in."""
    if not state.current:
        return 0
    now = timezone.now()
    on_paper = event.tables.filter(on_paper=True).aggregate(last=Max("sitting__number", default=0))
    timed = (s.number for s in state.sittings if s.starts_at and s.starts_at <= now)
    return max(state.current.number, int(on_paper["last"]), *timed)


def last_played_unseen(event: Event) -> int:
    """The last sitting that awaits cards from before its laptop was lost, or 0.

    It may have been played to the end, though no table here has begun.
    """
    unlocked = event.generation and event.changes.filter(action=Action.UNLOCKED).last()
    if not unlocked:
        return 0
    drawn = event.changes.filter(pk__gt=unlocked.pk, action=Action.DREW)
    since = [facts["sitting"] for facts in drawn.values_list("facts", flat=True)]
    awaited = event.tables.filter(on_paper=True, finished=False).exclude(sitting__number__in=since)
    return int(awaited.aggregate(last=Max("sitting__number", default=0))["last"])


def can_seat_newcomer(event: Event, state: Progress) -> bool:
    """Whether a sitting is still to come that someone who enters now would be drawn for."""
    open_to_all = takewhile(lambda stage: stage.cut is None, state.stages)
    sittings = sum(stage.sitting_count for stage in open_to_all)
    return not event.finished_at and maybe_reached(event, state) < sittings


def table_tallies(event: Event, state: Progress) -> list[TableTally]:
    """One for each sitting, in order."""
    counts: dict[int, Any] = {
        row.pop("sitting"): row
        for row in event.tables.order_by()
        .values("sitting")
        .annotate(
            total=Count("pk"),
            begun=Count("pk", filter=BEGUN),
            done=Count("pk", filter=Q(finished=True)),
            unconfirmed=Count("pk", filter=Q(finished=True, confirmed_at=None)),
            reprints=Count("pk", filter=Q(reprint=True, finished=False)),
        )
    }
    return [TableTally(sitting, **counts.get(sitting.pk, {})) for sitting in state.sittings]
