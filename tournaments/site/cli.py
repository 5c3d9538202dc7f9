"""The `bondebridge` command."""

import io
import os
import sys
from difflib import get_close_matches

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line, get_commands, load_command_class

from tournaments import __version__

_PROGRAM = "bondebridge"
_WRONG_USAGE, _INTERRUPTED = 2, 130


def main() -> None:
    prepare_process()
    try:
        _run(sys.argv[1:])
        sys.stdout.flush()
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED)
    except BrokenPipeError:
        # The reader has seen enough, as `head` does. Python would complain again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def prepare_process() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tournaments.site.settings")
    for stream in (sys.stdout, sys.stderr):
        # A pipe on Windows would otherwise fail on the first name outside its code page.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


def _run(arguments: list[str]) -> None:
    try:
        django.setup()
    except (ImproperlyConfigured, ValueError) as error:
        sys.exit(f"A setting is wrong: {error}")
    match arguments:
        case ["help" | "--help" | "-h"]:
            print(_overview())
        case ["--version" | "version"]:
            print(_PROGRAM, __version__)
        case []:
            execute_from_command_line([_PROGRAM, "serve"])
        case [option, *_] if option.startswith("-"):
            execute_from_command_line([_PROGRAM, "serve", *arguments])
        case ["help", name, *_] | [name, *_]:
            if not name.startswith("-") and name not in get_commands():
                _refuse_unknown(name)
            execute_from_command_line([_PROGRAM, *arguments])


def _own_commands() -> list[str]:
    names = (name for name, app in get_commands().items() if app == "tournaments")
    return sorted(names, key=lambda name: (name != "serve", name))


def _overview() -> str:
    commands = [
        f"  {name:<10}{load_command_class('tournaments', name).help}" for name in _own_commands()
    ]
    return "\n".join(
        [
            f"Usage: {_PROGRAM} COMMAND [ARGUMENTS]",
            "",
            *commands,
            "",
            f"Without a command it serves. `{_PROGRAM} COMMAND --help` lists a command's options.",
            f"Django's own commands work too: `{_PROGRAM} help --commands` lists them all.",
        ]
    )


def _refuse_unknown(name: str) -> None:
    guesses = [f"Did you mean {guess}?" for guess in get_close_matches(name, _own_commands(), 1)]
    listing = f"`{_PROGRAM} --help` lists the commands."
    print(f"There is no command {name}.", *guesses, listing, file=sys.stderr)
    sys.exit(_WRONG_USAGE)
