"""An organiser who draws without pause, and hosts who save. They note what was acknowledged."""

import random
import threading
from collections import defaultdict
from dataclasses import dataclass, field
from itertools import count
from queue import LifoQueue
from typing import Any

from benchmarks.crashes.server import Server

PLAYERS = 40
CARDS = [1, 2, 3, 4]
_SITTINGS = 10


@dataclass
class Acknowledged:
    # By slug, each sitting's tables.
    draws: dict[str, list[Any]] = field(default_factory=dict)
    # By table key and round number, the bids and tricks.
    rounds: dict[str, dict[int, Any]] = field(default_factory=lambda: defaultdict(dict))


class Hall:
    def __init__(self, server: Server) -> None:
        self.acknowledged = Acknowledged()
        self.closing = threading.Event()
        # Released once for each acknowledged save.
        self.saved = threading.Semaphore(0)
        self._server = server
        self._tables = LifoQueue[str | None]()

    def organise(self) -> None:
        for slug in map("cup-{}".format, count(1)):
            create_event(self._server, slug)
            self.acknowledged.draws[slug] = []
            for number in range(1, _SITTINGS + 1):
                self._draw(slug, number)
                if self.closing.is_set():
                    return

    def host(self, rng: random.Random) -> None:
        """Bids and tricks are saved apart, as a phone saves them."""
        while key := self._tables.get():
            for number, cards in enumerate(CARDS, 1):
                bids, tricks = invent_round(rng, 4, cards)
                for base, entry in enumerate([(bids, None), (bids, tricks)]):
                    if self.closing.is_set():
                        return
                    save = {"bids": bids, "tricks": entry[1], "base_revision": base}
                    self._server.ask("PUT", f"sheets/{key}/rounds/{number}/", json=save)
                    self.acknowledged.rounds[key][number] = entry
                    self.saved.release()

    def close(self, hosts: int) -> None:
        self.closing.set()
        for _ in range(hosts):
            self._tables.put(None)

    def _draw(self, slug: str, number: int) -> None:
        path = f"events/{slug}/sittings/"
        choices = {"number": number, "force": True}
        sitting = self._server.ask("POST", path, json=choices, done="not_next_sitting")
        tables = (sitting or self._server.ask("GET", f"{path}{number}/"))["tables"]
        self.acknowledged.draws[slug].append(seating(tables))
        for table in tables:
            self._tables.put(table["key"])


def create_event(server: Server, slug: str) -> None:
    stages = [{"sittings": _SITTINGS, "seating": "random"}]
    event = {"name": slug, "slug": slug, "rules": {"cards": CARDS}, "stages": stages}
    server.ask("POST", "events/", json=event, done="unique")
    entry_list = "Name,Number\n" + "".join(f"Player {n},{n}\n" for n in range(1, PLAYERS + 1))
    files = {"file": ("players.csv", entry_list.encode())}
    server.ask("POST", f"events/{slug}/players/import/", files=files)


def seating(tables: list[Any]) -> dict[str, list[int]]:
    return {table["key"]: table["players"] for table in tables}


def invent_round(rng: random.Random, players: int, cards: int) -> tuple[list[int], list[int]]:
    """Bids and tricks that a sheet takes, made without `scoring`."""
    winners = rng.choices(range(players), k=cards)
    bids = tricks = [winners.count(seat) for seat in range(players)]
    while sum(bids) == cards:
        bids = [taken if rng.random() < 0.6 else rng.randint(0, cards) for taken in tricks]
    return bids, tricks
