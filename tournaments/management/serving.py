"""What `serve` and `start` share: one start at a time, the greeting, and the browser."""

import os
import socket
import sys
import threading
import webbrowser
from collections.abc import Callable
from contextlib import ExitStack, suppress

from django.conf import settings
from django.db import connection
from django.urls import reverse
from filelock import FileLock, Timeout

from tournaments.accounts.invitations import invite_first_organiser
from tournaments.backups import files
from tournaments.backups.scheduler import scheduled_backups
from tournaments.common import addresses, notes
from tournaments.copies.threads import keeping_copies
from tournaments.laptop import links, running
from tournaments.management import server
from tournaments.management.awake import kept_awake
from tournaments.management.base import (
    PlainCommand,
    explained_faults,
    in_data_folder,
    prepare_database,
)
from tournaments.management.demo_thread import playing_demos
from tournaments.printing import pdf_available


class ServingCommand(PlainCommand):
    def run_site(
        self,
        listen: Callable[[], tuple[str, socket.socket]],
        *,
        port: int | None,
        opens: bool,
        lan: bool,
        workers: int = 1,
    ) -> None:
        """`listen` gives the host and its socket. `port` is None unless one was asked for."""
        with explained_faults(), ExitStack() as serving:
            with ExitStack() as starting:
                with in_data_folder():
                    starting.enter_context(FileLock(settings.DATA / "starting.lock"))
                    is_first = _try_lock(running.running_lock(), serving)
                there = notes.read("running-at")
                # Before any migration, which must not happen under a server that is running.
                if opens and not is_first and port in (None, running.host_and_port(there)[1]):
                    starting.close()
                    self._say(f"Bondebridge is already running at {there}/")
                    webbrowser.open(_one_time_link(there))
                    return
                self.prepare(alone=is_first)
                # The port comes first, so that a start that fails leaves the first link working.
                host, listener = listen()
                serving.enter_context(listener)
                port = listener.getsockname()[1]
                os.environ[addresses.LISTENING] = addresses.address_of(host, port)
                if is_first:
                    notes.try_write("running-at", running.own_address(host, port))
            serving.enter_context(scheduled_backups())
            serving.enter_context(playing_demos())
            serving.enter_context(keeping_copies())
            lines = _address_lines(host, port, lan)
            if lan:
                lines.append(
                    "This computer stays awake while it serves. Leave its lid open."
                    if serving.enter_context(kept_awake())
                    else "Turn off sleep in this computer's power settings, and leave its lid open."
                )
            if workers > 1 and sys.platform == "win32":
                workers = 1
                lines.append("One process serves. On Windows, several could hold few phones.")
            here, first = running.own_address(host, port), ""
            if invitation := invite_first_organiser():
                first = reverse("join", args=[invitation.key])
                link = (settings.SITE_URL or here) + first
                lines += ["", "Open this link to create the first organiser. It works once:", link]
            self._say(*lines, "", "Ctrl-C stops the server.")
            connection.close()
            if opens:
                link = here + first if first else _one_time_link(here)
                threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()
                # Trying a browser takes seconds, which the first print then need not wait.
                threading.Thread(target=pdf_available, daemon=True).start()
            server.serve(listener, workers)

    def prepare(self, *, alone: bool) -> None:
        """`alone` is whether no other server runs on this data folder."""
        prepare_database()

    def _say(self, *lines: str) -> None:
        self.stdout.write("\n".join(lines))
        self.stdout.flush()


def _try_lock(lock: FileLock, stack: ExitStack) -> bool:
    with suppress(Timeout):
        stack.enter_context(lock)
    return lock.is_locked


def _one_time_link(address: str) -> str:
    try:
        return address + reverse("opened", args=[links.new_key()])
    except OSError:
        # A full disk must not keep the organiser from the pages that say so.
        return address + reverse("sign_in")


def _address_lines(host: str, port: int, lan: bool) -> list[str]:
    kept_in = settings.DATA if files.live_file() else "PostgreSQL"
    return [
        f"Bondebridge is at {running.own_address(host, port)}/",
        f"Its data is in {kept_in}",
        *_for_phones(
            addresses.address_of(host, port), lan or host in (addresses.EVERY_NETWORK, "::")
        ),
    ]


def _for_phones(listening: str, wanted: bool) -> list[str]:
    address = settings.SITE_URL or addresses.address_for_phones(listening)
    if not address and wanted:
        return ["This computer is on no network that phones can reach. Join the hall's wifi."]
    if not address:
        return ["Only this computer can open it. Let phones in on the page “This computer”."]
    if not wanted:
        return [f"Links and QR codes carry {address}/"]
    lines = ["", f"Phones on the same network open {address}/", addresses.qr_text(f"{address}/")]
    if not settings.SITE_URL and (others := addresses.hall_addresses()[1:]):
        lines.append(
            f"If that fails, choose another on the page “This computer”: {', '.join(others)}"
        )
    return lines
