import json
from argparse import ArgumentParser
from typing import Any

from scoring.rules import FEWEST_PLAYERS, MOST_PLAYERS
from scoring.seating import Seating, plan, repeats, table_sizes
from tournaments.common import limits
from tournaments.common.lots import new_seed
from tournaments.management.arguments import check_between
from tournaments.management.base import PlainCommand


class Command(PlainCommand):
    help = "Prints a seating plan in which players meet again as seldom as possible."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--players", type=int, required=True, metavar="N", help="how many play")
        parser.add_argument(
            "--sittings", type=int, required=True, metavar="K", help="how many games each plays"
        )
        parser.add_argument(
            "--table-size", type=int, default=4, metavar="SIZE", help="2 to 7 (default: 4)"
        )
        parser.add_argument(
            "--seed", type=int, metavar="S", help="the same seed gives the same plan"
        )
        parser.add_argument("--json", action="store_true", help="print JSON")

    def handle(self, *args: Any, **options: Any) -> None:
        players, size = options["players"], options["table_size"]
        check_between("--players", players, FEWEST_PLAYERS, limits.PLAYERS)
        check_between("--sittings", options["sittings"], 1, limits.SITTINGS)
        check_between("--table-size", size, FEWEST_PLAYERS, MOST_PLAYERS)
        seed = new_seed() if options["seed"] is None else options["seed"]
        sizes = table_sizes(players, size, max(5, size))
        sittings = plan(range(1, players + 1), sizes, options["sittings"], seed=seed)
        if options["json"]:
            reply = {"sittings": sittings, "repeats": repeats(sittings), "seed": seed}
            self.stdout.write(json.dumps(reply))
            return
        for number, seating in enumerate(sittings, 1):
            self.stdout.write(f"Sitting {number}\n{_lines(seating, len(str(players)))}\n\n")
        self.stdout.write(f"Repeats: {repeats(sittings)}\nSeed: {seed}")


def _lines(seating: Seating, digits: int) -> str:
    return "\n".join(
        f"  Table {number:>{len(str(len(seating)))}}:  "
        + "  ".join(f"{player:>{digits}}" for player in table)
        for number, table in enumerate(seating, 1)
    )
