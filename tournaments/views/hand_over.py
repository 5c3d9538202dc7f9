"""Taking an event from a server to the hall, and handing it back."""

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import include, path
from django.utils.translation import gettext as _

from tournaments.common.addresses import site_address
from tournaments.copies import borrowing, lending
from tournaments.models import Event, Loan
from tournaments.views.decorators import MemberRequest, member_action, member_required
from tournaments.views.responses import redirect_with


@member_required()
def take_to_hall(request: MemberRequest, event: Event) -> HttpResponse:
    if request.method == "POST":
        site, again = site_address(request), "again" in request.POST
        return lending.download_for_the_hall(event, site, again=again, by=request.actor)
    return render(request, "copies/take_to_hall.html", {"event": event})


@member_required()
def unlock(request: MemberRequest, event: Event) -> HttpResponse:
    if request.method == "POST":
        lending.unlock(event, request.POST.get("loan"), by=request.actor)
        done = _("The event is unlocked, and is run here again.")
        return redirect_with(request, done, "control", event.slug)
    if not Loan.of(event):
        return redirect("control", event.slug)
    return render(request, "copies/unlock.html", {"event": event})


@member_action()
def follow_rival(request: MemberRequest, event: Event) -> HttpResponse:
    lending.follow_the_rival(event, request.POST.get("rival"))
    done = _("The other computer is followed from now on.")
    return redirect_with(request, done, "control", event.slug)


@member_action()
def hand_back(request: MemberRequest, event: Event) -> HttpResponse:
    borrowing.hand_back(event, request.user, unfinished="unfinished" in request.POST)
    return redirect_with(request, _("The server has the whole event."), "control", event.slug)


@member_action()
def keep_here(request: MemberRequest, event: Event) -> HttpResponse:
    borrowing.keep_here(event)
    return redirect_with(request, _("The event is run here again."), "control", event.slug)


_of_an_event = [
    path("take-to-hall/", take_to_hall, name="take_to_hall"),
    path("unlock/", unlock, name="unlock"),
    path("follow-the-other/", follow_rival, name="follow_rival"),
    path("hand-back/", hand_back, name="hand_back"),
    path("keep-here/", keep_here, name="keep_here"),
]

urlpatterns = [path("o/<slug:slug>/copies/", include(_of_an_event))]
