"""The site's own address, which links and QR codes carry."""

import io
import ipaddress
import os
import sys
from urllib.parse import urlsplit

import segno
from django.conf import settings
from django.http import HttpRequest
from django.utils.http import url_has_allowed_host_and_scheme

from tournaments.common import notes
from tournaments.common.networks import networks

# How `serve` tells its workers where it listens.
LISTENING = "BONDEBRIDGE_LISTENING"
EVERY_NETWORK = "0.0.0.0"
THIS_COMPUTER = "127.0.0.1"


def site_address(request: HttpRequest) -> str:
    """BONDEBRIDGE_URL, else the chosen address, else the one visited, else the likeliest."""
    if settings.SITE_URL:
        return settings.SITE_URL
    visited = f"{request.scheme}://{request.get_host()}"
    if reaches_phones(visited) and not _is_chosen():
        return visited
    return address_for_phones(os.environ.get(LISTENING, "")) or visited


def _is_chosen() -> bool:
    return bool(notes.read("hall-address")) and any(network.chosen for network in networks())


def address_of(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def address_for_phones(listening: str) -> str | None:
    """Looked up each time, since the laptop may join the hall's network after it has started."""
    where = urlsplit(listening)
    if where.hostname in (EVERY_NETWORK, "::"):
        return next((address_of(ip, where.port or 80) for ip in hall_addresses()), None)
    return listening if listening and reaches_phones(listening) else None


def reaches_phones(address: str) -> bool:
    host = urlsplit(address).hostname or ""
    try:
        ip = ipaddress.ip_address(host)
    except ValueError:
        return host.rpartition(".")[2] != "localhost"
    return not (ip.is_loopback or ip.is_unspecified)


def hall_addresses() -> list[str]:
    """This machine's IPv4 addresses, the likeliest first."""
    return [network.ip for network in networks()]


def is_this_machine(ip: str) -> bool:
    ip = ip.removeprefix("::ffff:")
    return ip == "::1" or ip.startswith("127.") or ip in hall_addresses()


def local_address(request: HttpRequest, address: str | None) -> str | None:
    """The address, if it leads to this site."""
    is_local = url_has_allowed_host_and_scheme(address, request.get_host())
    return address if address and is_local and address.isprintable() and "/" in address else None


_WHITE_ON_BLACK, _PLAIN = "\x1b[97;40m", "\x1b[0m"


def qr_image(address: str) -> str:
    """For an image's `src`. Black on white in the dark scheme too, since cameras need that."""
    return segno.make_qr(address).svg_data_uri(light="#fff", omitsize=True)


def qr_text(address: str) -> str:
    """For a terminal. The blocks are the code's light parts, so they need a dark background."""
    text = io.StringIO()
    segno.make_qr(address).terminal(text, border=2, compact=True)
    # Windows' console is dark already, and older ones would print the colour codes.
    if sys.stdout.isatty() and sys.platform != "win32":
        return "".join(
            f"{_WHITE_ON_BLACK}{line}{_PLAIN}\n" for line in text.getvalue().splitlines()
        )
    return text.getvalue()


def site_of(link: str) -> str:
    """The part of a follower's link that is no secret."""
    return link.partition("/api/")[0]
