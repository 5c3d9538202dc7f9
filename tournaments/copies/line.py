"""The only place where the site calls out. It follows no redirect and uses no proxy."""

import http.client
import socket
import ssl
import threading
from contextlib import closing, suppress
from functools import cache
from urllib.parse import urlsplit

import certifi
import msgspec
from django.utils.translation import gettext as _

from tournaments.common import limits
from tournaments.common.exceptions import Conflict
from tournaments.copies.format import Reply, Sending, encode, proof_of
from tournaments.models import Follower

_CONNECTING_SECONDS, _ANSWERING_SECONDS = 5, 10
# On a line slower than this, a sending is given up.
_BYTES_A_SECOND = 10_000


class LineFault(Conflict):
    """`words` are the follower's own."""

    def __init__(self, fault: str, words: str = "") -> None:
        super().__init__(_in_words(fault, words), code=f"follower_{fault}", attr="link")
        self.fault, self.words = fault, words


class _Error(msgspec.Struct):
    detail: str


class _Errors(msgspec.Struct):
    errors: list[_Error]


def fault_of(follower: Follower) -> str | None:
    if follower.paused:
        return _("Nothing is sent until the site's first organiser says so.")
    return _in_words(follower.fault, follower.fault_detail) if follower.fault else None


def ask(follower: Follower, sending: Sending) -> Reply:
    """A reply that tells of a newer home is believed only with its proof."""
    event = follower.event
    reply = call(follower.link, encode(sending), event.language)
    if reply.generation > sending.generation and reply.proof != proof_of(event, reply.generation):
        raise LineFault("nonsense")
    return reply


def call(link: str, body: bytes, language: str) -> Reply:
    try:
        status, content = _post(link, body, language)
    except ssl.SSLCertVerificationError:
        raise LineFault("untrusted") from None
    except (OSError, UnicodeError):
        raise LineFault("unreachable") from None
    except http.client.HTTPException:
        raise LineFault("nonsense") from None
    if status == 404:
        raise LineFault("revoked")
    with suppress(ValueError, RecursionError, IndexError, msgspec.MsgspecError):
        if status == 200:
            return msgspec.json.decode(content, type=Reply)
        detail = msgspec.json.decode(content, type=_Errors).errors[0].detail
        raise LineFault("refused", "".join(filter(str.isprintable, detail))[: limits.REASON_LENGTH])
    raise LineFault("unreachable" if status in (502, 503, 504) else "nonsense")


def _post(link: str, body: bytes, language: str) -> tuple[int, bytes]:
    where = urlsplit(link)
    line = (
        http.client.HTTPSConnection(where.netloc, timeout=_CONNECTING_SECONDS, context=_trust())
        if where.scheme == "https"
        else http.client.HTTPConnection(where.netloc, timeout=_CONNECTING_SECONDS)
    )
    with closing(line):
        line.connect()
        seconds = _ANSWERING_SECONDS + len(body) / _BYTES_A_SECOND
        line.sock.settimeout(seconds)
        # The timeout alone would let an answer drip in for ever.
        deadline = threading.Timer(seconds, _hang_up, [line.sock])
        deadline.daemon = True
        deadline.start()
        try:
            headers = {"Content-Type": "application/gzip", "Accept-Language": language}
            line.request("POST", where.path, body, headers)
            with line.getresponse() as reply:
                return reply.status, reply.read(limits.BODY_BYTES)
        finally:
            deadline.cancel()


@cache
def _trust() -> ssl.SSLContext:
    """The machine's roots and Mozilla's. Python may find none on macOS, or in the download."""
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())
    return context


def _hang_up(line: socket.socket) -> None:
    with suppress(OSError):
        line.shutdown(socket.SHUT_RDWR)


def _in_words(fault: str, words: str) -> str:
    return {
        "unreachable": _("The other computer does not answer."),
        "untrusted": _(
            "The other computer's certificate is not trusted. Check the link, this computer's "
            "date, and whether the wifi wants you to sign in."
        ),
        "revoked": _("The other computer does not know this link. It is mistyped or revoked."),
        "nonsense": _("The answer is not that of a Bondebridge site."),
        "refused": _("The other computer says: %(words)s") % {"words": words},
        "unsent": _("This computer could not put the event together to send it."),
    }[fault]
