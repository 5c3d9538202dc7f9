from datetime import UTC, date, datetime

import pytest
from django.core.exceptions import ObjectDoesNotExist
from django.db import connection, transaction

from tests.support.building import draw, new_event, save
from tournaments.models import Change, Event, Round, Seat, Table, prepared

NOON = datetime(2026, 6, 1, 12, 0, 0, 250, tzinfo=UTC)


@pytest.fixture
def table(organiser):
    event = new_event(organiser, 4, date=date(2026, 6, 1))
    (table,) = draw(event)
    save(table, 1, [1, 1, 0, 0], [0, 1, 0, 0])
    save(table, 2, [0, 0, 0, 0])
    return table


def values(row):
    return {name: (type(value), value) for name, value in vars(row).items() if name != "_state"}


def test_rows_are_read_as_the_orm_reads_them(table):
    for model in (Event, Table, Seat, Round, Change):
        ours = prepared.select(model, "id > %s ORDER BY id", 0)
        assert ours
        assert list(map(values, ours)) == list(map(values, model.objects.order_by("pk")))


def test_joined_rows_come_in_the_same_query(table, django_assert_num_queries):
    with django_assert_num_queries(1):
        (found,) = prepared.select(Table, "own.key = %s", table.key, joined=("event", "sitting"))
        assert (found.event.date, found.sitting.number) == (date(2026, 6, 1), 1)


def test_only_the_fields_named_are_written(table):
    table.heard_at, table.epoch = NOON, 7
    prepared.save(table, ["heard_at"])
    assert Table.objects.values_list("heard_at", "epoch").get() == (NOON, 0)


def test_a_new_row_gets_its_id_and_can_be_saved_again(table):
    row = Round(table=table, number=3, bids=[0, 1, 2, 3], trump="none", entered_at=NOON)
    prepared.save(row)
    assert Round.objects.get(number=3, tricks__isnull=True).pk == row.pk
    row.tricks = [0, 0, 0, 3]
    prepared.save(row)
    assert values(Round.objects.get(number=3)) == values(row)


def test_refreshing_forgets_related_rows(table):
    assert table.sitting.by_hand is False
    table.event.sittings.update(by_hand=True)
    Table.objects.update(epoch=3)
    with transaction.atomic():
        prepared.refresh(table, lock=True)
    assert (table.epoch, table.sitting.by_hand) == (3, True)


@pytest.mark.parametrize("use", [prepared.refresh, prepared.save])
def test_a_row_that_is_gone_is_not_passed_over(table, use):
    row = Round.objects.get(number=2)
    Round.objects.all().delete()
    with pytest.raises(ObjectDoesNotExist):
        use(row)


@pytest.mark.postgres
def test_postgresql_keeps_the_plans_of_these_statements_and_of_no_others(table):
    prepared.select(Round, "number = %s AND 'ours' <> ''", 1)
    Round.objects.filter(ruling="the ORM's").count()
    with connection.cursor() as cursor:
        cursor.execute("SELECT statement FROM pg_prepared_statements")
        kept = [statement for (statement,) in cursor.fetchall()]
    assert [statement[-28:] for statement in kept if "ours" in statement] == [
        "number = $1 AND 'ours' <> ''"
    ]
    assert not any("COUNT" in statement for statement in kept)
