"""Measures the site with 1,000 players, each figure beside its baseline from the same run.

It uses a temporary data folder and loopback only, and exits with 1 if a target is missed.
"""

import os
import platform
import sys
from argparse import ArgumentParser
from collections.abc import Callable, Sequence

from benchmarks.figures import HEADING, Figure
from benchmarks.scratch_site import scratch_site

_ROWS = ("save", "page", "crowd", "change", "control", "cards", "standings")


def main() -> int:
    parser = ArgumentParser("python -m benchmarks", description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"{', '.join(_ROWS)}; default: all")
    rows = parser.parse_args().rows or _ROWS
    if unknown := [row for row in rows if row not in _ROWS]:
        parser.error(f"There is no row {unknown[0]}. Choose from: {', '.join(_ROWS)}.")
    with scratch_site():
        return _measure(rows)


def _measure(rows: Sequence[str]) -> int:
    """These imports need Django set up."""
    from django.db import connection

    from benchmarks import cards, championship, hall, requests, standings
    from benchmarks.baselines.views import Row
    from tournaments.management.server import allow_many_connections

    print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}\n")
    allow_many_connections()
    with connection.schema_editor() as editor:
        editor.create_model(Row)
    event = championship.build(1000)
    work: dict[str, Callable[[], list[Figure]]] = {
        "save": lambda: requests.save(event),
        "page": lambda: requests.page(event),
        "crowd": lambda: hall.crowd(event),
        "change": lambda: hall.one_change(event),
        "cards": lambda: cards.printing(event),
        "standings": standings.growth,
        "control": lambda: hall.control(event),
    }
    print(HEADING, flush=True)
    missed = False
    for row in rows:
        for figure in work[row]():
            print(figure, flush=True)
            missed |= figure.missed
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
