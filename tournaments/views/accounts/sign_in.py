from django.contrib.auth import login
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from tournaments.accounts import invitations
from tournaments.accounts.users import open_invitations, users_with_password
from tournaments.common.addresses import local_address
from tournaments.common.exceptions import Gone
from tournaments.models import Invitation
from tournaments.views.accounts.forms import NewAccountForm, SignInForm
from tournaments.views.forms import post_data
from tournaments.views.responses import errors_on


@never_cache
def sign_in(request: HttpRequest) -> HttpResponse:
    if request.method != "POST" and request.user.is_authenticated:
        return _redirect_after(request)
    form = SignInForm(post_data(request))
    if form.is_valid() and (user := form.user(request)):
        login(request, user)
        return _redirect_after(request)
    context = {"form": form, "nobody_yet": not users_with_password().exists()}
    status = 429 if form.has_error("__all__", "locked_out") else 200
    return render(request, "accounts/sign_in.html", context, status=status)


def _redirect_after(request: HttpRequest) -> HttpResponse:
    wanted = local_address(request, request.GET.get("next"))
    return HttpResponseRedirect(wanted or reverse("events"))


@never_cache
def join(request: HttpRequest, key: str) -> HttpResponse:
    """Opening the link uses nothing up, since chat programs open links to preview them."""
    invitation = open_invitations().filter(key=key).first() if key.isalnum() else None
    if invitation is None:
        return _used(request)
    user = request.user if isinstance(request.user, User) and not invitation.first else None
    if user and request.method == "POST":
        try:
            invitations.accept(invitation, user)
        except Gone:
            return _used(request)
        return _redirect_after_joining(invitation)
    form = NewAccountForm(post_data(request))
    if form.is_valid():
        with errors_on(form):
            typed = form.cleaned_data
            new = invitations.join(invitation, typed["username"], typed["password"])
            login(request, new, "django.contrib.auth.backends.ModelBackend")
            return _redirect_after_joining(invitation)
    return render(
        request, "accounts/join.html", {"invitation": invitation, "form": form, "joiner": user}
    )


def _redirect_after_joining(invitation: Invitation) -> HttpResponse:
    if invitation.series:
        return redirect("series", invitation.series.slug)
    return redirect("control", invitation.event.slug) if invitation.event else redirect("events")


def _used(request: HttpRequest) -> HttpResponse:
    return render(request, "accounts/used_link.html", status=404)
