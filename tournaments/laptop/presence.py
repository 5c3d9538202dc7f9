"""Whether a request comes from the laptop itself, and whether its sender has proved to be there."""

import time
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest

from tournaments.laptop import links

_OWN = {"127.0.0.1", "::1", "::ffff:127.0.0.1", "localhost"}
_OF_A_PROXY = ("Forwarded", "Via", "X-Real-Ip", "X-Forwarded-For", "X-Forwarded-Host")
_PROVED_AT = "proved_at"
_PROOF_SECONDS = 15 * 60


def is_public_server() -> bool:
    return settings.SITE_URL.startswith("https://")


def is_at_laptop(request: HttpRequest) -> bool:
    """A proxy on this computer connects from loopback too, but gives itself away by its headers.

    One that adds none and rewrites `Host` has its forms refused by the CSRF check of `Origin`.
    """
    if is_public_server() or request.is_secure():
        return False
    host = urlsplit(f"//{request.get_host()}").hostname
    ends = {host, request.META.get("REMOTE_ADDR"), request.META.get("SERVER_NAME")}
    return ends <= _OWN and not any(header in request.headers for header in _OF_A_PROXY)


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
