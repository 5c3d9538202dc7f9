"""Whether the site is ready for the day, with a code that a phone scans to prove the way in."""

import secrets
from datetime import timedelta

from django.core import signing
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import path, reverse
from django.views.decorators.cache import never_cache

from tournaments import printing
from tournaments.common.addresses import is_this_machine, qr_image, reaches_phones, site_address
from tournaments.core import access, rate_limits
from tournaments.events.readiness import checks, fonts, is_ready
from tournaments.models import Role
from tournaments.printing.coverage import unprintable_names
from tournaments.views.decorators import sign_in_required

_REMEMBERED = timedelta(hours=1)


@sign_in_required
def readiness(request: HttpRequest) -> HttpResponse:
    """Each visit has a code of its own, so that yesterday's success at home proves nothing."""
    address = site_address(request)
    found = checks(address, makes_pdfs=printing.pdf_available())
    found += fonts(access.events_of(request.user, Role.ORGANISER), unprintable_names)
    context: dict[str, object] = {"checks": found, "ready": is_ready(found)}
    if reaches_phones(address):
        key = _signer().sign(secrets.token_hex(4))
        link = address + reverse("phone_test", args=[key])
        context |= {"key": key, "link": link, "qr_image": qr_image(link)}
    return render(request, "readiness/readiness.html", context)


@never_cache
def phone_test(request: HttpRequest, key: str) -> HttpResponse:
    bucket = _bucket(key)
    own = is_this_machine(request.META.get("REMOTE_ADDR", ""))
    if not own and not rate_limits.used(bucket):
        rate_limits.spend(bucket, _REMEMBERED)
    return render(request, "readiness/phone_test.html", {"own": own})


@sign_in_required
def phone_test_result(request: HttpRequest, key: str) -> HttpResponse:
    return JsonResponse({"reached": rate_limits.used(_bucket(key)) > 0})


def _bucket(key: str) -> str:
    try:
        return f"phone test {_signer().unsign(key)}"
    except signing.BadSignature:
        raise Http404 from None


def _signer() -> signing.Signer:
    return signing.Signer(salt="phone test", sep=".")


urlpatterns = [
    path("ready/", readiness, name="readiness"),
    path("hello/<str:key>/", phone_test, name="phone_test"),
    path("hello/<str:key>/result/", phone_test_result, name="phone_test_result"),
]
