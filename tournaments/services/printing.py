"""What is known about an event's printed cards."""

from django.db.models import QuerySet

from tournaments.access import Actor
from tournaments.models import Event, Table
from tournaments.services import history
from tournaments.services.writing import changes_event


@changes_event
def note_printed(
    event: Event, tables: QuerySet[Table], address: str, *, layout: int, by: Actor
) -> None:
    """`layout` is the event's when the cards were made.

    If the event has changed since, the cards may be old already, and their marks stay.
    """
    cleared = event.layout == layout and tables.filter(reprint=True).update(reprint=False)
    address = address[: Event._meta.get_field("printed_address").max_length]
    if cleared or address != event.printed_address:
        event.printed_address = address
        event.save(update_fields=["printed_address"])
        history.add(event, by, "printed_cards", cards=tables.count())
