"""Making a link on the computer that is to follow, giving it on the home, and taking over."""

from django import forms
from django.contrib import messages
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import include, path
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext
from django.views.decorators.http import require_POST

from tournaments.accounts.users import is_first_organiser, may_create_events
from tournaments.common import limits
from tournaments.common.addresses import reaches_phones, site_address
from tournaments.copies import leftovers, links, receiving, sending, taking_over
from tournaments.models import CopyKind, CopyLink, Event
from tournaments.views.decorators import (
    MemberRequest,
    member_action,
    member_required,
    sign_in_required,
)
from tournaments.views.desk.history import in_words
from tournaments.views.forms import post_data
from tournaments.views.left_out_wording import left_out_in_words
from tournaments.views.responses import errors_on, redirect_with, report_success


class LinkForm(forms.Form):
    link = forms.CharField(
        label=gettext_lazy("Link or code from the other computer"),
        max_length=limits.LINK_LENGTH,
        widget=forms.TextInput({"autocomplete": "off", "spellcheck": "false"}),
    )


def _links_of(request: HttpRequest) -> QuerySet[CopyLink]:
    """That of an event in the hall is ended by unlocking it."""
    own = CopyLink.objects.filter(owner_id=request.user.pk, revoked=False)
    return own.exclude(event__loans__is_out=True)


@sign_in_required
def copies(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated or not may_create_events(request.user):
        raise Http404
    if (kind := request.POST.get("kind")) in CopyKind.values:
        links.make_link(request.user, str(kind))
        return redirect("copies")
    site = site_address(request)
    own = _links_of(request).select_related("event").reverse()
    rows = [
        (one, links.address_of(site, one.kind, one.key), links.short_code(site, one)) for one in own
    ]
    return render(request, "copies/links.html", {"links": rows, "reachable": reaches_phones(site)})


@sign_in_required
@require_POST
def revoke_link(request: HttpRequest, pk: int) -> HttpResponse:
    receiving.revoke(get_object_or_404(_links_of(request), pk=pk))
    return redirect_with(request, _("The link is revoked."), "copies")


@member_required()
def followers(request: MemberRequest, event: Event) -> HttpResponse:
    form = LinkForm(post_data(request))
    if form.is_valid():
        with errors_on(form):
            sending.require_first_organiser(request.user)
            links.refuse_own(form.cleaned_data["link"])
            sending.add_follower(event, form.cleaned_data["link"], request.user)
            done = _("The copy has the event, and follows it from now on.")
            return redirect_with(request, done, "followers", event.slug)
    context = {"event": event, "form": form, "is_first": is_first_organiser(request.user)}
    if event.copy in (Event.Copy.FORMER_HOME, Event.Copy.RECALLED):
        left = leftovers.leftovers(event)
        undone = left.tables.filter(pk__in=[line.table_id for line in left.taken_back])
        context |= {
            "leftovers": left,
            "sheets": in_words(event, left.tables, left.on_sheets),
            "taken_back": in_words(event, undone, left.taken_back),
            "offered_at": leftovers.offered_at(event),
            "left_out": left_out_in_words(event, leftovers.left_out(event)),
        }
    return render(request, "copies/followers.html", context)


@member_action()
def remove_follower(request: MemberRequest, event: Event, pk: int) -> HttpResponse:
    sending.remove_follower(follower := get_object_or_404(event.followers, pk=pk))
    done = _("Nothing more is sent there. The copy keeps what it has.")
    if follower.kind == CopyKind.SPARE and follower.fault != "revoked":
        warning = _("Revoke the link on the spare. This computer would not hear of a take-over.")
        messages.warning(request, warning)
    return redirect_with(request, done, "followers", event.slug)


@member_action()
def resume_sending(request: MemberRequest, event: Event) -> HttpResponse:
    if not is_first_organiser(request.user):
        raise Http404
    sending.resume(event, request.user)
    done = _("This computer now sends the event whenever it has a connection.")
    return redirect_with(request, done, "control", event.slug)


@member_action()
def take_over(request: MemberRequest, event: Event) -> HttpResponse:
    taking_over.take_over(event, request.user, by=request.actor)
    return redirect_with(
        request, _("This computer is now the event's home."), "control", event.slug
    )


@member_action()
def send_on(request: MemberRequest, event: Event) -> HttpResponse:
    taken, said = leftovers.send_on(event, by=request.actor), []
    if taken.rounds:
        rounds = ngettext(
            "%(count)d round was added on the new home.",
            "%(count)d rounds were added on the new home.",
            taken.rounds,
        )
        said.append(rounds % {"count": taken.rounds})
    if taken.others:
        others = ngettext(
            "%(count)d change other than a round was made on the new home.",
            "%(count)d changes other than rounds were made on the new home.",
            taken.others,
        )
        said.append(others % {"count": taken.others})
    if said:
        report_success(request, " ".join(said))
    elif taken.left_out:
        messages.warning(request, _("Nothing was added on the new home."))
    else:
        report_success(request, _("The new home already had all that was sent."))
    return redirect("followers", event.slug)


_of_an_event = [
    path("", followers, name="followers"),
    path("<int:pk>/remove/", remove_follower, name="remove_follower"),
    path("resume/", resume_sending, name="resume_sending"),
    path("take-over/", take_over, name="take_over"),
    path("send-on/", send_on, name="send_on"),
]

urlpatterns = [
    path("copies/", copies, name="copies"),
    path("copies/<int:pk>/revoke/", revoke_link, name="revoke_copy_link"),
    path("o/<slug:slug>/copies/", include(_of_an_event)),
]
