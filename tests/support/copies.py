"""A home and its followers: as real servers on loopback, or within the test's own database."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass

import pytest
from django.conf import settings
from django.contrib.auth.models import User

from benchmarks.scratch_database import scratch_database
from tests.support.serving import Installation, wait_until
from tournaments.archiving.export import archive_of, history_of
from tournaments.copies import format, line, links, receiving, sending
from tournaments.models import CopyLink, Event, SharedCode

NOWHERE = "http://127.0.0.1:9"


@dataclass
class Sites:
    """Each is running, and has a `client` with its first organiser's token."""

    home: Installation
    spare: Installation
    public: Installation

    def pair(self, slug="cup"):
        """Makes both follow the event, and gives the home's replies."""
        return [pair(self.home, getattr(self, kind), kind, slug) for kind in ("spare", "public")]


@pytest.fixture
def sites(tmp_path):
    """All three on the kind of database under test."""

    def start(site):
        site.start()
        site.client = site.api("kari", "--first")
        return site

    with ExitStack() as running:
        made = []
        for name in ("home", "spare", "public"):
            url = running.enter_context(scratch_database(settings.POSTGRES_URL))
            made.append(Installation(tmp_path / name, DATABASE_URL=url))
            running.callback(made[-1].kill)
        with ThreadPoolExecutor() as threads:
            started = Sites(*threads.map(start, made))
        for site in made:
            running.callback(site.client.close)
        yield started


def pair(home, follower, kind, slug="cup"):
    link = follower.client.post("copies/", json={"kind": kind}).raise_for_status().json()
    reply = home.client.post(f"events/{slug}/followers/", json=link)
    assert reply.status_code == 201, reply.text
    return reply.json() | link


def caught_up(home, slug="cup"):
    """Waits until every follower has the home's revision."""

    def have_it():
        revision = home.client.get(f"events/{slug}/").json()["revision"]
        followers = home.client.get(f"events/{slug}/followers/").json()
        return all((one["revision"], one["error"]) == (revision, None) for one in followers)

    wait_until(have_it)


@pytest.fixture
def short_line(monkeypatch):
    """Hands each sending to this same site, and gives the list of their bodies."""
    bodies = []

    def call(link, body, language):
        bodies.append(body)
        return receiving.receive(CopyLink.objects.get(key=link.split("/")[-2]), body)

    monkeypatch.setattr(line, "call", call)
    return bodies


def follow_here(event, kind="public"):
    """With `short_line`. A spare can be made only of an event without tables or sign-ups."""
    first = User.objects.get_or_create(username="first", is_superuser=True)[0]
    link = links.make_link(first, kind)
    follower = sending.add_follower(event, links.address_of(NOWHERE, kind, link.key), first)
    link.refresh_from_db()
    return follower, link.event


def contents(event):
    event = Event.objects.get(pk=event.pk)
    archive = archive_of(event)
    lines = [(one.at, one.action, bytes(one.facts), one.table) for one in history_of(event)]
    archive.written_at = None
    return archive, lines, SharedCode.of(event).key, list(event.players.values_list("stamp"))


def deliver(link, sent):
    reply = receiving.receive(link, format.encode(sent))
    link.refresh_from_db()
    return reply
