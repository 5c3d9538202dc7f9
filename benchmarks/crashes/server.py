"""A server that is there to be killed, and requests that outlast that."""

import os
import re
import shutil
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any

import httpx

_PROGRAM = [sys.executable, str(Path(__file__).parents[2] / "manage.py")]
_PATIENCE = 120


class Server:
    def __init__(self, folder: str, database_url: str, token: str = "") -> None:
        self._env = os.environ | {
            "DJANGO_SETTINGS_MODULE": "tournaments.site.settings",
            "BONDEBRIDGE_DATA": folder,
            "BONDEBRIDGE_URL": "",
            "DATABASE_URL": database_url,
        }
        first = [*_PROGRAM, "token", "kari", "--first"]
        self._token = token or subprocess.check_output(first, env=self._env, text=True).strip()
        self._client = httpx.Client(timeout=_PATIENCE, trust_env=False)
        self._up = threading.Event()
        self._process: subprocess.Popen[str] | None = None
        self._url, self.port = "", 0
        # The paths of the requests that a kill left without an answer.
        self.cut_off: list[str] = []

    def twin(self, folder: Path, database_url: str) -> "Server":
        """With a copy of this one's data folder, before either is started."""
        shutil.copytree(self._env["BONDEBRIDGE_DATA"], folder)
        return Server(str(folder), database_url, self._token)

    @property
    def is_up(self) -> bool:
        return self._up.is_set()

    def start(self, *, lowest_priority: bool = False) -> None:
        serve = [*_PROGRAM, "serve", "--port", "0"]
        self._process = subprocess.Popen(serve, env=self._env, stdout=subprocess.PIPE, text=True)
        if lowest_priority and sys.platform != "win32":
            os.setpriority(os.PRIO_PROCESS, self._process.pid, 19)
        assert self._process.stdout
        # The server listens before it says where, so requests can queue from here on.
        if not (address := re.search(r"http://\S+:(\d+)/", self._process.stdout.readline())):
            raise RuntimeError("The server did not start.")
        self._url, self.port = f"{address[0]}api/v1/", int(address[1])
        self._up.set()

    def kill(self) -> None:
        self._up.clear()
        if self._process:
            with self._process:
                self._process.kill()

    def ask_once(self, method: str, path: str, **body: Any) -> httpx.Response | None:
        """As a host's page asks. None if no answer came."""
        if self._up.is_set():
            with suppress(httpx.NetworkError, httpx.RemoteProtocolError):
                return self._client.request(method, self._url + path, **body)
        return None

    def ask(self, method: str, path: str, *, done: str = "", refusal: str = "", **body: Any) -> Any:
        """Repeats until answered. Gives None for the code `refusal`, and on a repeat for `done`."""
        # Hosts save with their key alone.
        headers = {} if method == "PUT" else {"Authorization": f"Token {self._token}"}
        repeated = False
        while self._up.wait(_PATIENCE):
            try:
                reply = self._client.request(method, self._url + path, headers=headers, **body)
            except (httpx.NetworkError, httpx.RemoteProtocolError):
                repeated = True
                self.cut_off.append(path)
                continue
            if reply.is_success:
                return reply.json() if reply.content else None
            if reply.json()["errors"][0]["code"] in (refusal, repeated and done):
                return None
            raise RuntimeError(f"{method} {path} answered {reply.status_code}: {reply.text}")
        raise RuntimeError("The server did not come back.")
