"""Times registration at three sizes of event. The smallest is the baseline.

python -m benchmarks.registration
"""

import statistics
import time
from collections.abc import Callable
from itertools import count

from benchmarks.scratch_site import scratch_site

_SIZES = (20, 1_000, 5_000)
_REPEATS = 9


def _milliseconds(action: Callable[[], object]) -> float:
    times = []
    for _ in range(_REPEATS):
        start = time.perf_counter()
        action()
        times.append(time.perf_counter() - start)
    return statistics.median(times) * 1000


def _measure(size: int) -> dict[str, float]:
    from django.contrib.auth.models import User
    from django.test import Client

    from tournaments.core.access import ANYONE
    from tournaments.events import details
    from tournaments.models import Player
    from tournaments.players import entering

    owner = User.objects.create_user(f"owner-{size}")
    event = details.create_event(owner, "Benchmark")
    field = (
        Player(name=f"Åse Ødegård {n}", club="Selbu", number=0) for n in range(size - _REPEATS)
    )
    entering.enter(event, field, by=ANYONE)
    client, serial, pages = Client(), count(), f"/o/{event.slug}"
    client.force_login(owner)

    def get(page: str) -> None:
        assert client.get(f"{pages}/{page}").status_code == 200

    actions: dict[str, Callable[[], object]] = {
        "Add a player": lambda: entering.add_player(event, f"New {next(serial)}", by=ANYONE),
        "Players page": lambda: get("players/"),
        "Check-in page": lambda: get("check-in/"),
        "Check-in search": lambda: get("check-in/?q=odegard+7"),
    }
    return {name: _milliseconds(action) for name, action in actions.items()}


def main() -> None:
    with scratch_site():
        results = [_measure(size) for size in _SIZES]
    print(f"{'Median ms, by players':22}", *(f"{size:7}" for size in _SIZES))
    for name in results[0]:
        print(f"{name:22}", *(f"{result[name]:7.0f}" for result in results))


if __name__ == "__main__":
    main()
