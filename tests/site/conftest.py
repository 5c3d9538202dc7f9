import pytest
from django.core.exceptions import PermissionDenied, SuspiciousOperation
from django.http import HttpResponse
from django.test import Client
from django.urls import clear_url_caches, path

from tournaments.common.limits import MB, body_limit
from tournaments.site import urls

FAULTS = {400: SuspiciousOperation, 403: PermissionDenied, 500: RuntimeError}


def failing(request, status, key=""):
    raise FAULTS[status](f"while reading {key}")


@body_limit(2 * MB)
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
