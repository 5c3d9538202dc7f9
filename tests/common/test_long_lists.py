import sqlite3

import pytest
from django.db import connection

from tests.support.building import draw, new_event
from tournaments.models import Player, Seat, Table

pytestmark = pytest.mark.sqlite


@pytest.fixture
def few_variables(db):
    """Debian's SQLite allows 250,000, and that of Windows and macOS 32,766."""
    connection.ensure_connection()
    before = connection.connection.setlimit(sqlite3.SQLITE_LIMIT_VARIABLE_NUMBER, 999)
    yield
    connection.connection.setlimit(sqlite3.SQLITE_LIMIT_VARIABLE_NUMBER, before)


@pytest.mark.usefixtures("few_variables")
def test_a_list_may_be_longer_than_sqlite_has_variables(organiser):
    event = new_event(organiser, 4)
    (first,) = draw(event)
    Table.objects.bulk_create(
        Table(event=event, sitting=first.sitting, number=number, key=number, code=number)
        for number in range(2, 1201)
    )
    players, names = event.players.all(), [f"Player {number}" for number in range(3, 40_000)]

    assert players.filter(number__in=range(2, 40_000)).count() == 3
    assert [one.number for one in players.exclude(name__in=[*names, "Å\"'%s"])] == [1, 2]
    assert players.filter(name__in=names, number__in=range(4, 40_000)).update(paid=True) == 1
    assert Seat.objects.filter(table__in=list(event.tables.all())).count() == 4
    tables = event.tables.prefetch_related("seats", "sitting")
    assert sum(len(table.seats.all()) for table in tables) == 4
    assert Player.objects.filter(pk__in=[]).count() == 0
