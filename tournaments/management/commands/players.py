import json
from argparse import ArgumentTypeError
from typing import Any, get_args

from django.core.management.base import CommandParser

from tournaments.common import limits
from tournaments.importing.entry_list import EntryList, Role, read_entry_list
from tournaments.management.arguments import add_file_flags, read_file
from tournaments.management.base import PlainCommand, text_table

_PAID = {True: "yes", False: "no", None: "unclear"}


class Command(PlainCommand):
    help = "Shows how an entry list is read. Stores nothing."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "file", help="a text, CSV, xlsx, xls or ods file, or - for standard input"
        )
        parser.add_argument(
            "--column",
            action="append",
            default=[],
            type=_column,
            metavar="N=ROLE",
            help=f"read column N, counted from 1, as one of: {', '.join(get_args(Role))}",
        )
        add_file_flags(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        data = read_file(options["file"], limits.ENTRY_LIST_BYTES)
        found = read_entry_list(data, columns=dict(options["column"]), encoding=options["encoding"])
        self.stdout.write(_json(found) if options["json"] else _readable(found))


def _column(argument: str) -> tuple[int, str]:
    number, _equals, role = argument.partition("=")
    if not number.isdecimal() or int(number) < 1 or role not in get_args(Role):
        raise ArgumentTypeError(f"write it like 2=name; the roles are {', '.join(get_args(Role))}")
    return int(number) - 1, role


def _json(found: EntryList) -> str:
    players = [{"name": one.name, "club": one.club, "number": one.number} for one in found.entrants]
    skipped = [one.as_json() for one in found.skipped]
    read: dict[str, object] = {"players": players, "skipped": skipped}
    if found.has_payments:
        read["paid"] = [one.paid for one in found.entrants]
    return json.dumps(read, ensure_ascii=False)


def _readable(found: EntryList) -> str:
    columns = [(one.index + 1, one.heading, one.role.replace("_", " ")) for one in found.columns]
    headings = "Row", "Number", "Name", "Club", "Class", "Paid"
    players = [
        (one.row, one.number or "", one.name, one.club, one.category, _PAID[one.paid])
        for one in found.entrants
    ]
    shown = [row if found.has_payments else row[:-1] for row in (headings, *players)]
    return "\n".join(
        [
            text_table([("Column", "Heading", "Read as"), *columns], right={0}),
            "",
            text_table(shown, right={0, 1}),
            "",
            f"Players: {len(found.entrants)}. Skipped rows: {len(found.skipped)}.",
            *(f"Row {one.row}, doubtful: {one.reason}" for one in found.skipped if one.doubtful),
            *(f"Row {one.row}: {one.reason}" for one in found.skipped if not one.doubtful),
            *(f"Row {one.row}: {one.reason}" for one in found.unclear_payments),
        ]
    )
