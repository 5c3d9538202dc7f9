"""What the day depends on. `doctor` and the organiser's page show the same list."""

import shutil
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from typing import Literal
from urllib.parse import urlsplit

from django.conf import settings
from django.db import DatabaseError, connection, transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.backups import status
from tournaments.common import limits
from tournaments.common.addresses import hall_addresses, reaches_phones
from tournaments.common.networks import networks
from tournaments.core.transactions import site_transaction
from tournaments.models import Attempt, Event, Player

_LITTLE_ROOM = 200 * limits.MB
# Diplomas are printed after an event is finished.
_STILL_PRINTING = timedelta(days=7)


@dataclass(frozen=True)
class Check:
    name: str
    # An event can be run despite a warning, but not despite an error.
    level: Literal["success", "warning", "error"]
    finding: str
    # A template that the page adds, with the steps to take.
    remedy: str = ""


def checks(address: str | None, *, makes_pdfs: bool) -> list[Check]:
    """`address` is what links and QR codes carry, or None if there is no such address."""
    return [_database(), _pdf_libraries(makes_pdfs), _address(address), _backups()]


def fonts(
    events: QuerySet[Event], unprintable: Callable[[QuerySet[Player]], list[str]]
) -> list[Check]:
    """A warning if there are names in current events that would print as boxes, else nothing."""
    current = events.exclude(finished_at__lt=timezone.now() - _STILL_PRINTING)
    try:
        names = unprintable(Player.objects.filter(event__in=current))
    except DatabaseError:
        # The database has a check of its own.
        return []
    parts = [
        _(
            "No font on this computer has all the letters for these players, "
            "so they may print as boxes:"
        ),
        ", ".join(dict.fromkeys(names)) + ".",
        _(
            "Install a font that has the letters, such as Noto, and start Bondebridge again. "
            "Or write the names in Latin letters."
        ),
    ]
    return [Check(_("Fonts"), "warning", " ".join(parts))] if names else []


def is_ready(found: list[Check]) -> bool:
    return all(check.level == "success" for check in found)


def _database() -> Check:
    name = _("Database")
    try:
        _try_database()
    except DatabaseError as error:
        return Check(name, "error", _("Scores cannot be saved: %(fault)s") % {"fault": error})
    free = shutil.disk_usage(settings.DATA).free
    if free < _LITTLE_ROOM:
        finding = _("The disk has only %(free)d MB left. Make room before play begins.")
        return Check(name, "warning", finding % {"free": free // limits.MB})
    finding = _("%(kind)s is sound, and scores can be saved.") % {"kind": connection.display_name}
    return Check(name, "success", finding)


def _try_database() -> None:
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            (verdict,) = cursor.execute("PRAGMA quick_check(1)").fetchone()
        if verdict != "ok":
            raise DatabaseError(verdict)
    with site_transaction():
        Attempt.objects.create(bucket="readiness", expires_at=timezone.now())
        transaction.set_rollback(True)


def _backups() -> Check:
    problems = " ".join(status.try_folders())
    level: Literal["success", "warning"] = "warning" if problems else "success"
    return Check(_("Backups"), level, problems or status.describe_schedule(), "backups/link.html")


def _pdf_libraries(makes_pdfs: bool) -> Check:
    name = _("PDF libraries")
    if makes_pdfs:
        return Check(name, "success", _("Score cards and results can be made as PDF."))
    finding = _(
        "Pango is missing, and no Chrome, Edge or Chromium can make PDFs here. "
        "Score cards and results open as pages for the browser to print instead."
    )
    return Check(name, "warning", finding, "printing/pango.html")


def _address(address: str | None) -> Check:
    name, remedy = _("Address"), "laptop/remedy.html"
    if address and reaches_phones(address):
        if _is_doubtful(address):
            finding = _(
                "Links and QR codes carry %(address)s, which belongs to a VPN or a virtual "
                "machine, and no phone has reached it. Join the hall's wifi, or choose the address."
            )
            return Check(name, "warning", finding % {"address": address}, remedy)
        finding = _("Links and QR codes carry %(address)s")
        return Check(name, "success", finding % {"address": address}, remedy)
    if settings.SITE_URL:
        finding = _("BONDEBRIDGE_URL is %(address)s, which no phone can open. Change or unset it.")
        return Check(name, "warning", finding % {"address": address})
    if hall_addresses():
        finding = _("Only this computer can open the site, until phones are let in.")
    else:
        finding = _("This computer is on no network. Join the hall's wifi, and let phones in.")
    return Check(name, "warning", finding, remedy)


def _is_doubtful(address: str) -> bool:
    carried = (one for one in networks() if one.ip == urlsplit(address).hostname)
    return any(one.virtual and not (one.reached or one.chosen) for one in carried)
