import pytest
from django.core.exceptions import PermissionDenied, SuspiciousOperation
from django.http import HttpResponse
from django.test import Client
from django.urls import clear_url_caches, path

from tournaments.limits import MB
from tournaments.site import urls
from tournaments.site.body_limits import takes_up_to

FAULTS = {400: SuspiciousOperation, 403: PermissionDenied, 500: RuntimeError}


def failing(request, status, key=""):
    raise FAULTS[status](f"while reading {key}")


@takes_up_to(2 * MB)
def upload(request):
    return HttpResponse(str(request.FILES["file"].size))


@pytest.fixture
def faulty(db, monkeypatch):
    """The site also has routes that fail, and one that takes a file of 2 MB."""
    routes = [
        path("fail/<int:status>/", failing),
        path("api/fail/<int:status>/", failing),
        path("private/<int:status>/<str:key>/", failing),
        path("upload/", upload),
    ]
    monkeypatch.setattr(urls, "urlpatterns", [*routes, *urls.urlpatterns])
    clear_url_caches()
    yield Client(raise_request_exception=False, headers={"Accept-Language": "en"})
    clear_url_caches()
