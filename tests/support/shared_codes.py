"""Phones that have scanned the shared code."""

from django.test import Client

from tests.support.building import BY
from tournaments.models import SharedCode
from tournaments.series import shared_code


def shared_address(event):
    """Turns the option on, and gives the address that everyone scans."""
    shared_code.turn_on(event, **BY)
    return f"/p/{SharedCode.of(event).key}/"


def phone_of(player):
    phone = Client(headers={"Accept-Language": "en"})
    phone.get(shared_address(player.event))
    assert pick(phone, player).url == "/p/"
    return phone


def pick(phone, player):
    return phone.post("/p/name/", {"player": f"{player.number}-{player.stamp}"})


def place(phone, at=None):
    return phone.get("/p/place/", {"at": at.pk if at else ""}).json()


def where(phone, at=None):
    """The sitting and table that the phone is sent to, or else why it has none."""
    found = place(phone, at)
    seat = found.get("seat")
    return (seat["sitting"], seat["table"]) if seat else found["state"]
