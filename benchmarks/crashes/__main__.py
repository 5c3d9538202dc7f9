"""Kills the server while hosts save and an organiser draws, and then checks what it kept.

With DATABASE_URL it runs in scratch databases on that PostgreSQL server.
"""

import os
import sys
from argparse import ArgumentParser
from functools import partial

from benchmarks.crashes.audit import faults, faults_in_copies
from benchmarks.crashes.killing import after_kills
from benchmarks.crashes.take_overs import FAULTS, four_sites

parser = ArgumentParser("python -m benchmarks.crashes", description=__doc__)
run = parser.add_mutually_exclusive_group()
run.add_argument("--kills", type=int, default=100, help="default: 100")
run.add_argument("--take-overs", type=int, help="run a home with copies, and take over this often")
parser.add_argument("--seed", type=int, default=0, help="default: 0")
options = parser.parse_args()
postgres_url = os.environ.get("DATABASE_URL", "")


def kills() -> tuple[dict[str, int], list[str]]:
    with after_kills(options.kills, options.seed, postgres_url) as (server, hall):
        found = list(faults(hall.acknowledged, partial(server.ask, "GET")))
    entries = [entry for sheet in hall.acknowledged.rounds.values() for entry in sheet.values()]
    return {
        "Kills": options.kills,
        "Saves acknowledged": sum(2 if tricks else 1 for _bids, tricks in entries),
        "Saves cut off": sum("/rounds/" in path for path in server.cut_off),
        "Draws acknowledged": sum(map(len, hall.acknowledged.draws.values())),
        "Draws cut off": sum(path.endswith("/sittings/") for path in server.cut_off),
    }, found


def take_overs() -> tuple[dict[str, int], list[str]]:
    found: list[str] = []
    with four_sites(options.seed, postgres_url) as sites:
        for number in range(options.take_overs):
            slug, fault = f"cup-{number + 1}", FAULTS[number % len(FAULTS)]
            found += faults_in_copies(sites.play(slug, fault))
            print(f"{slug}: {fault}. Faults so far: {len(found)}", file=sys.stderr)
    return dict(sorted(sites.tally.items())), found


counts, found = take_overs() if options.take_overs else kills()
figures = {"Database": "PostgreSQL" if postgres_url else "SQLite", **counts, "Faults": len(found)}
print(*(f"{name:<20}{figure}" for name, figure in figures.items()), *found, sep="\n")
sys.exit(bool(found))
