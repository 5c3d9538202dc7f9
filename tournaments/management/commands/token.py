from argparse import ArgumentParser
from typing import Any

from tournaments.accounts import users
from tournaments.management.arguments import existing_user
from tournaments.management.base import DatabaseCommand


class Command(DatabaseCommand):
    help = "Prints an organiser's API token, creating the organiser if needed."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", help="the organiser's user name")
        parser.add_argument("--revoke", action="store_true", help="stop the token from working")
        parser.add_argument(
            "--first",
            action="store_true",
            help="make it the site's first organiser, if it has none",
        )

    def handle(self, *, name: str, revoke: bool, first: bool, **options: Any) -> None:
        if revoke:
            users.revoke_token(existing_user(name))
        else:
            user = users.get_or_create_organiser(name)
            if first and not users.make_first_organiser(user):
                self.stderr.write("The site has a first organiser already, and keeps that one.")
            self.stdout.write(users.token_for(user))
