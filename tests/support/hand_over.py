"""A server and its laptops within the test's own database."""

from dataclasses import dataclass, field

import pytest
from django.contrib.auth.models import User
from django.http import Http404

from tests.support.building import BY
from tests.support.copies import NOWHERE
from tournaments.common.exceptions import Refused
from tournaments.copies import borrowing, lending, line, sending
from tournaments.copies.line import LineFault
from tournaments.models import Event, Loan


@dataclass
class Wire:
    """`faults` has one entry for each coming call: "down", "reply lost", or None."""

    bodies: list = field(default_factory=list)
    faults: list = field(default_factory=list)

    def call(self, link, body, language):
        fault = self.faults.pop(0) if self.faults else None
        if fault == "down":
            raise LineFault("unreachable")
        self.bodies.append(body)
        try:
            reply = lending.receive(link.split("/")[-2], body)
        except Http404:
            raise LineFault("revoked") from None
        except Refused as refusal:
            raise LineFault("refused", refusal.detail) from None
        if fault:
            raise LineFault("unreachable")
        return reply


@pytest.fixture
def wire(db, monkeypatch):
    made = Wire()
    monkeypatch.setattr(line, "call", made.call)
    return made


def first():
    return User.objects.get_or_create(username="first", is_superuser=True)[0]


def lock(event):
    file = lending.download_for_the_hall(event, NOWHERE, **BY).content
    event.refresh_from_db()
    return file


def on_a_laptop(file, *, agreed=True):
    """Loads the file as a site would that has seen neither it nor its event."""
    out = list(Loan.objects.filter(is_out=True).values_list("pk", flat=True))
    others = list(Event.objects.exclude(home_secret="").values_list("pk", "home_secret"))
    Loan.objects.update(is_out=False)
    Event.objects.update(home_secret="")
    event = borrowing.load(file, first()).event
    Loan.objects.filter(pk__in=out).update(is_out=True)
    for pk, secret in others:
        Event.objects.filter(pk=pk).update(home_secret=secret)
    if agreed:
        sending.resume(event, first())
        send(event)
    return event


def send(laptop):
    """One turn of the laptop's sender, with a heartbeat due. Gives its follower."""
    follower = Event.objects.get(pk=laptop.pk).followers.get()
    follower.sent_at = None
    sending.update(follower)
    laptop.refresh_from_db()
    return follower


def hand_back(laptop, **options):
    return borrowing.hand_back(laptop, first(), **options)
