"""What the database holds, and what it is asked."""

from django.db import connection
from django.test.utils import CaptureQueriesContext


def queries(request, *arguments, **options):
    """How many a request makes. A refusal makes few at any size, so it fails the test."""
    with CaptureQueriesContext(connection) as made:
        reply = request(*arguments, **options)
    assert reply.status_code < 400, arguments
    return len(made)


def everything_stored():
    """Every row of every table, as text."""
    rows = []
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names():
            cursor.execute(f"SELECT * FROM {connection.ops.quote_name(table)}")
            rows += cursor.fetchall()
    return repr(rows)
