"""Shorthand for the tests of registration."""

from tests.support.building import ORGANISER
from tournaments.models.tables import new_key
from tournaments.players import sign_ups


def entered(event, *fields):
    """The players' names in start-number order, or else the given fields."""
    return list(event.players.values_list(*fields or ["name"], flat=len(fields) < 2))


def open_form(event, cap=None, closes_at=None):
    sign_ups.set_terms(event, open=True, closes_at=closes_at, cap=cap, by=ORGANISER)


def sign_up(event, name, club="", contact="", *, address="192.0.2.1"):
    return sign_ups.sign_up(event, name, club, contact, key=new_key(), address=address)


def states(event):
    return {row.name: row.state for row in event.sign_ups.all()}
