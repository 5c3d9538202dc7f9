"""Where an event may be carried on. Open pages learn it while their own site still answers."""

from hashlib import blake2s
from typing import TypedDict

from tournaments.common.addresses import site_of
from tournaments.models import CopyKind, Event


class Spare(TypedDict):
    site: str
    slug: str
    in_touch: bool


class Homes(TypedDict):
    # The same on a home and its spares. Another event may have come to a spare's address.
    identity: str
    is_home: bool
    generation: int
    spares: list[Spare]


def homes_of(event: Event) -> Homes:
    spares = event.followers.filter(kind=CopyKind.SPARE).exclude(slug="")
    return {
        "identity": blake2s(event.home_secret.encode(), digest_size=8).hexdigest(),
        "is_home": not event.copy,
        "generation": event.generation,
        "spares": [
            {"site": site_of(spare.link), "slug": spare.slug, "in_touch": not spare.fault}
            for spare in spares
        ],
    }
