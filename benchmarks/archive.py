"""Archives and backups of the largest event there can be: python -m benchmarks.archive

5,000 players play 10 sittings of 20 rounds, and each round has two lines of history.
"""

import json
import random
import shutil
import time
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from benchmarks.memory import forget_peak, peak_megabytes
from benchmarks.scratch_site import scratch_site

if TYPE_CHECKING:
    from django.contrib.auth.models import User
    from django.db.models import Model

    from tournaments.models import Event

_Result = TypeVar("_Result")
_PLAYERS, _SITTINGS, _DIFFERENT_GAMES = 5_000, 10, 50


def main() -> None:
    with scratch_site() as folder:
        _measure(folder)


def _measure(folder: Path) -> None:
    from tournaments.accounts.users import get_or_create_organiser
    from tournaments.archiving import export, loading, parsing, unpacking, verifying
    from tournaments.backups import files

    event = _largest_event(owner := get_or_create_organiser("kari"))
    _timed("Backup", lambda: files.write(folder / "backup"))
    _timed("Baseline: copying that file", lambda: shutil.copy(folder / "backup", folder / "copy"))
    archive = _timed("Writing the archive", lambda: export.export_event(event))
    print(f"The archive is {len(archive) >> 20} MB.")
    _timed(
        "Verifying it",
        lambda: list(verifying.differences(unpacking.unpack(parsing.parse_archive(archive)))),
    )
    _timed("Loading it", lambda: loading.load(archive, owner))
    _timed("Baseline: json.loads alone", lambda: len(json.loads(archive)))


def _largest_event(owner: "User") -> "Event":
    from django.db import connection, transaction
    from django.utils import timezone

    from scoring.play import play_game
    from scoring.rules import V1
    from scoring.sheet import Sheet
    from tournaments.common import bulk
    from tournaments.core.access import ANYONE
    from tournaments.draws import drawing
    from tournaments.events import details
    from tournaments.models import Change, Player, Round
    from tournaments.players import entering
    from tournaments.sheets import recount

    event = details.create_event(owner, "Largest", stages=[{"sitting_count": _SITTINGS}])
    entering.enter(
        event, (Player(name=f"Player {n}", number=0) for n in range(_PLAYERS)), by=ANYONE
    )
    for _ in range(_SITTINGS):
        drawing.draw_sitting(event, seed=1, force=True, by=ANYONE)
    games = [tuple(play_game(V1, 4, random.Random(seed))) for seed in range(_DIFFERENT_GAMES)]
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    with transaction.atomic():
        for table in event.tables.prefetch_related("seats").iterator(500):
            game = games[table.pk % _DIFFERENT_GAMES]
            for seat in recount.set_totals(table, list(table.seats.all()), Sheet(V1, 4, 1, game)):
                seat.save(update_fields=["points", "made"])
            table.save()
            rounds, lines = [], []
            for number, entry in enumerate(game, 1):
                bid = {"bids": entry.bids, "tricks": None, "trump": entry.trump, "ruling": ""}
                numbers = json.dumps(entry.bids), json.dumps(entry.tricks)
                rounds.append((table.pk, number, *numbers, str(entry.trump), "", 2, now))
                for before, after in ((None, bid), (bid, bid | {"tricks": entry.tricks})):
                    facts = json.dumps({"round": number, "before": before, "after": after})
                    lines.append((event.pk, table.pk, now, "", "round", facts, ""))
            bulk.insert(Round, _columns(Round), rounds)
            bulk.insert(Change, _columns(Change), lines)
    return event


def _columns(model: type["Model"]) -> list[str]:
    return [str(field.column) for field in model._meta.concrete_fields if not field.primary_key]


def _timed(name: str, work: Callable[[], _Result]) -> _Result:
    forget_peak()
    wall, processor = time.perf_counter(), time.process_time()
    result = work()
    wall, processor = time.perf_counter() - wall, time.process_time() - processor
    memory = f", at most {peak:.0f} MB" if (peak := peak_megabytes()) else ""
    print(f"{name:<30}{wall:6.1f} s, {processor:5.1f} s of them computing{memory}", flush=True)
    return result


if __name__ == "__main__":
    main()
