"""The one code that everyone scans. In a series it lasts from night to night."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.common.exceptions import Conflict
from tournaments.core import history
from tournaments.core.access import Actor
from tournaments.core.transactions import changes_event, site_transaction
from tournaments.models import Action, Change, Event, Series, SharedCode, Table
from tournaments.models.tables import new_key
from tournaments.sheets import corrections

# A night with tables that were drawn this lately is being played, whatever its date.
_ONE_EVENING = timedelta(hours=12)


def turn_on(event: Event, *, by: Actor) -> None:
    with _locked(event):
        if not SharedCode.of(event):
            _create(event)
            _note(event, by, Action.SHARED_CODE_ON)


def turn_off(event: Event, *, by: Actor) -> None:
    """A phone keeps the sheet that it has open."""
    with _locked(event):
        if _codes(event).delete()[0]:
            _note(event, by, Action.SHARED_CODE_OFF)


def replace(event: Event, *, by: Actor) -> None:
    """The old code has given out the tables' keys, so every open sheet gets a new one too."""
    with _locked(event) as events:
        if not _codes(event).delete()[0]:
            raise Conflict(_("The shared code has been turned off, so nothing was replaced."))
        _create(event)
        for one in events:
            if one == event or not (one.finished_at or one.copy):
                _shut_out(one, by)


def carry_on(series: Series, last: Event | None, night: Event) -> None:
    """For a new night. A code that the last one had before it joined becomes the series'."""
    SharedCode.objects.filter(event=night).delete()
    if last and not last.copy and not SharedCode.objects.filter(series=series).exists():
        SharedCode.objects.filter(event=last).update(event=None, series=series)


def is_in_use(events: QuerySet[Event]) -> bool:
    """One of these is being played, and its series' code opens the sheets."""
    coded = events.filter(finished_at=None, series__in=SharedCode.objects.values("series"))
    return coded.filter(sittings__isnull=False).exists()


def event_opened_by(key: str) -> Event | None:
    """For a series' code, the night that is on, else the nearest to come, else the last."""
    if len(key) != len(new_key()) or not key.isascii() or not key.isprintable():
        return None
    code = SharedCode.objects.select_related("event").filter(key=key).first()
    if code is None:
        return None
    if code.event:
        return code.event
    in_play = Exists(Table.objects.filter(event=OuterRef("pk"), finished=False))
    draws = Change.objects.filter(event=OuterRef("pk"), table=None, action=Action.DREW)
    just_drawn = Exists(draws.filter(at__gte=timezone.now() - _ONE_EVENING))
    nights = list(
        Event.objects.filter(series=code.series_id).annotate(in_play=in_play, just_drawn=just_drawn)
    )
    today = timezone.localdate()
    # A night that nobody finished is over once a later one has come, but not at midnight.
    latest = max((one.day for one in nights if one.day <= today), default=today)
    oldest = min(latest, today - timedelta(days=1))
    unfinished = [one for one in nights if not one.finished_at]
    if on := [one for one in unfinished if one.day >= oldest or (one.in_play and one.just_drawn)]:
        return min(on, key=lambda one: (not one.in_play, abs(one.day - today), one.pk))
    return max(nights, key=lambda one: (one.day, one.pk), default=None)


@contextmanager
def _locked(event: Event) -> Iterator[Sequence[Event]]:
    """Reads the event afresh, and gives all those that share its code."""
    with site_transaction():
        event.refresh_from_db()
        sharing = Q(series=event.series_id) if event.series_id else Q(pk=event.pk)
        yield list(Event.objects.filter(sharing).select_for_update(no_key=True).order_by("pk"))


def _codes(event: Event) -> QuerySet[SharedCode]:
    if event.series_id is None:
        return SharedCode.objects.filter(event=event)
    return SharedCode.objects.filter(Q(series=event.series_id) | Q(event__series=event.series_id))


def _create(event: Event) -> None:
    SharedCode.objects.create(series_id=event.series_id, event=None if event.series_id else event)


@changes_event
def _note(event: Event, by: Actor, action: Action) -> None:
    history.add(event, by, action, private=True)


@changes_event
def _shut_out(event: Event, by: Actor) -> None:
    corrections.replace_open_keys(event, by=by)
    history.add(event, by, Action.SHARED_CODE_REPLACED)
