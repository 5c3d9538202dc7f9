"""Two servers with a data folder each, on one PostgreSQL database."""

import re
import secrets
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import httpx
import psycopg
import pytest
from django.conf import settings

from benchmarks.scratch_database import scratch_database
from tests.support.building import PASSWORD
from tests.support.installed_api import FIRST_ROUND, SECOND_ROUND, open_table
from tests.support.serving import Installation
from tests.support.streams import listening, message

pytestmark = pytest.mark.postgres
STREAM = "/api/v1/events/cup/stream/"


@pytest.fixture(scope="module")
def servers(tmp_path_factory):
    """They start at the same moment on an empty database, and the second has two workers."""
    with scratch_database(settings.POSTGRES_URL) as url, ExitStack() as running:
        shared = {"DATABASE_URL": url, "BONDEBRIDGE_SECRET_KEY": secrets.token_urlsafe(50)}
        both = [Installation(tmp_path_factory.mktemp("site"), **shared) for _ in range(2)]
        for site in both:
            running.callback(site.kill)
        with ThreadPoolExecutor() as threads:
            yield list(threads.map(lambda site, n: site.start("--workers", n), both, "12"))


@pytest.fixture(scope="module")
def api(servers):
    return servers[0].api()


@pytest.fixture(scope="module")
def sheet(api):
    return f"sheets/{open_table(api)}/"


def test_a_save_through_one_reaches_the_others_stream_and_caches(servers, api, sheet):
    other = servers[1].url

    def points():
        rows = httpx.get(f"{other}/api/v1/events/cup/standings/", timeout=60).json()["rows"]
        return {row["number"]: row["points"] for row in rows}

    with listening(other + STREAM) as stream:
        message(stream)
        for number, save, totals in [(1, FIRST_ROUND, 11), (2, SECOND_ROUND, 21)]:
            points()
            page = httpx.get(f"{other}/e/cup/", timeout=60)
            assert api.put(f"{sheet}rounds/{number}/", json=save).status_code == 200
            assert message(stream)["rows"][0][:2] == [1, totals]
            assert points()[1] == totals
            assert httpx.get(f"{other}/e/cup/", timeout=60).text != page.text


def test_of_the_same_draw_sent_to_both_only_one_is_made(servers, api):
    api.post("events/", json={"name": "Twice"})
    api.post("events/twice/players/import/", files={"file": ("list.txt", b"Ada\nBo\nCato")})

    def draw(site):
        return api.post(f"{site.url}/api/v1/events/twice/sittings/", json={}).status_code

    with ThreadPoolExecutor(8) as threads:
        assert sorted(threads.map(draw, servers * 4)) == [201] + [409] * 7


def test_open_streams_hold_no_connection_each(servers, api, sheet):
    def connections():
        with psycopg.connect(servers[0].env["DATABASE_URL"]) as database:
            query = "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database()"
            return database.execute(query).fetchone()[0]

    before = connections()
    with ExitStack() as streams, httpx.Client(timeout=60) as client:
        for _ in range(60):
            streams.enter_context(client.stream("GET", servers[0].url + STREAM))
        # The hub has its own, and the pool may open a spare for it.
        assert connections() <= before + 3
        assert api.get(sheet).status_code == 200


def test_signing_in_on_one_holds_on_the_other(servers, api):
    one, other = servers
    assert one.run("password", "kari", input=f"{PASSWORD}\n{PASSWORD}\n").returncode == 0
    with httpx.Client(timeout=60) as browser:
        form = browser.get(f"{one.url}/sign-in/").text
        token = re.search(r'csrfmiddlewaretoken" value="(\w+)', form)[1]
        filled = {"username": "kari", "password": PASSWORD, "csrfmiddlewaretoken": token}
        browser.post(f"{one.url}/sign-in/", data=filled)
        assert browser.get(f"{other.url}/o/").status_code == 200
