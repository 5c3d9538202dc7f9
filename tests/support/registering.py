"""Shorthand for the tests of registration."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.support.building import ORGANISER
from tests.support.serving import ROOT
from tournaments.models.tables import new_key
from tournaments.services import sign_ups

LISTS = ROOT / "tests" / "data" / "entry-lists"


def entered(event, *fields):
    """The players' names in start-number order, or else the given fields."""
    return list(event.players.values_list(*fields or ["name"], flat=len(fields) < 2))


def open_form(event, cap=None, closes_at=None):
    sign_ups.set_terms(event, open=True, closes_at=closes_at, cap=cap, by=ORGANISER)


def sign_up(event, name, club="", contact="", *, address="192.0.2.1"):
    return sign_ups.sign_up(event, name, club, contact, key=new_key(), address=address)


def states(event):
    return {row.name: row.state for row in event.sign_ups.all()}


def queries(action):
    with CaptureQueriesContext(connection) as made:
        action()
    return len(made)


def everything_stored():
    """Every row of every table, as text."""
    rows = []
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names():
            cursor.execute(f"SELECT * FROM {connection.ops.quote_name(table)}")
            rows += cursor.fetchall()
    return repr(rows)


def undo_address(reply):
    """What the undo button on a page posts to."""
    return next(message.extra_tags for message in reply.context["messages"] if message.extra_tags)
