"""Invitations as they are shown to whoever passes them on."""

from dataclasses import dataclass

from django.http import HttpRequest
from django.urls import reverse

from tournaments.accounts.users import open_invitations
from tournaments.common.addresses import reaches_phones, site_address
from tournaments.common.qr_codes import qr_image
from tournaments.models import Event, Invitation


@dataclass(frozen=True)
class Link:
    invitation: Invitation
    address: str
    # None when no other device could open the address.
    qr_image: str | None
    cancel: str


def open_links(request: HttpRequest, event: Event | None) -> list[Link]:
    """The event's unused invitations, or without an event the site's. The newest comes first."""
    site = site_address(request)
    links = []
    for invitation in open_invitations().filter(event=event, first=False).reverse():
        address = site + reverse("join", args=[invitation.key])
        cancel = (
            reverse("cancel_member_invitation", args=[event.slug, invitation.pk])
            if event
            else reverse("cancel_organiser_invitation", args=[invitation.pk])
        )
        code = qr_image(address) if reaches_phones(site) else None
        links.append(Link(invitation, address, code, cancel))
    return links
