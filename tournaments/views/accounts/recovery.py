"""The link that a start opens in the browser, and the new password that it allows."""

from django.contrib.auth import login, update_session_auth_hash
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET

from tournaments.accounts import invitations, users
from tournaments.laptop import presence
from tournaments.views.accounts.forms import ResetPasswordForm
from tournaments.views.forms import post_data
from tournaments.views.responses import redirect_with


@never_cache
@require_GET
def opened(request: HttpRequest, key: str) -> HttpResponse:
    """A used link leads on as well, since a browser may open its old tabs again."""
    presence.prove(request, key)
    if presence.is_proved(request) and (invitation := invitations.first_invitation()):
        return redirect("join", invitation.key)
    return redirect("sign_in")


@never_cache
def reset_password(request: HttpRequest) -> HttpResponse:
    if not presence.is_proved(request):
        return render(request, "accounts/forgotten.html", {"server": presence.is_public_server()})
    form = ResetPasswordForm(post_data(request))
    if not form.is_valid():
        return render(request, "accounts/forgotten.html", {"form": form})
    user, is_signed_in = form.cleaned_data["account"], request.user.is_authenticated
    users.set_password(user, form.cleaned_data["password"])
    presence.forget_proof(request)
    if is_signed_in:
        update_session_auth_hash(request, user)
    else:
        login(request, user, "django.contrib.auth.backends.ModelBackend")
    done = _("%(name)s has a new password, and is signed out on other devices.")
    return redirect_with(request, done % {"name": user.username}, "events")
