import socket
from argparse import ArgumentParser
from contextlib import suppress
from typing import Any

from filelock import Timeout

from tournaments.backups import restoring
from tournaments.backups.scheduler import serving_lock
from tournaments.common import addresses, notes
from tournaments.common.exceptions import Unavailable
from tournaments.laptop import running
from tournaments.management import accepting
from tournaments.management.arguments import between
from tournaments.management.serving import ServingCommand

_USUAL_PORTS = range(8000, 8020)


class Command(ServingCommand):
    help = "What a double click does: serves as last time and opens the site, or only opens it."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--port",
            type=between(0, 65535),
            help="default: as last time, or the first free from 8000",
        )

    def handle(self, *, port: int | None, **options: Any) -> None:
        host, last_port = running.host_and_port(notes.read("last-listened"))
        # Printed QR codes carry the port, so the last one comes first.
        ports = [last_port, *_USUAL_PORTS, 0] if port is None else [port]
        lan = host == addresses.EVERY_NETWORK
        self.run_site(lambda: (host, _first_free(host, ports)), port=None, opens=True, lan=lan)

    def prepare(self, *, alone: bool) -> None:
        if alone:
            _refuse_beside_another_server()
        # A damaged database would keep the organiser from the page that restores a backup.
        if alone and (aside := restoring.set_aside_if_damaged()):
            self.stdout.write(f"The database was damaged, and is set aside in {aside}")
        super().prepare(alone=alone)


def _refuse_beside_another_server() -> None:
    """Release 0.1.0 does not say where it runs, and could save nothing after a migration."""
    try:
        with serving_lock():
            pass
    except Timeout:
        sentence = "Another Bondebridge is using this data folder. Stop it, and start this again."
        raise Unavailable(sentence, code="in_use") from None


def _first_free(host: str, ports: list[int]) -> socket.socket:
    for port in ports[:-1]:
        with suppress(Unavailable):
            listener = accepting.listen(host, port)
            break
    else:
        listener = accepting.listen(host, ports[-1])
    notes.try_write("last-listened", addresses.address_of(host, listener.getsockname()[1]))
    return listener
