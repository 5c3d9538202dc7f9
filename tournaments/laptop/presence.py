"""Whether a request comes from the laptop itself, and whether its sender has proved to be there."""

import time
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest

from tournaments.laptop import links

_OWN = {"127.0.0.1", "::1", "::ffff:127.0.0.1", "localhost"}
_OF_A_PROXY = ("HTTP_FORWARDED", "HTTP_VIA", "HTTP_X_REAL_IP", "HTTP_X_FORWARDED_")
_PROVED_AT = "proved_at"
_PROOF_SECONDS = 15 * 60


def is_public_server() -> bool:
    return settings.SITE_URL.startswith("https://")


def is_at_laptop(request: HttpRequest) -> bool:
    """A proxy on this computer connects from loopback too, but its headers show what it is.

    One that adds none and rewrites `Host` has its forms refused by the CSRF check of `Origin`.
    """
    # No browser speaks HTTP/1.0, but nginx has long done so unless it was told otherwise.
    is_relayed = request.META.get("SERVER_PROTOCOL") == "HTTP/1.0"
    if is_relayed or is_public_server() or request.is_secure():
        return False
    host = urlsplit(f"//{request.get_host()}").hostname
    ends = {host, request.META.get("REMOTE_ADDR"), request.META.get("SERVER_NAME")}
    return ends <= _OWN and not any(name.startswith(_OF_A_PROXY) for name in request.META)


def prove(request: HttpRequest, key: str) -> None:
    """Uses up a one-time link, and notes in the session that it was good."""
    if is_at_laptop(request) and links.use(key):
        request.session.cycle_key()
        request.session[_PROVED_AT] = time.time()


def is_proved(request: HttpRequest) -> bool:
    """Anyone with an account on this computer can reach loopback, so that alone is no proof."""
    age = time.time() - request.session.get(_PROVED_AT, 0)
    return abs(age) < _PROOF_SECONDS and is_at_laptop(request)


def forget_proof(request: HttpRequest) -> None:
    request.session.pop(_PROVED_AT, None)
