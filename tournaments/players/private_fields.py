"""What can be set on a player without changing any public page, sheet or print."""

from collections.abc import Collection

from tournaments.models import Event

_PRIVATE = {"checked_in", "paid", "note"}


def is_private(event: Event, fields: Collection[str]) -> bool:
    return _PRIVATE.issuperset(fields) and not changes_who_plays(event, fields)


def changes_who_plays(event: Event, fields: Collection[str]) -> bool:
    return event.checked_in_only and "checked_in" in fields
