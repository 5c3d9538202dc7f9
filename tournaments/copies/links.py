"""The secret address that a follower makes, and that a home may call."""

import re
import secrets
from ipaddress import ip_address, ip_network
from urllib.parse import urlsplit

from django.contrib.auth.base_user import AbstractBaseUser
from django.utils.translation import gettext as _

from tournaments.accounts.users import may_create_events
from tournaments.common import limits
from tournaments.common.exceptions import Forbidden, Refused
from tournaments.core.transactions import site_transaction
from tournaments.models import CopyKind, CopyLink
from tournaments.models.tables import CODE_ALPHABET, new_key

_LOCAL_NETWORKS = [
    ip_network(network)
    for network in (
        "10.0.0.0/8",
        "172.16.0.0/12",
        "192.168.0.0/16",
        "127.0.0.0/8",
        "::1",
        "fc00::/7",
    )
]
_HOST = r"(?:[A-Za-z0-9.-]+|\[[0-9A-Fa-f:]+\])(?::\d{1,5})?"
_LINK = re.compile(rf"https?://{_HOST}/api/v1/follow/(public|spare|origin)/[\w-]+/", re.ASCII)
_KEY_AS_SHOWN = r"(?:[A-Za-z0-9]{4}[- ]?){3}"
_SHORT_CODE = re.compile(rf"(?:http://)?({_HOST}) ?/ ?({_KEY_AS_SHOWN})/?", re.ASCII)
_SPARE_KEY_LENGTH = 12
# In place of the kind, for the server that an event was taken from. It is a public copy that the
# event can be handed back to, and the key ends in the claim of the laptop that loaded the file.
ORIGIN, CLAIM_LENGTH = "origin", 16


def make_link(owner: AbstractBaseUser, kind: str) -> CopyLink:
    """A spare's key is short enough to be typed from one laptop's screen into another."""
    if not may_create_events(owner):
        raise Forbidden(_("Only the site's organisers can load events."), code="permission_denied")
    short = "".join(secrets.choice(CODE_ALPHABET) for _one in range(_SPARE_KEY_LENGTH))
    with site_transaction():
        key = short if kind == CopyKind.SPARE else new_key()
        return CopyLink.objects.create(owner_id=owner.pk, kind=kind, key=key)


def address_of(site: str, kind: str, key: str) -> str:
    return f"{site}/api/v1/follow/{kind}/{key}/"


def short_code(site: str, link: CopyLink) -> str:
    """Only a spare on the local network has one."""
    if link.kind != CopyKind.SPARE or not site.startswith("http://"):
        return ""
    return f"{site.removeprefix('http://')}/{'-'.join(re.findall('....', link.key))}"


def checked_link(typed: str) -> str:
    """The link that a link or a short code stands for. No name is looked up."""
    link = typed.strip()
    if re.fullmatch(_KEY_AS_SHOWN, link):
        sentence = _("Type the whole code, with the numbers before the slash.")
        raise Refused(sentence, code="not_a_link", attr="link")
    if short := _SHORT_CODE.fullmatch(link):
        link = address_of(
            f"http://{short[1]}", CopyKind.SPARE, re.sub("[- ]", "", short[2]).upper()
        )
    link = link.rstrip("/") + "/"
    if len(link) > limits.LINK_LENGTH or not _LINK.fullmatch(link) or not _has_address(link):
        sentence = _("This is not a link or a code from the page “Copies” on another computer.")
        raise Refused(sentence, code="not_a_link", attr="link")
    if link.startswith("http://") and not _is_local(urlsplit(link).hostname or ""):
        sentence = _("A link beyond the local network must begin with https://.")
        raise Refused(sentence, code="https_required", attr="link")
    return link


def refuse_own(typed: str) -> None:
    if CopyLink.objects.filter(key=checked_link(typed).split("/")[-2]).exists():
        sentence = _("This link was made here. Make one on the computer that is to have the copy.")
        raise Refused(sentence, code="own_link", attr="link")


def kind_of(link: str) -> CopyKind:
    """It stands in the link, so a follower cannot ask for more than the organiser agreed to."""
    return CopyKind.PUBLIC if is_origin(link) else CopyKind(link.split("/")[-3])


def is_origin(link: str) -> bool:
    return link.split("/")[-3] == ORIGIN


def _has_address(link: str) -> bool:
    try:
        return urlsplit(link).port != 0
    except ValueError:
        return False


def _is_local(host: str) -> bool:
    try:
        ip = ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".local")
    return any(ip in network for network in _LOCAL_NETWORKS)
