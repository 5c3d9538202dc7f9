"""A host and the open page, which carries on at the spare as static/js/host/ does."""

import random
import threading
import time
from collections import Counter, deque
from typing import Any, NamedTuple

from benchmarks.crashes.hall import CARDS, invent_round
from benchmarks.crashes.server import Server

# Real pages take longer, which changes nothing but the length of the run.
_LOOK_SECONDS = 0.5


class _Step(NamedTuple):
    number: int
    bids: list[int]
    tricks: list[int] | None


class HostPage:
    def __init__(
        self, slug: str, table: Any, home: Server, spare: Server, rng: random.Random
    ) -> None:
        self.players: list[int] = table["players"]
        # By round number, the bids and tricks that any home has said that it holds.
        self.acknowledged: dict[int, Any] = {}
        self.tally = Counter[str]()
        self._sheet, self._home = f"sheets/{table['key']}/", f"events/{slug}/home/"
        self._site, self._spare, self._rng = home, spare, rng
        self._rounds: list[Any] = []
        self._outbox = deque[_Step]()

    def run(self, taken_over: threading.Event, closing: threading.Event) -> None:
        """The last tricks wait for the take-over, so that no game is over before it."""
        *steps, last = self._game()
        for step in steps:
            time.sleep(self._rng.uniform(0, 0.8))
            self._outbox.append(step)
            self._send()
        taken_over.wait()
        self._outbox.append(last)
        while (self._outbox or self._site is not self._spare) and not closing.wait(_LOOK_SECONDS):
            self._move()
            self._send()

    def _game(self) -> list[_Step]:
        """Bids and tricks are saved apart, and the second round is corrected after the third."""
        steps = []
        for number, cards in enumerate(CARDS, 1):
            bids, tricks = invent_round(self._rng, len(self.players), cards)
            steps += [_Step(number, bids, None), _Step(number, bids, tricks)]
        wrong = right = steps[3]
        while right == wrong:
            right = _Step(2, *invent_round(self._rng, len(self.players), CARDS[1]))
        return [*steps[:6], right, *steps[6:]]

    def _send(self) -> None:
        while self._outbox:
            number, bids, tricks = self._outbox[0]
            base = self._rounds[number - 1]["revision"] if number <= len(self._rounds) else 0
            save = {"bids": bids, "tricks": tricks, "base_revision": base}
            if sheet := self._ask(self._site, "PUT", f"{self._sheet}rounds/{number}/", json=save):
                self._outbox.popleft()
                self._rounds, self.acknowledged[number] = sheet["rounds"], (bids, tricks)
                self.tally["Saves acknowledged"] += 1
            elif not self._move():
                return

    def _move(self) -> bool:
        """Only once its own site has failed it, and the spare says that it is the home."""
        if self._site is self._spare or self._is_home(self._site) or not self._is_home(self._spare):
            return False
        if not (sheet := self._ask(self._spare, "GET", self._sheet)):
            return False
        had, self._rounds, self._site = self._rounds, sheet["rounds"], self._spare
        lost = to_send_again(had, self._rounds)
        self._outbox.extendleft(reversed(lost))
        self.tally["Rounds sent again"] += len(lost)
        return True

    def _is_home(self, site: Server) -> bool:
        return bool((answer := self._ask(site, "GET", self._home)) and answer["is_home"])

    def _ask(self, site: Server, method: str, path: str, **body: Any) -> Any:
        """None without contact, and for a save to a site that is not the home."""
        reply = site.ask_once(method, path, **body)
        if reply is None or reply.is_success:
            return reply and reply.json()
        if reply.json()["errors"][0]["code"] != "read_only_copy":
            raise RuntimeError(f"{method} {path} answered {reply.status_code}: {reply.text}")
        return None


def to_send_again(had: list[Any], rounds: list[Any]) -> list[_Step]:
    """Given the old home's rounds and the new one's. A browser test holds real pages to this."""
    held = {row["number"]: _step(row) for row in rounds}
    return [step for step in map(_step, had) if not _covers(held.get(step.number), step)]


def _step(row: Any) -> _Step:
    return _Step(row["number"], row["bids"], row["tricks"])


def _covers(whole: _Step | None, part: _Step) -> bool:
    return whole is not None and whole.bids == part.bids and part.tricks in (None, whole.tricks)
