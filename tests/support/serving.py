"""The real server, on loopback."""

import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import contextmanager

import httpx
import pytest
import uvicorn
from django.conf import settings
from django.test import override_settings

from benchmarks.scratch_database import scratch_database
from tests.support.building import PASSWORD
from tests.support.clusters import free_port
from tests.support.folders import ROOT
from tournaments.management.connection import Connection


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.05)
    return result


@pytest.fixture(scope="session")
def _uvicorn(django_db_setup):
    with override_settings(WHITENOISE_AUTOREFRESH=False):
        from tournaments.site.asgi import application

    config = uvicorn.Config(
        application,
        http=Connection,
        port=0,
        log_config=None,
        timeout_keep_alive=75,
        timeout_graceful_shutdown=1,
    )
    running = uvicorn.Server(config)
    thread = threading.Thread(target=running.run, daemon=True)
    thread.start()
    wait_until(lambda: running.started)
    yield f"http://127.0.0.1:{running.servers[0].sockets[0].getsockname()[1]}"
    running.should_exit = True
    thread.join(10)


@pytest.fixture
def server(transactional_db, _uvicorn):
    """The address of the site, served from the test's own database."""
    return _uvicorn


class Installation:
    """`bondebridge serve` in a process and a data folder of its own. On SQLite by default."""

    def __init__(self, folder, **variables):
        self.folder, self.port, self.process = folder, free_port(), None
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = folder.with_name(f"{folder.name}.log")
        self.env = os.environ | {
            "DJANGO_SETTINGS_MODULE": "tests.support.installed_settings",
            "BONDEBRIDGE_DATA": str(folder),
            **variables,
        }
        del self.env["DJANGO_ALLOW_ASYNC_UNSAFE"]
        self.program = [sys.executable, str(ROOT / "manage.py")]

    def run(self, *arguments, input=""):
        return subprocess.run(
            [*self.program, *map(str, arguments)],
            env=self.env,
            input=input,
            capture_output=True,
            encoding="utf-8",
            timeout=300,
        )

    def start(self, *arguments, command="serve"):
        with self.log.open("ab") as log:
            command = [*self.program, command, "--port", str(self.port), *arguments]
            self.process = subprocess.Popen(
                command, env=self.env, stdout=log, stderr=log, start_new_session=True
            )
        with httpx.Client(timeout=30) as client:
            wait_until(lambda: self._answers(client))
        return self

    def kill(self):
        """Without warning, and with any workers."""
        if self.process and self.process.poll() is None:
            if sys.platform == "win32":
                self.process.kill()
            else:
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()

    def api(self, name="kari", *flags):
        """A client with an organiser's token."""
        token = self.run("token", name, *flags).stdout.strip()
        headers = {"Authorization": f"Token {token}", "Accept-Language": "en"}
        return httpx.Client(base_url=f"{self.url}/api/v1/", headers=headers, timeout=60)

    @contextmanager
    def signed_in(self, name):
        """A client for the pages, which gives the account a password first."""
        self.run("password", name, input=f"{PASSWORD}\n{PASSWORD}\n").check_returncode()
        options = {"headers": {"Accept-Language": "en"}, "follow_redirects": True, "timeout": 60}
        with httpx.Client(base_url=self.url, **options) as client:
            client.get("/sign-in/")
            form = {"username": name, "password": PASSWORD}
            client.post(
                "/sign-in/", data=form | {"csrfmiddlewaretoken": client.cookies["csrftoken"]}
            )
            yield client

    def _answers(self, client):
        assert self.process.poll() is None, self.log.read_text()
        try:
            return client.get(f"{self.url}/healthz").status_code == 200
        except httpx.TransportError:
            return False


@pytest.fixture
def installation(tmp_path):
    """A new installation that has not been started, on the kind of database under test."""
    with scratch_database(settings.POSTGRES_URL) as url:
        site = Installation(tmp_path / "site", DATABASE_URL=url)
        yield site
        site.kill()


@pytest.fixture
def spare(tmp_path):
    """A second installation that has not been started, on SQLite as a spare laptop is."""
    site = Installation(tmp_path / "spare")
    yield site
    site.kill()
