"""Which cards have been printed, and for which address."""

from django.db.models import QuerySet

from tournaments.core import history
from tournaments.core.access import Actor
from tournaments.core.cache import Version
from tournaments.core.transactions import changes_event
from tournaments.models import Action, Event, Table, facts


def printed_for_elsewhere(event: Event, site: str) -> list[tuple[Table, str]]:
    """The unfinished games whose cards lead to another address than `site`, each with that one."""
    if not event.printed_address or event.finished_at:
        return []
    tables = event.tables.filter(finished=False).exclude(printed_address=site)
    if event.tables.exclude(printed_address="").exists():
        tables = tables.exclude(printed_address="")
    elif event.printed_address == site:
        return []
    return [
        (table, table.printed_address or event.printed_address)
        for table in tables.select_related("sitting").order_by("sitting__number", "number")
    ]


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
    if event.printed_address and not event.tables.exclude(printed_address="").exists():
        # Release 0.1.0 kept one address for all of an event's cards.
        event.tables.filter(finished=False).update(printed_address=event.printed_address)
    moved = tables.exclude(printed_address__in=("", address)).exists()
    tables.update(printed_address=address)
    if cleared or moved or address != event.printed_address:
        event.printed_address = address
        event.save(update_fields=["printed_address"])
        history.add(
            event, by, Action.PRINTED_CARDS, facts.Printed(cards=tables.count()), private=True
        )
