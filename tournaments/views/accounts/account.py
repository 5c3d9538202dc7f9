"""One's own password and API token, and the first organiser's invitations to the site."""

from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST
from rest_framework.authtoken.models import Token

from tournaments.accounts import invitations, users
from tournaments.accounts.users import is_first_organiser
from tournaments.common.exceptions import Gone
from tournaments.views.accounts.forms import ChangePasswordForm
from tournaments.views.accounts.members import open_links
from tournaments.views.decorators import sign_in_required
from tournaments.views.forms import post_data
from tournaments.views.responses import redirect_with, report_success


class _SignedInRequest(HttpRequest):
    user: User


@sign_in_required
def account(request: _SignedInRequest) -> HttpResponse:
    user = request.user
    form = ChangePasswordForm(user, post_data(request))
    if form.is_valid():
        users.set_password(user, form.cleaned_data["password"])
        update_session_auth_hash(request, user)
        report_success(
            request, _("The password is changed, and your other devices are signed out.")
        )
        return redirect("account")
    context: dict[str, object] = {"form": form, "token": Token.objects.filter(user=user).first()}
    if is_first_organiser(user):
        context |= {
            "organisers": User.objects.filter(guest=None).order_by("pk"),
            "links": open_links(request, None),
        }
    return render(request, "accounts/account.html", context)


@login_required
@require_POST
def make_token(request: _SignedInRequest) -> HttpResponse:
    users.token_for(request.user)
    return redirect(reverse("account", fragment="token"))


@login_required
@require_POST
def revoke_token(request: _SignedInRequest) -> HttpResponse:
    users.revoke_token(request.user)
    return redirect_with(request, _("The token no longer works."), "account")


@login_required
@require_POST
def invite_organiser(request: _SignedInRequest) -> HttpResponse:
    if not is_first_organiser(request.user):
        raise PermissionDenied
    invitations.invite(None)
    return redirect(reverse("account", fragment="organisers"))


@login_required
@require_POST
def cancel_invitation(request: _SignedInRequest, number: int) -> HttpResponse:
    if not is_first_organiser(request.user):
        raise PermissionDenied
    try:
        invitations.cancel(None, number)
    except Gone as refusal:
        messages.error(request, refusal.detail)
    else:
        report_success(request, _("The link no longer works."))
    return redirect("account")
