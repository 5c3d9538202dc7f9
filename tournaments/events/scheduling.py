"""Changing the programme: setting it, delaying the rest of a day, and moving it with the date."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta
from itertools import pairwise
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.common import limits, names
from tournaments.common.exceptions import Conflict, Refused, TooLarge
from tournaments.common.formatting import day_name
from tournaments.core import history, undo_log
from tournaments.core.access import Actor
from tournaments.core.transactions import changes_event
from tournaments.draws.progress import begun
from tournaments.events.programme import Item, Programme, by_day, stored_programme
from tournaments.models import Action, Event, ProgrammeItem, Undo, facts


@changes_event
def set_programme(event: Event, items: Sequence[Item], *, version: str, by: Actor) -> Undo | None:
    """Replaces the programme that had `version`. The event's days come to hold the new one's.

    Returns nothing where it is as it was.
    """
    check_version(old := stored_programme(event), version)
    new = Programme(_checked(items, old), old.sittings)
    if new.version == old.version:
        return None
    undo = _replace(event, old, new)
    history.add(event, by, Action.CHANGED_PROGRAMME)
    return undo


@changes_event
def delay(event: Event, first: str, minutes: int, *, version: str | None = None, by: Actor) -> Undo:
    """Moves the item whose uid is `first`, and the rest of its day. Negative minutes gain time."""
    check_version(old := stored_programme(event), version)
    item = next((item for item in old.items if item.uid == first), None)
    if item is None:
        raise Refused(_("The programme has no such item."), attr="first")
    if not minutes:
        raise Refused(_("Give the number of minutes to move it by."), attr="minutes")
    moving, step = old.rest_of_day(item), timedelta(minutes=minutes)
    items = [replace(i, starts_at=i.starts_at + step) if i in moving else i for i in old.items]
    for (one, other), (was, was_next) in zip(pairwise(items), pairwise(old.items), strict=True):
        if one.starts_at >= other.starts_at and (was in moving) != (was_next in moving):
            raise Refused(_out_of_order(one, other), attr="minutes")
    new = Programme(_checked(items, old), old.sittings)
    undo = _replace(event, old, new)
    history.add(event, by, Action.DELAYED, facts.Delayed(minutes=minutes))
    return undo


@changes_event
def put_back(event: Event, data: dict[str, Any], *, by: Actor) -> None:
    """Undoes a change, unless the programme, the format or the days have changed again."""
    old = stored_programme(event)
    if old.version != data["version"] or _days(event) != data["days_after"]:
        raise Conflict(
            _("The programme or the format has changed since, so this cannot be undone."),
            code="no_undo",
        )
    items = [
        Item(datetime.fromtimestamp(at, UTC), minutes, number and old.sittings[number - 1], *rest)
        for at, minutes, number, *rest in data["items"]
    ]
    _store(event, old, items)
    _set_days(event, *(day and date.fromisoformat(day) for day in data["days"]))
    history.add(event, by, Action.CHANGED_PROGRAMME)


def follow_days(event: Event, old_first: date | None, old_last: date | None) -> None:
    """For a service that has changed the event's days. The times of day stay as they are."""
    old = stored_programme(event)
    if not old or not old_first:
        return
    if not event.date:
        raise Refused(_("An event with a programme needs a date."), attr="date")
    last = event.end_date or event.date
    same_length = last - event.date == (old_last or old_first) - old_first
    if not same_length and event.date <= old.days[0].date <= old.days[-1].date <= last:
        return
    items = moved_by_days(old.items, event.date - old_first)
    if (reaches := by_day(items)[-1].date) > last:
        sentence = _("The programme would go on until %(day)s. Change it first, or the last day.")
        raise Refused(sentence % {"day": day_name(reaches)}, attr="end_date")
    _store(event, old, _checked(items, old))


def copy_programme(event: Event, copy: Event) -> None:
    """To an event of the same format. Without a date, the copy gets none."""
    if not (event.date and copy.date):
        return
    empty = stored_programme(copy)
    items = [
        Item(i.starts_at, i.minutes, i.sitting and empty.sittings[i.sitting.number - 1], i.name)
        for i in moved_by_days(stored_programme(event).items, copy.date - event.date)
    ]
    _store(copy, empty, _checked(items, empty))


def moved_by_days(items: Sequence[Item], step: timedelta) -> list[Item]:
    """10:00 stays 10:00, also where summer time begins or ends on the way."""
    moved = []
    for item in items:
        starts = timezone.localtime(item.starts_at)
        if starts.year + step.days // 365 not in limits.YEARS:
            raise _outside_calendar()
        moved.append(replace(item, starts_at=(starts + step).astimezone(UTC)))
    return moved


def check_version(found: Programme, version: str | None) -> None:
    if version not in (None, found.version):
        raise Conflict(
            _("The programme or the format has just been changed. Look it over and try again."),
            code="programme_changed",
        )


def _checked(items: Sequence[Item], old: Programme) -> list[Item]:
    """In order of time. A sitting keeps its uid, and so does a break that brings a stored one."""
    if len(items) > limits.PROGRAMME_ITEMS:
        most = limits.PROGRAMME_ITEMS
        raise TooLarge(_("A programme can hold at most %(most)d items.") % {"most": most})
    breaks = {item.uid for item in old.items if not item.sitting}
    checked: list[Item] = []
    sittings: dict[int, Item] = {}
    for item in items:
        if item.starts_at.year not in limits.YEARS:
            raise _outside_calendar()
        starts_at = item.starts_at.astimezone(UTC).replace(second=0, microsecond=0)
        new = Item(
            starts_at, item.minutes, item.sitting, "" if item.sitting else names.tidy(item.name)
        )
        if item.sitting:
            if sittings.setdefault(item.sitting.number, new) is not new:
                raise Refused(_("%(title)s is in the programme twice.") % {"title": item.title})
            new = replace(new, uid=(old.item_for(item.sitting.number) or new).uid)
        elif not new.name:
            raise Refused(_("A break needs a name."))
        elif item.uid in breaks:
            breaks.remove(item.uid)
            new = replace(new, uid=item.uid)
        checked.append(new)
    for one, other in pairwise(sittings[number] for number in sorted(sittings)):
        if one.starts_at >= other.starts_at:
            raise Refused(_out_of_order(one, other), code="out_of_order")
    return sorted(checked, key=lambda item: (item.starts_at, bool(item.sitting)))


def _out_of_order(one: Item, other: Item) -> str:
    sentence = _("“%(other)s” must start after “%(one)s”.")
    return sentence % {"one": one.title, "other": other.title}


def _outside_calendar() -> Refused:
    sentence = _("A programme must lie in the years %(first)d to %(last)d.")
    return Refused(sentence % {"first": limits.YEARS[0], "last": limits.YEARS[-1]}, attr="date")


def _store(event: Event, old: Programme, items: Sequence[Item]) -> None:
    event.programme_items.all().delete()
    ProgrammeItem.objects.bulk_create(
        ProgrammeItem(
            event=event,
            uid=item.uid,
            stage=item.sitting.stage if item.sitting else None,
            position=item.sitting.position if item.sitting else None,
            name=item.name,
            starts_at=item.starts_at,
            minutes=item.minutes,
        )
        for item in items
    )
    _move_clocks(event, old, Programme(items))


def _move_clocks(event: Event, old: Programme, new: Programme) -> None:
    """A clock that was set to the programme's time follows it, until a table begins."""
    for sitting in event.sittings.filter(paused_at=None).exclude(pk__in=begun(event)):
        was, now = old.item_for(sitting.number), new.item_for(sitting.number)
        if was and now and sitting.starts_at == was.starts_at:
            sitting.starts_at = now.starts_at
            if sitting.ends_at:
                sitting.ends_at += now.starts_at - was.starts_at
            sitting.save(update_fields=["starts_at", "ends_at"])


def _fit_days(event: Event, programme: Programme) -> None:
    """The event's days grow to hold the programme. One that lies elsewhere takes them along."""
    if not (days := [day.date for day in programme.days]):
        return
    if event.date and days[0] <= (last := event.end_date or event.date) and event.date <= days[-1]:
        days += [event.date, last]
    _set_days(event, min(days), max(days))


def _set_days(event: Event, first: date | None, last: date | None) -> None:
    event.date, event.end_date = first, None if last == first else last
    event.save(update_fields=["date", "end_date"])


def _days(event: Event) -> list[str | None]:
    return [day.isoformat() if day else None for day in (event.date, event.end_date)]


def _replace(event: Event, old: Programme, new: Programme) -> Undo:
    days = _days(event)
    _store(event, old, new.items)
    _fit_days(event, new)
    items = [
        (i.starts_at.timestamp(), i.minutes, i.sitting and i.sitting.number, i.name, i.uid)
        for i in old.items
    ]
    data = {"version": new.version, "items": items, "days": days, "days_after": _days(event)}
    return undo_log.remember(event, Undo.Kind.PROGRAMME, data)
