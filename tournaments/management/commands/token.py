from argparse import ArgumentParser
from typing import Any

from tournaments.management.arguments import existing_user
from tournaments.management.base import DatabaseCommand
from tournaments.services import accounts


class Command(DatabaseCommand):
    help = "Prints an organiser's API token, creating the organiser if needed."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", help="the organiser's user name")
        parser.add_argument("--revoke", action="store_true", help="stop the token from working")

    def handle(self, *, name: str, revoke: bool, **options: Any) -> None:
        if revoke:
            accounts.revoke_token(existing_user(name))
        else:
            self.stdout.write(accounts.token_for(accounts.organiser_named(name)))
