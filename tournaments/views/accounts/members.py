"""Who helps to run an event, and the links that invite them."""

from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from tournaments.accounts import invitations
from tournaments.accounts.users import open_invitations
from tournaments.common.addresses import qr_image, reaches_phones, site_address
from tournaments.common.exceptions import Refused
from tournaments.models import Event, Invitation, Role, Series
from tournaments.views.decorators import MemberRequest, member_action, member_required
from tournaments.views.responses import redirect_with, report_success

_OFFERED = {"desk": Role.DESK, "organiser": Role.ORGANISER}


@member_required()
def members(request: MemberRequest, event: Event) -> HttpResponse:
    owns = request.actor.may(Role.OWNER)
    context = {
        "event": event,
        "members": event.members.select_related("user").order_by("-role", "pk"),
        "owns": owns,
        "owner_role": Role.OWNER,
        "links": open_links(request, event) if owns else [],
    }
    return render(request, "accounts/members.html", context)


@member_action(Role.OWNER)
def invite(request: MemberRequest, event: Event) -> HttpResponse:
    role = _OFFERED.get(request.POST.get("role", ""))
    if role is None:
        raise Refused(_("Choose whether to invite a desk helper or a co-organiser."))
    invitations.invite(event, role)
    return redirect(reverse("members", args=[event.slug], fragment="links"))


@member_action(Role.OWNER)
def cancel_invitation(request: MemberRequest, event: Event, number: int) -> HttpResponse:
    invitations.cancel(event, number)
    return redirect_with(request, _("The link no longer works."), "members", event.slug)


@member_action(Role.OWNER)
def remove(request: MemberRequest, event: Event, number: int) -> HttpResponse:
    member = get_object_or_404(event.members.select_related("user"), pk=number)
    invitations.remove(member)
    report_success(
        request, _("%(name)s no longer helps with this event.") % {"name": member.user.username}
    )
    return redirect("members", event.slug)


@dataclass(frozen=True)
class Link:
    invitation: Invitation
    address: str
    # None when no other device could open the address.
    qr_image: str | None
    cancel: str


def open_links(
    request: HttpRequest, event: Event | None, series: Series | None = None
) -> list[Link]:
    """The unused invitations of the event, the series or else the site. The newest comes first."""
    site = site_address(request)
    links = []
    for invitation in open_invitations().filter(event=event, series=series, first=False).reverse():
        address = site + reverse("join", args=[invitation.key])
        if event:
            cancel = reverse("cancel_member_invitation", args=[event.slug, invitation.pk])
        elif series:
            cancel = reverse("cancel_series_invitation", args=[series.slug, invitation.pk])
        else:
            cancel = reverse("cancel_organiser_invitation", args=[invitation.pk])
        code = qr_image(address) if reaches_phones(site) else None
        links.append(Link(invitation, address, code, cancel))
    return links
