import sys
from argparse import ArgumentParser
from getpass import getpass
from typing import Any

from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.core.management.base import CommandError

from tournaments.accounts import users
from tournaments.management.arguments import existing_user
from tournaments.management.base import DatabaseCommand


class Command(DatabaseCommand):
    help = "Sets a new password, typed at the prompt or read from standard input."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", help="the account's user name")

    def handle(self, *, name: str, **options: Any) -> None:
        user = existing_user(name)
        password = _typed_twice() if sys.stdin.isatty() else sys.stdin.readline().rstrip("\r\n")
        try:
            validate_password(password, user)
        except ValidationError as error:
            raise CommandError(" ".join(error.messages)) from error
        users.set_password(user, password)
        self.stdout.write(f"{user.username} can now sign in with the new password.")


def _typed_twice() -> str:
    try:
        password, again = getpass("New password: "), getpass("The same again: ")
    except EOFError:
        raise CommandError("No password was typed. Nothing has changed.") from None
    if password != again:
        raise CommandError("The two passwords differ. Nothing has changed.")
    return password
