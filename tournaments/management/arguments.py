"""Reads the commands' arguments: files, rules, numbers and accounts."""

import json
import sys
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable
from pathlib import Path

from django.contrib.auth.models import User
from django.core.management.base import CommandError

from scoring import house_rules
from scoring.rules import PRESETS, Rules
from tournaments.accounts.users import find_user
from tournaments.common import limits
from tournaments.common.names import sort_key
from tournaments.importing.exceptions import UnreadableFile
from tournaments.importing.text import decode


def add_rules_flag(parser: ArgumentParser) -> None:
    parser.add_argument("--rules", default="v1", help="v1 (the default), v2 or a JSON file")


def add_file_flags(parser: ArgumentParser) -> None:
    """For a command that reads a file and shows it as a table."""
    parser.add_argument(
        "--encoding", default="", metavar="NAME", help="a text file's encoding, such as cp850"
    )
    parser.add_argument("--json", action="store_true", help="print JSON instead of a table")


def read_file(path: str, most_bytes: int) -> bytes:
    """Reads one byte past the limit, so that the caller can refuse. "-" is standard input."""
    if path == "-":
        return sys.stdin.buffer.read(most_bytes + 1)
    try:
        with Path(path).open("rb") as file:
            return file.read(most_bytes + 1)
    except OSError as error:
        raise CommandError(f"Cannot read {path}: {error.strerror}.") from error


def read_rules(argument: str) -> Rules:
    """A preset by its name, or house rules from a JSON file."""
    if preset := PRESETS.get(argument.lower()):
        return preset
    if not Path(argument).suffix and not Path(argument).exists():
        raise CommandError(
            f"The rules must be {', '.join(PRESETS)} or a JSON file, not {argument}."
        )
    data = read_file(argument, limits.BODY_BYTES)
    if len(data) > limits.BODY_BYTES:
        raise CommandError(f"{argument} is larger than {limits.BODY_BYTES // limits.MB} MB.")
    try:
        described = json.loads(decode(data)[0])
    except UnreadableFile as error:
        raise CommandError(f"{argument} is not valid JSON: it is not text.") from error
    except (ValueError, RecursionError) as error:
        raise CommandError(f"{argument} is not valid JSON: {error}.") from error
    return house_rules.from_data(described)


def between(least: int, most: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not text.isdecimal() or not least <= int(text) <= most:
            raise ArgumentTypeError(f"must be a whole number from {least} to {most}")
        return int(text)

    return number


def check_between(flag: str, value: int, least: int, most: int) -> None:
    """For a number that is the command's input: it is refused with status 1, not as wrong usage."""
    if not least <= value <= most:
        raise CommandError(f"{flag} must be {least} to {most:,}, not {value}.")


def existing_user(name: str) -> User:
    if user := find_user(name):
        return user
    known = ", ".join(sorted(User.objects.values_list("username", flat=True), key=sort_key))
    raise CommandError(f"Nobody is called {name}. Accounts: {known or 'none yet'}.")
