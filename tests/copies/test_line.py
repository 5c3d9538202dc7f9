"""Whom the site calls, and what a follower that misbehaves can cost."""

import json
import threading
import time
from datetime import timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest
from django.contrib.auth.models import User
from django.utils import timezone

from tests.support.building import new_event
from tournaments.common.exceptions import Refused
from tournaments.copies import line, links, packing, sending, threads
from tournaments.models import Follower
from tournaments.site.logs import _PRIVATE

PATH = "/api/v1/follow/spare/CDFHJKMNPRTV/"


@pytest.mark.parametrize(
    ("site", "refusal"),
    [
        ("https://results.example", None),
        ("http://192.168.1.20:8000", None),
        ("http://[fd00::2]:8000", None),
        ("http://spare.local", None),
        ("http://results.example", "https_required"),
        ("http://192.168.1.20.example", "https_required"),
        ("http://203.0.113.7", "https_required"),
        ("http://10.0.0.1@results.example", "not_a_link"),
        ("http://10.0.0.1:99999", "not_a_link"),
        ("ftp://10.0.0.1", "not_a_link"),
    ],
)
def test_https_is_demanded_beyond_the_local_network(site, refusal):
    if refusal is None:
        assert links.checked_link(site + PATH) == site + PATH
        return
    with pytest.raises(Refused) as raised:
        links.checked_link(site + PATH)
    assert raised.value.code == refusal


def test_a_short_code_stands_for_a_spares_link():
    assert links.checked_link(" 10.0.0.2:8000/cdfh-jkmn prtv") == "http://10.0.0.2:8000" + PATH


def test_a_link_stays_out_of_the_log():
    assert "CDFH" not in _PRIVATE.sub(r"\1", f"Not Found: {PATH}")


@pytest.fixture
def odd_follower(organiser):
    """A follower whose `answer` the test gives, and which counts its `calls`."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            self.rfile.read(int(self.headers["Content-Length"]))
            follower.calls += 1
            for part in follower.answer:
                self.wfile.write(part)
                time.sleep(0.05)

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.handle_error = lambda *request: None
        link = f"http://127.0.0.1:{server.server_port}{PATH}"
        follower = Follower.objects.create(event=new_event(organiser, 4), link=link, kind="spare")
        follower.calls = 0
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield follower
        server.shutdown()


def answer(status, body="", header="Server: odd"):
    return [f"HTTP/1.0 {status} X\r\n{header}\r\n\r\n{body}".encode()]


@pytest.mark.parametrize(
    ("given", "fault"),
    [
        (answer(307, header="Location: /elsewhere/"), "nonsense"),
        (answer(200, "<html>Sign in to the wifi</html>"), "nonsense"),
        (answer(200, json.dumps({"generation": 7, "proof": "ab"})), "nonsense"),
        (answer(500, "[" * 5000), "nonsense"),
        ([b"hello\r\n"], "nonsense"),
        (answer(404), "revoked"),
        (answer(503, json.dumps({"errors": [{"detail": "Full\0" * 999}]})), "refused"),
        ([b"HTTP/1.0 502 X\r\n", *[b"A: b\r\n"] * 60, b"\r\n"], "unreachable"),
    ],
)
def test_a_bad_answer_costs_a_line_and_no_more_work(odd_follower, monkeypatch, given, fault):
    monkeypatch.setattr(line, "_ANSWERING_SECONDS", 0.5)
    odd_follower.answer = given
    sending.update(odd_follower)
    stored = Follower.objects.get()
    assert (stored.fault, stored.event.copy, odd_follower.calls) == (fault, "", 1)
    assert line.fault_of(stored)
    monkeypatch.setattr(packing, "pack", None)
    sending.update(stored)
    assert odd_follower.calls == 2


@pytest.mark.parametrize(
    ("kind", "players", "seconds"),
    [("spare", 500, 0.5), ("public", 8, 0.5), ("public", 160, 2), ("public", 500, 6)],
)
def test_a_large_event_is_sent_less_often_to_a_public_copy(organiser, kind, players, seconds):
    follower = Follower(event=new_event(organiser, players), kind=kind)
    assert threads.pause_for(follower) == seconds


@pytest.mark.django_db(transaction=True)
def test_servers_on_one_database_share_the_pause(odd_follower, data_folder):
    def once():
        stop = SimpleNamespace(wait=lambda seconds: seconds > 0)
        threads._send(odd_follower.pk, stop)
        return odd_follower.calls

    # Its 160 players give a pause of two seconds, and a time ahead of the clock gives none.
    event = new_event(User.objects.first(), 160, name="Large")
    now = timezone.now()
    Follower.objects.update(event=event, kind="public", sent_at=now)
    odd_follower.answer = answer(404)
    assert once() == 0
    Follower.objects.update(sent_at=now + timedelta(hours=1))
    assert once() == 1
