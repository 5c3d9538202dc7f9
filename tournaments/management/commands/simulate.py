import time
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import CommandError
from django.utils import timezone

from scoring.rules import FEWEST_PLAYERS
from scoring.seating import table_sizes
from tournaments.accounts import users
from tournaments.accounts.users import users_with_password
from tournaments.common import limits, lots
from tournaments.core import access
from tournaments.demo import simulation
from tournaments.events import details
from tournaments.management.arguments import add_rules_flag, check_between, read_rules
from tournaments.management.base import DatabaseCommand

_SECONDS_A_ROUND = 2


class Command(DatabaseCommand):
    help = "Creates an event, prints its slug, and plays it with real cards."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--players", type=int, default=40, help="default: 40")
        parser.add_argument("--sittings", type=int, default=3, help="default: 3")
        add_rules_flag(parser)
        parser.add_argument(
            "--seed", type=int, default=lots.new_seed(), help="the same seed plays the same cards"
        )
        parser.add_argument("--owner", metavar="NAME", help="default: the site's first organiser")
        parser.add_argument("--live", action="store_true", help="play slowly enough to be watched")

    def handle(self, *, players: int, sittings: int, seed: int, **options: Any) -> None:
        check_between("--players", players, FEWEST_PLAYERS, limits.PLAYERS)
        check_between("--sittings", sittings, 1, limits.SITTINGS)
        check_between("--seed", seed, 0, limits.SEED)
        rules = read_rules(options["rules"])
        sizes = table_sizes(players, details.usual_size(rules), rules.max_players)
        if sittings * sum(len(rules.ladder(size)) for size in sizes) > limits.ROUNDS:
            raise CommandError(f"An event can hold at most {limits.ROUNDS:,} rounds.")

        first = None if options["owner"] else users_with_password().order_by("pk").first()
        owner = first or users.get_or_create_organiser(options["owner"] or "simulation")
        event = details.create_event(
            owner,
            f"Simulation {seed}",
            date=timezone.localdate(),
            rules=rules,
            stages=[{"sitting_count": sittings}],
        )
        by = access.actor(owner, event)
        simulation.enter_invented_players(event, players, seed, by=by)
        self.stdout.write(event.slug)
        self.stdout.flush()
        for _round in simulation.play_event(event, seed, by=by):
            if options["live"]:
                time.sleep(_SECONDS_A_ROUND)
