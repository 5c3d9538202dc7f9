"""Letting the hall's phones in, shutting them out, and the address that they are given."""

from django.utils.translation import gettext as _

from tournaments.common import addresses, notes
from tournaments.common.exceptions import Refused, Unavailable
from tournaments.core import history
from tournaments.core.transactions import changes_event, even_on_a_copy
from tournaments.laptop import running
from tournaments.models import Event


def are_let_in() -> bool:
    return running.listening()[0] in (addresses.EVERY_NETWORK, "::")


def let_in() -> None:
    _move(addresses.EVERY_NETWORK, running.listening()[1])


def shut_out() -> None:
    """Also ends the connections that they have open."""
    _move(addresses.THIS_COMPUTER, running.listening()[1])


def change_port(port: int) -> None:
    _move(running.listening()[0], port)


def choose_address(ip: str) -> None:
    """An empty one leaves the choice to the site."""
    notes.write("hall-address", ip)
    _renew_qr_codes()


def _move(host: str, port: int) -> None:
    if not running.controls.move:
        raise Refused(_("The options that the site was started with decide who can reach it."))
    if (host, port) == running.listening():
        return
    try:
        running.controls.move(host, port)
    except Unavailable as refusal:
        sentence = _("Port %(port)d is taken by another program, or is not allowed. Try another.")
        raise Refused(sentence % {"port": port}, attr="port") from refusal
    _renew_qr_codes()


def _renew_qr_codes() -> None:
    """Kept pages are made again, and an open hall screen fetches its new code."""
    for event in Event.objects.all():
        with even_on_a_copy():
            changes_event(history.outdate_pages)(event)
