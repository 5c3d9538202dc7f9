"""Where an invitation's link leads."""

from django.contrib.auth import login
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from tournaments.accounts import invitations
from tournaments.accounts.users import open_invitations
from tournaments.common.exceptions import Gone
from tournaments.models import Invitation
from tournaments.views.accounts.forms import NewAccountForm
from tournaments.views.forms import post_data
from tournaments.views.responses import errors_on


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
        return _redirect_after(invitation)
    form = NewAccountForm(post_data(request))
    if form.is_valid():
        with errors_on(form):
            typed = form.cleaned_data
            new = invitations.join(invitation, typed["username"], typed["password"])
            login(request, new, "django.contrib.auth.backends.ModelBackend")
            return _redirect_after(invitation)
    return render(
        request, "accounts/join.html", {"invitation": invitation, "form": form, "joiner": user}
    )


def _redirect_after(invitation: Invitation) -> HttpResponse:
    return redirect("control", invitation.event.slug) if invitation.event else redirect("events")


def _used(request: HttpRequest) -> HttpResponse:
    return render(request, "accounts/used_link.html", status=404)
