"""Work that grows with the site or the field, by processor time.

Each builds events of its own, and leaves the event that it is given as it was.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from statistics import median
from typing import Any
from unittest.mock import patch

from django.db import connection, transaction
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from benchmarks.championship import ORGANISER, SITTINGS
from benchmarks.figures import Figure
from scoring import seating
from tournaments.accounts import users
from tournaments.core.access import ANYONE
from tournaments.demo import simulation
from tournaments.draws import drawing
from tournaments.events import details
from tournaments.models import Event, Seat, Table


def front_page(event: Event) -> list[Figure]:
    def with_past_events(count: int) -> float:
        same = {"rules": event.rules, "ranking": event.ranking, "listed": True}
        with _undone():
            Event.objects.bulk_create(
                Event(slug=f"past-{n}", name=f"Cup {n}", finished_at=at + timedelta(n), **same)
                for n in range(count)
            )
            for shown in Event.objects.filter(listed=True).order_by("-finished_at")[:50]:
                shown.stages.create(number=1, sitting_count=1)
            return _page(_client(), reverse("front"), 41)[0]

    at = timezone.now() - timedelta(5000)
    few, many = with_past_events(50), with_past_events(5000)
    return [Figure("The front page with 5,000 past events", many, "ms", few, at_most=2)]


def incidents_page(event: Event) -> list[Figure]:
    """After a search for one player, and with no table begun, so that every form is there."""

    def with_players(count: int) -> tuple[float, float]:
        with _undone():
            own, client = _event(count), _client()
            drawing.draw_sitting(own, seed=1, by=ANYONE)
            client.force_login(users.get_or_create_organiser(ORGANISER))
            return _page(client, reverse("incidents", args=[own.slug]) + "?q=17", 3)

    (few, small), (many, large) = with_players(200), with_players(5000)
    return [
        Figure("The incidents page with 5,000 players", many, "ms", few),
        Figure("The incidents page with 5,000 players, size", large, "kB", small),
    ]


def publishing_ahead(event: Event) -> list[Figure]:
    """With clubs kept apart, which makes the search long."""
    own = _event(event.players.count(), sittings=SITTINGS)
    details.change_details(own, clubs_apart=True, by=ANYONE)
    search, unlocked = seating.plan, []

    def timed_search(**arguments: Any) -> Any:
        start = time.process_time()
        found = search(**arguments)
        unlocked.append(0 if connection.in_atomic_block else time.process_time() - start)
        return found

    with patch.object(seating, "plan", timed_search):
        start = time.process_time()
        drawing.draw_stage(own.stages.get(), seed=1, by=ANYONE)
        locked = time.process_time() - start - sum(unlocked)
    tables, seats = list(own.tables.all()), list(Seat.objects.filter(sitting__event=own))
    with _undone():
        own.tables.all().delete()
        start = time.process_time()
        Table.objects.bulk_create(tables)
        Seat.objects.bulk_create(seats)
        bare = time.process_time() - start
    own.delete()
    return [Figure("Publishing a stage ahead, time in the lock", locked, "s", bare, at_most=3)]


def _event(players: int, sittings: int = 1) -> Event:
    owner = users.get_or_create_organiser(ORGANISER)
    event = details.create_event(owner, f"Field of {players}", stages=[{"sitting_count": sittings}])
    simulation.enter_invented_players(event, players, seed=1, by=ANYONE)
    return event


def _client() -> Client:
    return Client(SERVER_NAME="localhost")


def _page(client: Client, address: str, times: int) -> tuple[float, float]:
    """The median milliseconds, and the kilobytes."""
    seconds = []
    for _ in range(times):
        start = time.process_time()
        reply = client.get(address)
        seconds.append(time.process_time() - start)
        if reply.status_code != 200:
            raise RuntimeError(f"{address} gave {reply.status_code}.")
    return median(seconds) * 1000, len(reply.content) / 1000


@contextmanager
def _undone() -> Iterator[None]:
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
