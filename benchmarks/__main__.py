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

_ROWS = (
    *("save", "page", "player", "crowd", "change", "load", "overload", "cards", "exports"),
    *("draw", "control", "phone", "ahead", "front", "incidents", "standings", "prints"),
    *("season", "copies"),
)


def main() -> int:
    parser = ArgumentParser("python -m benchmarks", description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"{', '.join(_ROWS)}; default: all")
    parser.add_argument(
        "--postgresql", action="store_true", help="use a new database beside DATABASE_URL's"
    )
    asked = parser.parse_args()
    rows, url = asked.rows or _ROWS, os.environ.get("DATABASE_URL", "") if asked.postgresql else ""
    if asked.postgresql and not url:
        parser.error("--postgresql needs DATABASE_URL.")
    if unknown := [row for row in rows if row not in _ROWS]:
        parser.error(f"There is no row {unknown[0]}. Choose from: {', '.join(_ROWS)}.")
    with scratch_site(url):
        return _measure(rows)


def _measure(rows: Sequence[str]) -> int:
    """These imports need Django set up."""
    from django.db import connection

    from benchmarks import (
        cards,
        championship,
        cheap_phone,
        copies,
        exports,
        first_load,
        hall,
        long_pages,
        overload,
        prints,
        requests,
        season,
        standings,
        streams,
    )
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
        "crowd": lambda: streams.listeners(event),
        "change": lambda: streams.one_change(event),
        "cards": lambda: cards.printing(event),
        "standings": standings.growth,
        "season": season.growth,
        "control": lambda: hall.play(event),
        "exports": lambda: exports.every_round(event) + exports.exported_page(event),
        "ahead": lambda: long_pages.publishing_ahead(event),
        "front": lambda: long_pages.front_page(event),
        "incidents": lambda: long_pages.incidents_page(event),
        "prints": lambda: prints.lists_and_filled_cards(event),
        "draw": lambda: hall.draw(event),
        "player": lambda: requests.player_page(event),
        "load": lambda: first_load.hosts(event),
        "overload": lambda: overload.recovery(event),
        "copies": lambda: copies.following(event),
        "phone": lambda: cheap_phone.update(event),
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
