import json
from collections.abc import Sequence
from typing import Any

from django.core.management.base import CommandError, CommandParser

from scoring.sheet import Sheet, places
from tournaments.common import limits
from tournaments.importing.sheet_file import SheetFaults, read_sheet_file
from tournaments.management.arguments import add_file_flags, add_rules_flag, read_file, read_rules
from tournaments.management.base import PlainCommand, text_table
from tournaments.sheets.data import sheet_data


class Command(PlainCommand):
    help = "Checks and scores one game from a file with the columns round, player, bid and tricks."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("sheet", help="a CSV, xlsx, xls or ods file, or - for standard input")
        add_rules_flag(parser)
        parser.add_argument(
            "--first-dealer", type=int, default=1, metavar="SEAT", help="who dealt round 1"
        )
        add_file_flags(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        rules = read_rules(options["rules"])
        data = read_file(options["sheet"], limits.ENTRY_LIST_BYTES)
        try:
            game = read_sheet_file(
                data, rules, options["first_dealer"], encoding=options["encoding"]
            )
        except SheetFaults as refusal:
            count = len(refusal.faults)
            heading = f"The sheet has {count} fault{'s' if count > 1 else ''}:"
            raise CommandError("\n".join([heading, *refusal.faults])) from refusal
        if names := ", ".join(game.garbled_names):
            self.stderr.write(f"These names look garbled: {names}. Try --encoding.")
        if options["json"]:
            self.stdout.write(json.dumps(sheet_data(game.sheet, game.players), ensure_ascii=False))
        else:
            self.stdout.write(_readable(game.sheet, game.players))


def _readable(sheet: Sheet, players: Sequence[str]) -> str:
    rows: list[Sequence[object]] = [("Round", "Cards", "Trump", *players)]
    for deal, entry in zip(sheet.schedule, sheet.entries, strict=False):
        scored = zip(entry.bids, entry.tricks or (), sheet.points(entry) or (), strict=False)
        cells = [f"{bid}/{tricks} {points:>3}" for bid, tricks, points in scored]
        waiting = [f"{bid}/-    " for bid in entry.bids]
        rows.append((deal.number, deal.cards, entry.trump, *(cells or waiting)))
    rows.append(("Total", "", "", *sheet.totals()))
    rows.append(("Place", "", "", *places(sheet.totals())))
    state = "Finished" if sheet.finished else "Unfinished"
    return (
        f"{text_table(rows, right={0, 1, *range(3, 3 + len(players))})}\n\n"
        f"{state}: {sheet.complete} of {len(sheet.schedule)} rounds played. "
        "Each cell is bid/tricks, then points."
    )
