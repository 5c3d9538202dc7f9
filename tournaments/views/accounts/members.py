"""Who helps to run an event."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from tournaments.accounts import invitations
from tournaments.common.exceptions import Refused
from tournaments.models import Event, Role
from tournaments.views.accounts.links import open_links
from tournaments.views.decorators import MemberRequest, member_required
from tournaments.views.responses import report_success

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


@member_required(Role.OWNER)
@require_POST
def invite(request: MemberRequest, event: Event) -> HttpResponse:
    role = _OFFERED.get(request.POST.get("role", ""))
    if role is None:
        raise Refused(_("Choose whether to invite a desk helper or a co-organiser."))
    invitations.invite(event, role)
    return redirect(reverse("members", args=[event.slug], fragment="links"))


@member_required(Role.OWNER)
@require_POST
def cancel_invitation(request: MemberRequest, event: Event, number: int) -> HttpResponse:
    invitations.cancel(event, number)
    report_success(request, _("The link no longer works."))
    return redirect("members", event.slug)


@member_required(Role.OWNER)
@require_POST
def remove(request: MemberRequest, event: Event, number: int) -> HttpResponse:
    member = get_object_or_404(event.members.select_related("user"), pk=number)
    invitations.remove(member)
    report_success(
        request, _("%(name)s no longer helps with this event.") % {"name": member.user.username}
    )
    return redirect("members", event.slug)
