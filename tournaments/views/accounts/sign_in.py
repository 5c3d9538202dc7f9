from django.contrib.auth import login
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from tournaments.accounts.users import users_with_password
from tournaments.common.addresses import local_address
from tournaments.views.accounts.forms import SignInForm
from tournaments.views.forms import post_data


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
