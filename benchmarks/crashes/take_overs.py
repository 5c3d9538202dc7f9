"""A home, two spares and a public copy. Each event meets one fault and one take-over."""

import random
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from benchmarks.crashes.hall import create_event
from benchmarks.crashes.pages import HostPage
from benchmarks.crashes.server import Server
from benchmarks.lines import Line, line_to
from benchmarks.scratch_database import scratch_database

FAULTS = (
    *("Home killed", "Line cut", "Spare killed", "Line delayed", "Answers lost"),
    "Other copy killed",
)
_PATIENCE = 90


@dataclass(frozen=True)
class Outcome:
    """What the pages were told, and each site's archive and standings when all had settled."""

    slug: str
    pages: list[HostPage]
    sites: dict[str, tuple[Any, Any]]


@dataclass
class Sites:
    home: Server
    spare: Server
    second_spare: Server
    public: Server
    lines: dict[Server, Line]
    rng: random.Random
    tally: Counter[str] = field(default_factory=Counter)

    def play(self, slug: str, fault: str) -> Outcome:
        """The old home is the next event's spare."""
        taken_over, closing = threading.Event(), threading.Event()
        pages = [
            HostPage(slug, table, self.home, self.spare, random.Random(self.rng.random()))
            for table in self._begin(slug)
        ]
        with ThreadPoolExecutor(len(pages)) as threads:
            hosts = [threads.submit(page.run, taken_over, closing) for page in pages]
            try:
                self._take_over(slug, fault)
                taken_over.set()
                self._recover()
                _wait("the old home to stand down", lambda: self._has_stood_down(slug))
                _wait("the pages to move", lambda: all(host.done() for host in hosts))
            finally:
                closing.set()
                taken_over.set()
        for host in hosts:
            host.result()
        self.tally.update([fault, "Take-overs"])
        for page in pages:
            self.tally.update(page.tally)
        outcome = Outcome(slug, pages, self._settle(slug))
        self.home, self.spare = self.spare, self.home
        return outcome

    def _begin(self, slug: str) -> Any:
        create_event(self.home, slug)
        tables = self.home.ask("POST", f"events/{slug}/sittings/", json={})["tables"]
        # The spare comes last, so that its first sending tells it of the others.
        for site in (self.public, self.second_spare, self.spare):
            kind = "public" if site is self.public else "spare"
            link = self.lines[site].carrying(
                site.ask("POST", "copies/", json={"kind": kind})["link"]
            )
            self.home.ask("POST", f"events/{slug}/followers/", json={"link": link})
        return tables

    def _take_over(self, slug: str, fault: str) -> None:
        time.sleep(self.rng.uniform(0.5, 1.5))
        # Where only the spare's line fails, the other copies get ahead of it.
        others = self.rng.sample([self.second_spare, self.public], self.rng.randint(0, 2))
        for line in (self.lines[site] for site in (self.spare, *others)):
            line.is_cut, line.loses_answers = fault == "Line cut", fault == "Answers lost"
            line.delay = self.rng.uniform(0.5, 2) if fault == "Line delayed" else 0
        if fault == "Home killed":
            self.home.kill()
        elif fault == "Spare killed":
            self.spare.kill()
            self.spare.start()
        elif fault == "Other copy killed":
            self.rng.choice([self.second_spare, self.public]).kill()
        time.sleep(self.rng.uniform(0, 1))
        self.spare.ask("POST", f"events/{slug}/take-over/")

    def _recover(self) -> None:
        time.sleep(self.rng.uniform(0, 0.5))
        for site, line in self.lines.items():
            line.mend()
            if not site.is_up:
                site.start()

    def _has_stood_down(self, slug: str) -> bool:
        return self.home.ask("PATCH", f"events/{slug}/", json={}, refusal="read_only_copy") is None

    def _settle(self, slug: str) -> dict[str, tuple[Any, Any]]:
        event = f"events/{slug}/"

        def have_caught_up() -> bool:
            wanted = [(self.spare.ask("GET", event)["revision"], None)] * 2
            followers = self.spare.ask("GET", f"{event}followers/")
            return [(one["revision"], one["error"]) for one in followers] == wanted

        _wait("the copies to follow the new home", have_caught_up)
        for follower in self.spare.ask("GET", f"{event}followers/"):
            self.spare.ask("DELETE", f"{event}followers/{follower['id']}/")
        sites = {"new home": self.spare, "spare": self.second_spare, "public copy": self.public}
        return {
            name: (site.ask("GET", f"{event}archive/"), site.ask("GET", f"{event}standings/"))
            for name, site in sites.items()
        }


@contextmanager
def four_sites(seed: int, postgres_url: str) -> Iterator[Sites]:
    with ExitStack() as running:
        folder = Path(running.enter_context(tempfile.TemporaryDirectory()))
        first = running.enter_context(scratch_database(postgres_url))
        servers = [Server(str(folder / "0"), first)]
        for number in "123":
            # It is quicker to copy an empty site than to make one.
            url = running.enter_context(scratch_database(first, copy=True))
            servers.append(servers[0].twin(folder / number, url))
        lines = {}
        for server in servers:
            running.callback(server.kill)
            lines[server] = running.enter_context(line_to(server))
        with ThreadPoolExecutor() as threads:
            list(threads.map(Server.start, servers))
        home, spare, second_spare, public = servers
        yield Sites(home, spare, second_spare, public, lines, random.Random(seed))


def _wait(what: str, has_happened: Callable[[], bool]) -> None:
    until = time.monotonic() + _PATIENCE
    while not has_happened():
        if time.monotonic() > until:
            raise RuntimeError(f"Waited in vain for {what}.")
        time.sleep(0.2)
