import os
import threading
import webbrowser
from argparse import ArgumentParser
from contextlib import ExitStack
from typing import Any

from django.conf import settings
from django.db import connection
from django.urls import reverse

from tournaments.accounts.invitations import invite_first_organiser
from tournaments.backups import files
from tournaments.backups.scheduler import scheduled_backups
from tournaments.common import addresses
from tournaments.common.addresses import qr_text
from tournaments.management import server
from tournaments.management.arguments import between
from tournaments.management.awake import kept_awake
from tournaments.management.base import DatabaseCommand
from tournaments.management.demo_thread import playing_demos


class Command(DatabaseCommand):
    help = "Migrates, then serves: to this computer only, unless --lan or --host is given."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=between(0, 65535), default=8000, help="default: 8000")
        parser.add_argument(
            "--lan", action="store_true", help="serve the hall's network too, and stay awake"
        )
        parser.add_argument("--host", help="listen on this address")
        parser.add_argument(
            "--workers", type=between(1, 64), default=1, metavar="N", help="processes; default: 1"
        )
        parser.add_argument("--open", action="store_true", help="open the site in the browser")

    def handle(self, *, port: int, lan: bool, host: str, workers: int, **options: Any) -> None:
        host = host or (addresses.EVERY_NETWORK if lan else "127.0.0.1")
        with ExitStack() as running:
            # The port comes first, so that a second start leaves the first one's link working.
            listener = running.enter_context(server.listen(host, port))
            running.enter_context(scheduled_backups())
            running.enter_context(playing_demos())
            port = listener.getsockname()[1]
            listening = os.environ[addresses.LISTENING] = addresses.address_of(host, port)
            everywhere = host in (addresses.EVERY_NETWORK, "::")
            here = addresses.address_of("127.0.0.1", port) if everywhere else listening
            kept_in = settings.DATA if files.live_file() else "PostgreSQL"
            lines = [f"Bondebridge is at {here}/", f"Its data is in {kept_in}"]
            lines += _for_phones(listening, lan or everywhere)
            if lan:
                awake = running.enter_context(kept_awake())
                lines.append(
                    "This computer stays awake while it serves. Leave its lid open."
                    if awake
                    else "Turn off sleep in this computer's power settings, and leave its lid open."
                )
            start = reverse("sign_in")
            if invitation := invite_first_organiser():
                start = reverse("join", args=[invitation.key])
                link = (settings.SITE_URL or here) + start
                lines += ["", "Open this link to create the first organiser. It works once:", link]
            self.stdout.write("\n".join([*lines, "", "Ctrl-C stops the server."]))
            self.stdout.flush()
            connection.close()
            if options["open"]:
                threading.Thread(target=webbrowser.open, args=[here + start], daemon=True).start()
            server.serve(listener, workers)


def _for_phones(listening: str, wanted: bool) -> list[str]:
    address = settings.SITE_URL or addresses.address_for_phones(listening)
    if not address and wanted:
        return ["This computer is on no network that phones can reach. Join the hall's wifi."]
    if not address:
        return ["Only this computer can open it. To let phones in, start with: serve --lan"]
    if not wanted:
        return [f"Links and QR codes carry {address}/"]
    lines = ["", f"Phones on the same network open {address}/", qr_text(f"{address}/")]
    if not settings.SITE_URL and (others := addresses.hall_addresses()[1:]):
        lines.append(f"If that fails, set BONDEBRIDGE_URL to another address: {', '.join(others)}")
    return lines
