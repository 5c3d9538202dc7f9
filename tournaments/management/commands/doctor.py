from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError

from tournaments import printing
from tournaments.common import addresses
from tournaments.events import readiness
from tournaments.management.arguments import between
from tournaments.management.base import DatabaseCommand, text_table
from tournaments.models import Event
from tournaments.printing.coverage import unprintable_names

_MARKS = {"success": "ok", "warning": "WARNING", "error": "FAILED"}


class Command(DatabaseCommand):
    help = "Checks what the day depends on, for a site served with --lan."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=between(1, 65535), default=8000, help="as for serve")

    def handle(self, *, port: int, **options: Any) -> None:
        listening = addresses.address_of(addresses.EVERY_NETWORK, port)
        checks = readiness.checks(
            settings.SITE_URL or addresses.address_for_phones(listening),
            makes_pdfs=printing.pdf_available(),
        )
        checks += readiness.fonts(Event.objects.all(), unprintable_names)
        self.stdout.write(text_table([(_MARKS[c.level], c.name, c.finding) for c in checks]))
        if failed := [check.finding for check in checks if check.level == "error"]:
            raise CommandError(" ".join(["Not ready.", *failed]))
        self.stdout.write(
            "\nReady. In the hall, let phones in and try one on the page “Ready for the day?”."
            if readiness.is_ready(checks)
            else "\nNot quite ready: see to the warnings before the day."
        )
