"""Times for a programme, suggested from how long its sittings are expected to take."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta
from math import ceil

from django.utils import timezone, translation
from django.utils.translation import gettext as _

from tournaments.common import limits
from tournaments.draws.pace import BETWEEN_SITTINGS, playing_time
from tournaments.events.programme import Item, PlannedSitting, by_day, planned_sittings
from tournaments.models import Event

BREAK_MINUTES = 30
_LUNCH_MINUTES = 45
_LUNCH_FROM = time(12)


def expected_minutes(sitting: PlannedSitting) -> int:
    """Rounded up to five."""
    players = sitting.stage.preferred_size
    length = playing_time(sitting.stage.game_rules.ladder(players), players)
    return min(5 * ceil(length / timedelta(minutes=5)), limits.MINUTES)


def suggest(event: Event, first: date, last: date, starts: time) -> list[Item]:
    """Shares the sittings evenly between the days, each of which starts play at `starts`."""
    sittings = planned_sittings(event)
    days = min((last - first).days + 1, len(sittings))
    items: list[Item] = []
    with translation.override(event.language):
        for day in range(days):
            share = sittings[
                ceil(day * len(sittings) / days) : ceil((day + 1) * len(sittings) / days)
            ]
            opening = timezone.make_aware(datetime.combine(first + timedelta(days=day), starts))
            items += _day(share, opening.astimezone(UTC))
        doors = items[0].starts_at - timedelta(minutes=BREAK_MINUTES)
        return [
            Item(doors, BREAK_MINUTES, name=_("Check-in")),
            *items,
            Item(items[-1].ends_at, BREAK_MINUTES, name=_("Prize-giving")),
        ]


def _day(sittings: Sequence[PlannedSitting], opening: datetime) -> list[Item]:
    items = [Item(opening, expected_minutes(sittings[0]), sittings[0])]
    lunch_to_come = timezone.localtime(opening).time() < _LUNCH_FROM
    for sitting in sittings[1:]:
        if lunch_to_come and timezone.localtime(items[-1].ends_at).time() >= _LUNCH_FROM:
            items.append(Item(items[-1].ends_at, _LUNCH_MINUTES, name=_("Lunch")))
            lunch_to_come = False
        items.append(_after(items[-1], Item(opening, expected_minutes(sitting), sitting)))
    return items


def lined_up(items: Sequence[Item], played: int = 0) -> list[Item]:
    """Each day keeps its first time, and the rest follow one after another.

    A sitting goes no earlier than the one before it, so moving one to the next day takes the later
    ones along. The first `played` sittings, and what comes before them, stay.
    """
    sittings = {item.sitting.number: item for item in items if item.sitting}
    ordered: list[Item] = []
    for _number, item in sorted(sittings.items()):
        earliest = ordered[-1].starts_at if ordered else item.starts_at
        ordered.append(replace(item, starts_at=max(item.starts_at, earliest)))
    breaks = [item for item in items if not item.sitting]
    ordered = sorted([*breaks, *ordered], key=lambda item: item.starts_at)
    settled = [i.starts_at for i in ordered if i.sitting and i.sitting.number <= played]
    lined: list[Item] = []
    for day in by_day(ordered):
        lined.append(day.items[0])
        for item in day.items[1:]:
            stays = (
                item.sitting.number <= played
                if item.sitting
                else item.starts_at < max(settled, default=item.starts_at)
            )
            lined.append(item if stays else _after(lined[-1], item))
    return lined


def _after(before: Item, item: Item) -> Item:
    """Players need time to find their next table, unless a break gives it."""
    gap = BETWEEN_SITTINGS if before.sitting and item.sitting else timedelta()
    return replace(item, starts_at=before.ends_at + gap)
