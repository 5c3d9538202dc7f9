from argparse import ArgumentParser
from typing import Any

from django.core.management.base import CommandError

from tournaments.archiving.format import Archive
from tournaments.archiving.parsing import parse_archive
from tournaments.archiving.redrawing import redrawn
from tournaments.archiving.unpacking import unpack
from tournaments.archiving.verifying import differences
from tournaments.common import limits
from tournaments.common.names import tidy
from tournaments.management.arguments import read_file
from tournaments.management.base import PlainCommand


class Command(PlainCommand):
    help = "Recomputes an event archive's results from its rounds, and names each difference."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("archive", help="an event's archive, whole or public")
        parser.add_argument(
            "--draws", action="store_true", help="also draw each sitting again from its seed"
        )

    def handle(self, *, archive: str, draws: bool, **options: Any) -> None:
        unpacked = unpack(parse_archive(read_file(archive, limits.ARCHIVE_BYTES)))
        if found := [tidy(difference) for difference in differences(unpacked)]:
            raise CommandError("\n".join([*found, f"Differences: {len(found)}."]))
        rounds = sum(len(game.written.rounds) for game in unpacked.games)
        self.stdout.write(
            f"{tidy(unpacked.event.name)}: the results follow from the rounds. "
            f"Players: {len(unpacked.players)}. Games: {len(unpacked.games)}. Rounds: {rounds}."
        )
        if on_trust := sum(game.table.unchecked for game in unpacked.games):
            self.stdout.write(f"Games with signed totals only, taken on trust: {on_trust}.")
        if draws:
            self._check_draws(unpacked.archive)

    def _check_draws(self, archive: Archive) -> None:
        checked = list(redrawn(archive))
        if differing := [str(sitting.number) for sitting, same in checked if not same]:
            cause = (
                "A public archive lacks the wishes and the season that a draw may rest on."
                if archive.public
                else "Changing the stage's length, or an earlier sitting by hand, can cause it."
            )
            raise CommandError(
                f"Sittings whose seed gives other tables: {', '.join(differing)}. {cause}"
            )
        self.stdout.write(
            f"Draws that follow from their seeds: {len(checked)}. "
            f"Set by hand: {len(archive.sittings) - len(checked)}."
        )
