from argparse import ArgumentParser
from typing import Any

from tournaments.common import addresses
from tournaments.management import accepting
from tournaments.management.arguments import between
from tournaments.management.serving import ServingCommand


class Command(ServingCommand):
    help = "Migrates, then serves: to this computer only, unless --lan or --host is given."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=between(0, 65535), help="default: 8000")
        parser.add_argument(
            "--lan", action="store_true", help="serve the hall's network too, and stay awake"
        )
        parser.add_argument("--host", help="listen on this address")
        parser.add_argument(
            "--workers", type=between(1, 64), default=1, metavar="N", help="processes; default: 1"
        )
        parser.add_argument("--open", action="store_true", help="open the site in the browser")

    def handle(
        self, *, port: int | None, lan: bool, host: str, workers: int, **options: Any
    ) -> None:
        host = host or (addresses.EVERY_NETWORK if lan else addresses.THIS_COMPUTER)
        self.run_site(
            lambda: (host, accepting.listen(host, 8000 if port is None else port)),
            port=port,
            opens=options["open"],
            lan=lan,
            workers=workers,
        )
