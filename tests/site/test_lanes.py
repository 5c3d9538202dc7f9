"""A crowd, and requests that never end, keep no host or organiser waiting."""

import re
import socket
import threading
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing, nullcontext

import httpx
import pytest
from django.db import connection
from django.template import Context, Template

from scripts.interfaces import routes
from tests.support.following import two_tables
from tests.support.serving import wait_until
from tournaments.common.lanes import Lane
from tournaments.core import saves_first
from tournaments.core.transactions import write_transaction
from tournaments.management.connection import Connection
from tournaments.models import Event
from tournaments.site import lanes
from tournaments.views.public import page_cache

HOME = "/e/selbu-open/"


def connect(server, request):
    line = socket.create_connection(("127.0.0.1", int(server.rpartition(":")[2])), timeout=30)
    line.sendall(request.encode())
    return line


def get(address, **options):
    return httpx.get(address, timeout=60, trust_env=False, **options)


@pytest.fixture
def stuck(server, organiser, monkeypatch):
    """Both of the crowd's threads are held until `go` is set. `begun` has the paths they took."""
    _, (table, _) = two_tables(organiser)
    go, begun, audience = threading.Event(), [], page_cache._audience

    def held(request, slug):
        begun.append(request.path)
        go.wait(60)
        return audience(request, slug)

    monkeypatch.setattr(page_cache, "_audience", held)
    with ThreadPoolExecutor() as threads:
        waiting = [threads.submit(get, server + HOME) for _ in range(2)]
        wait_until(lambda: len(begun) == 2)
        yield table, go, begun
        go.set()
        assert [reply.result().status_code for reply in waiting] == [200, 200]


def test_the_crowd_is_turned_away_while_hosts_and_organisers_are_served(server, stuck, monkeypatch):
    table, go, _ = stuck
    monkeypatch.setattr(lanes, "_PATIENCE", 0.05)
    sheet = f"{server}/api/v1/sheets/{table.key}/"
    bids = {"bids": [1, 0, 0, 1], "base_revision": 0, "epoch": table.epoch}

    assert httpx.put(f"{sheet}rounds/1/", json=bids, trust_env=False).status_code == 200
    assert get(sheet).status_code == 200
    assert get(f"{server}/o/selbu-open/").status_code == 302
    busy = get(server + HOME)
    assert (busy.status_code, busy.headers["Retry-After"]) == (503, "5")
    assert "Many are asking" in busy.text
    assert "Mange spør" in busy.text
    files = f"{HOME}share.png", f"{HOME}logo.png", "/api/v1/events/selbu-open/programme.ics"
    assert [get(server + path).status_code for path in files] == [503] * 3

    go.set()
    wait_until(lambda: get(server + HOME).status_code == 200)


def test_every_route_is_in_the_lane_of_its_audience():
    audiences = {
        r"/e/.*/hall/": Lane.OTHER,
        r"/|/[es]/.*(/|\.png)|.*\.ics": Lane.CROWD,
        r"/api/v1/sheets/.*|/p/place/": Lane.HOST,
        r"/o/.*": Lane.ORGANISER,
        r".*": Lane.OTHER,
    }
    for _name, address in routes():
        path = re.sub("<.*?>", "1", address)
        wanted = next(lane for paths, lane in audiences.items() if re.fullmatch(paths, path))
        assert lanes._lane_at(path) is wanted, address


def test_no_page_is_made_for_a_phone_that_has_gone(server, stuck, monkeypatch):
    _, go, begun = stuck
    monkeypatch.setattr(lanes, "_PATIENCE", 60)
    connect(server, f"GET {HOME}rules/ HTTP/1.1\r\nHost: hall\r\n\r\n").close()
    # By the time this is answered, the server has seen the line close.
    get(f"{server}/healthz")
    go.set()

    assert get(f"{server}{HOME}seating/").status_code == 200
    assert begun == [HOME, HOME, f"{HOME}seating/"]


@pytest.mark.parametrize(
    "part",
    [
        "",
        "GET / HTTP/1.1\r\nHo",
        "PUT /api/v1/sheets/x/rounds/1/ HTTP/1.1\r\nHost: hall\r\nContent-Length: 9\r\n\r\n{",
    ],
)
def test_a_half_sent_request_is_dropped_but_a_stream_stays(server, organiser, monkeypatch, part):
    two_tables(organiser)
    monkeypatch.setattr(Connection, "silence_seconds", 1)
    address = "/api/v1/events/selbu-open/stream/"
    with connect(server, f"GET {address} HTTP/1.1\r\nHost: hall\r\n\r\n") as stream:
        stream.makefile("rb").readline()
        with connect(server, part) as line:
            assert line.recv(1) == b""
        stream.settimeout(0.2)
        with pytest.raises(TimeoutError):
            list(iter(lambda: stream.recv(4096), b""))


@pytest.mark.parametrize(
    "work",
    [Event.objects.count, lambda: Template("{% for n in 'a' %}{% endfor %}").render(Context())],
)
def test_a_thread_that_reads_stands_still_until_the_save_is_over(
    transactional_db, monkeypatch, work
):
    monkeypatch.setattr(saves_first, "_LONGEST_STANDSTILL", 60)

    def reader(within=nullcontext):
        with closing(connection), saves_first.reading(), within():
            work()

    with ThreadPoolExecutor() as threads:
        with saves_first.saving():
            waiting = threads.submit(reader)
            # A write may hold the lock that the save is waiting for.
            threads.submit(reader, write_transaction).result(30)
            assert not wait([waiting], 0.2).done
        waiting.result(30)


def test_readers_wait_on_while_a_backlog_of_saves_is_being_worked_off(db, monkeypatch):
    def reader():
        with saves_first.reading():
            saves_first.give_way()

    monkeypatch.setattr(saves_first, "_LONGEST_WAIT", 60)
    with ThreadPoolExecutor() as threads:
        with saves_first.saving():
            monkeypatch.setattr(saves_first, "_LONGEST_STANDSTILL", 60)
            with saves_first.saving():
                pass
            waiting = threads.submit(reader)
            assert not wait([waiting], 0.5).done
        waiting.result(30)


def test_a_save_that_is_stuck_holds_no_reader_for_long(db):
    with saves_first.saving(), saves_first.reading():
        assert Template("{% for n in all %}.{% endfor %}").render(Context({"all": range(9999)}))
