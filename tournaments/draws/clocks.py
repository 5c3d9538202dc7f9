"""A sitting's start time and time limit. The clock only shows: it never ends a game."""

from datetime import UTC, datetime, timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.common.exceptions import Conflict
from tournaments.core import history
from tournaments.core.access import Actor
from tournaments.core.transactions import changes_event
from tournaments.models import Action, Sitting, facts


@changes_event
def set_clock(
    sitting: Sitting, starts_at: datetime | None, minutes: int | None, *, by: Actor
) -> None:
    """A limit without a start time runs from now. With neither, the sitting has no clock."""
    sitting.starts_at, sitting.ends_at, sitting.paused_at = starts_at, None, None
    if minutes:
        # In a time zone, Python adds minutes to what the wall clock shows.
        sitting.starts_at = (starts_at or timezone.now()).astimezone(UTC)
        sitting.ends_at = sitting.starts_at + timedelta(minutes=minutes)
    _save(sitting, Action.CLOCK_SET, by)


@changes_event
def pause(sitting: Sitting, *, by: Actor) -> None:
    _limit(sitting)
    if not sitting.paused_at:
        sitting.paused_at = timezone.now()
        _save(sitting, Action.CLOCK_PAUSED, by)


@changes_event
def resume(sitting: Sitting, *, by: Actor) -> None:
    if sitting.paused_at:
        # Time before the start was not the players' to lose.
        stood_since = max(sitting.paused_at, sitting.starts_at or sitting.paused_at)
        sitting.ends_at = _limit(sitting) + max(timezone.now() - stood_since, timedelta())
        sitting.paused_at = None
        _save(sitting, Action.CLOCK_RESUMED, by)


@changes_event
def extend(sitting: Sitting, minutes: int, *, by: Actor) -> None:
    """Minutes added after time is up count from now. Negative minutes take time away."""
    ends_at = _limit(sitting)
    if minutes > 0:
        ends_at = max(ends_at, sitting.paused_at or timezone.now())
    sitting.ends_at = ends_at + timedelta(minutes=minutes)
    _save(sitting, Action.CLOCK_EXTENDED, by)


def _limit(sitting: Sitting) -> datetime:
    if sitting.ends_at is None:
        raise Conflict(_("This sitting has no time limit."), code="no_time_limit")
    return sitting.ends_at


def _save(sitting: Sitting, action: Action, by: Actor) -> None:
    sitting.save(update_fields=["starts_at", "ends_at", "paused_at"])
    ends_at = sitting.ends_at.isoformat() if sitting.ends_at else None
    history.add(sitting.event, by, action, facts.Clock(sitting=sitting.number, ends_at=ends_at))
