"""Writes the history, and with it tells caches and live pages that the event has changed."""

from collections.abc import Callable, Mapping, Sequence

from django.db import transaction
from django.db.models import Model
from django.dispatch import Signal

from tournaments.core import cache
from tournaments.core.access import Actor
from tournaments.core.transactions import refuse_if_copy
from tournaments.models import Action, Change, Event, Table
from tournaments.models.facts import Nothing

# A value of the action's `facts_type`.
Facts = Mapping[str, object]
# Takes a row, and `update_fields`.
Save = Callable[..., None]

_NOTHING = Nothing()
# Sent after the commit. Other processes notice by the event's version.
committed = Signal()
# A bulk update takes time by the square of its rows.
_TABLES_A_QUERY = 200
# A card carries its table's key, so what was made for printing no longer holds.
_CHANGE_STRUCTURE_TOO = {Action.KEY_REPLACED}


def add(
    event: Event,
    by: Actor,
    action: Action,
    facts: Facts = _NOTHING,
    *,
    reason: str = "",
    private: bool = False,
) -> Change:
    """Records a change to the event. Call it last, from a service that holds the lock.

    A `private` change shows on no public page, sheet or print, so no phone fetches for it.
    """
    _advance(event, structure=not private)
    change = _line(event, None, by, action, facts, reason)
    change.save()
    return change


def add_to_sheet(
    table: Table,
    by: Actor,
    action: Action,
    facts: Facts = _NOTHING,
    *,
    reason: str = "",
    save: Save = Model.save,
) -> Change:
    """Saves the table, and records a change to its sheet."""
    _advance(table.event, structure=action in _CHANGE_STRUCTURE_TOO, save=save)
    table.revision = table.event.revision
    save(table)
    save(change := _line(table.event, table, by, action, facts, reason))
    return change


def add_to_sheets(
    event: Event, by: Actor, action: Action, facts: Mapping[Table, Facts], *, fields: Sequence[str]
) -> None:
    """As `add_to_sheet` for many tables at once. Only their `fields` are saved."""
    if not facts:
        return
    _advance(event, structure=False)
    for table in facts:
        table.revision = event.revision
    Table.objects.bulk_update(facts, [*fields, "revision"], batch_size=_TABLES_A_QUERY)
    Change.objects.bulk_create(_line(event, table, by, action, facts[table], "") for table in facts)


def outdate_pages(event: Event) -> None:
    """For a change outside the event that its pages and prints show. It gets no line."""
    _advance(event, structure=True)


def advance_to(event: Event, revision: int, *, structure: bool) -> None:
    """For a copy, whose revision can rise by many changes at once."""
    event.revision = revision - 1
    _advance(event, structure=structure)


def delete_with_event(event: Event) -> None:
    Event.objects.filter(pk=event.pk).delete()
    cache.forget(event)
    transaction.on_commit(_notify)


def _line(
    event: Event, table: Table | None, by: Actor, action: Action, facts: Facts, reason: str
) -> Change:
    return Change(
        event=event, table=table, actor=by.name, action=action, reason=reason, facts=dict(facts)
    )


def _advance(event: Event, *, structure: bool, save: Save = Model.save) -> None:
    refuse_if_copy(event)
    save(event, update_fields=cache.advance(event, structure=structure))
    transaction.on_commit(_notify)


def _notify() -> None:
    committed.send(Event)
