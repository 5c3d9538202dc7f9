"""Reading the programme: when the sittings and breaks are planned to be, day by day."""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta
from itertools import pairwise

from django.utils import timezone

from tournaments.common.formatting import sitting_title
from tournaments.core.cache import until_structure_changes
from tournaments.models import Event, Stage
from tournaments.models.programme import new_uid

# An evening that runs past midnight is still one day, until this time.
_DAWN = time(5)


@dataclass(frozen=True)
class PlannedSitting:
    """A sitting of the format, drawn or not."""

    number: int
    stage: Stage
    # Within the stage, from 1.
    position: int
    stage_count: int

    @property
    def title(self) -> str:
        return sitting_title(self.number, self.stage.number, self.stage_count)


@dataclass(frozen=True)
class Item:
    """A sitting, or else a break with a `name`. `starts_at` is in UTC, where sums are exact."""

    starts_at: datetime
    minutes: int
    sitting: PlannedSitting | None = None
    name: str = ""
    uid: str = field(default_factory=new_uid)

    @property
    def title(self) -> str:
        return self.sitting.title if self.sitting else self.name

    @property
    def ends_at(self) -> datetime:
        return self.starts_at + timedelta(minutes=self.minutes)


@dataclass(frozen=True)
class Day:
    date: date
    items: list[Item]

    @property
    def ends_at(self) -> datetime:
        return max(item.ends_at for item in self.items)


@dataclass(frozen=True)
class Programme:
    """It is false where the event has none."""

    items: Sequence[Item] = ()
    sittings: Sequence[PlannedSitting] = ()

    def __bool__(self) -> bool:
        return bool(self.items)

    @property
    def days(self) -> list[Day]:
        return by_day(self.items)

    @property
    def untimed(self) -> list[PlannedSitting]:
        """The sittings that have no time, such as one that was added later."""
        return [sitting for sitting in self.sittings if not self.item_for(sitting.number)]

    @property
    def version(self) -> str:
        """What a form was made for: a hash of the sittings, a hyphen, one of the items."""
        items = [(one.uid, one.starts_at.timestamp(), one.minutes, one.name) for one in self.items]
        sittings = [sitting.stage.pk for sitting in self.sittings]
        parts = (repr(part).encode() for part in (sittings, items))
        return "-".join(hashlib.blake2s(part, digest_size=6).hexdigest() for part in parts)

    @property
    def overlaps(self) -> list[tuple[Item, Item]]:
        return [pair for pair in pairwise(self.items) if pair[0].ends_at > pair[1].starts_at]

    def item_for(self, sitting: int) -> Item | None:
        return next((i for i in self.items if i.sitting and i.sitting.number == sitting), None)

    def reached_by(self, sitting: int) -> Item | None:
        """The sitting's item, or if it has no time, that of the last one before it that has."""
        timed = (i for i in reversed(self.items) if i.sitting and i.sitting.number <= sitting)
        return next(timed, None)

    def rest_of_day(self, first: Item) -> list[Item]:
        items = next(day.items for day in self.days if first in day.items)
        return items[items.index(first) :]


def by_day(items: Iterable[Item]) -> list[Day]:
    """The items must be in order."""
    days: list[Day] = []
    for item in items:
        starts = timezone.localtime(item.starts_at)
        evening = starts.date() - timedelta(days=starts.time() < _DAWN)
        if not days or days[-1].date not in (starts.date(), evening):
            days.append(Day(starts.date(), []))
        days[-1].items.append(item)
    return days


def planned_sittings(event: Event) -> list[PlannedSitting]:
    stages = list(event.stages.all())
    places = [(stage, n) for stage in stages for n in range(1, stage.sitting_count + 1)]
    return [PlannedSitting(n, *place, len(stages)) for n, place in enumerate(places, 1)]


def stored_programme(event: Event) -> Programme:
    """For services. Pages and prints take `programme_of`."""
    sittings = planned_sittings(event)
    by_place = {(sitting.stage.pk, sitting.position): sitting for sitting in sittings}
    items = [
        Item(
            row.starts_at,
            row.minutes,
            by_place[row.stage_id, row.position] if row.stage_id and row.position else None,
            row.name,
            row.uid,
        )
        for row in event.programme_items.all()
    ]
    return Programme(items, sittings)


@until_structure_changes
def programme_of(event: Event) -> Programme:
    """A finished event's leaves out the sittings that were never played."""
    if not event.programme_items.exists():
        return Programme()
    found = stored_programme(event)
    if not event.finished_at:
        return found
    played = event.sittings.count()
    items = [item for item in found.items if not item.sitting or item.sitting.number <= played]
    return Programme(items, found.sittings[:played])
