"""Keeping an event's prize list."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django.utils.translation import gettext as _

from tournaments.common import limits, names
from tournaments.common.exceptions import Conflict, Refused, TooLarge
from tournaments.core import history, undo_log
from tournaments.core.access import Actor
from tournaments.core.transactions import changes_event
from tournaments.models import Action, Event, Prize, Undo

_TERMS = ("among", "name", "places")


@changes_event
def add_prizes(event: Event, prizes: Iterable[Mapping[str, Any]], *, by: Actor) -> None:
    """At the end of the list. Each has Prize's `title`, `among`, `name` and `places`."""
    _store(event, [*event.prizes.all(), *(Prize(event=event, **one) for one in prizes)], by)


@changes_event
def set_prizes(event: Event, prizes: Iterable[Mapping[str, Any]], *, by: Actor) -> None:
    """In place of the whole list."""
    _store(event, [Prize(event=event, **one) for one in prizes], by)


@changes_event
def change_prize(prize: Prize, /, *, by: Actor, **fields: Any) -> None:
    for field, value in fields.items():
        setattr(prize, field, value)
    event = prize.event
    _store(event, [prize if one == prize else one for one in event.prizes.all()], by)


@changes_event
def move_prize(prize: Prize, position: int, *, by: Actor) -> None:
    """The position is given and not counted, so that a double click moves it once."""
    listed = list(prize.event.prizes.exclude(pk=prize.pk))
    listed.insert(max(position - 1, 0), prize)
    _store(prize.event, listed, by)


@changes_event
def remove_prize(prize: Prize, *, by: Actor) -> Undo:
    event = prize.event
    _store(event, list(event.prizes.exclude(pk=prize.pk)), by)
    removed = {field: getattr(prize, field) for field in ("position", "title", *_TERMS)}
    return undo_log.remember(event, Undo.Kind.PRIZE, removed)


@changes_event
def put_back(event: Event, removed: Mapping[str, Any], *, by: Actor) -> None:
    listed = list(event.prizes.all())
    listed.insert(removed["position"] - 1, Prize(event=event, **removed))
    _store(event, listed, by)


def _store(event: Event, prizes: Sequence[Prize], by: Actor) -> None:
    """A change to more than a title starts a ceremony again, since its steps are other ones."""
    if len(prizes) > limits.PRIZES:
        raise TooLarge(_("A prize list holds at most %(most)d prizes.") % {"most": limits.PRIZES})
    for position, prize in enumerate(prizes, 1):
        prize.position = position
        _tidy(prize)
    _check_each_once(prizes)
    before = list(event.prizes.values_list("title", *_TERMS))
    after = [(prize.title, prize.among, prize.name, prize.places) for prize in prizes]
    if after == before:
        return
    event.prizes.all().delete()
    Prize.objects.bulk_create(prizes)
    if event.podium_step and [row[1:] for row in after] != [row[1:] for row in before]:
        event.podium_step = 0
        event.save(update_fields=["podium_step"])
    # A title may name a person, which the history never does.
    history.add(event, by, Action.CHANGED_PRIZES)


def _tidy(prize: Prize) -> None:
    prize.title, prize.name = names.tidy(prize.title), names.tidy(prize.name)
    if not prize.title:
        raise Refused(_("The prize needs a title."), code="blank", attr="title")
    if not prize.is_named_rightly:
        sentence = _("A prize for a class names one class, and one for a group names its letter.")
        raise Refused(sentence, attr="name")


def _check_each_once(prizes: Sequence[Prize]) -> None:
    """So that a form which is sent twice adds one prize."""
    seen = set()
    for prize in prizes:
        if (key := (names.comparable(prize.title), prize.among, prize.name)) in seen:
            sentence = _("“%(title)s” is on the prize list already.")
            raise Conflict(sentence % {"title": prize.title}, code="duplicate_prize", attr="title")
        seen.add(key)
