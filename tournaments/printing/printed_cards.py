"""What is known about an event's printed cards."""

from django.db.models import QuerySet

from tournaments.core import history
from tournaments.core.access import Actor
from tournaments.core.cache import Version
from tournaments.core.transactions import changes_event
from tournaments.models import Action, Event, Table, facts


@changes_event
def note_printed(
    event: Event, tables: QuerySet[Table], address: str, *, seen: Version, by: Actor
) -> None:
    """`seen` is the event's version when the cards were made.

    If the event has changed since, the cards may be old already, and their marks stay.
    """
    current = seen.has_structure_of(Version.of(event))
    cleared = current and tables.filter(reprint=True).update(reprint=False)
    address = address[: Event._meta.get_field("printed_address").max_length]
    if cleared or address != event.printed_address:
        event.printed_address = address
        event.save(update_fields=["printed_address"])
        history.add(event, by, Action.PRINTED_CARDS, facts.Printed(cards=tables.count()))
