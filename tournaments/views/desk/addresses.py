"""Finding a table from an address, and the addresses of its pages."""

from django.urls import reverse

from tournaments.core.access import Actor, table_at
from tournaments.models import Change, Event, Table
from tournaments.sheets.state import version_of
from tournaments.sheets.table_sheet import TableSheet, sheet_of


def game_at(event: Event, sitting: int, table: int) -> TableSheet:
    return sheet_of(table_at(event, sitting, table))


def address(route: str, table: Table, *more: int | str) -> str:
    return reverse(route, args=[table.event.slug, table.sitting.number, table.number, *more])


def undo_address(table: Table, change: Change | None, by: Actor) -> str:
    """It holds only while the sheet stays as it is now. Empty where there is no undo."""
    if change is None or not by.organises:
        return ""
    return address("undo_sheet_change", table, change.pk, version_of(sheet_of(table)))
