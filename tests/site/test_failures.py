"""Error pages, the limit on bodies, and what reaches the log."""

import logging

import httpx
import pytest
from django.core.exceptions import PermissionDenied, SuspiciousOperation
from django.core.files.uploadedfile import SimpleUploadedFile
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
def site(db, monkeypatch):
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


@pytest.mark.parametrize(
    ("address", "status", "english", "norwegian"),
    [
        ("/fail/400/", 400, "That did not work", "Det gikk ikke"),
        ("/fail/403/", 403, "No access", "Ingen tilgang"),
        ("/nowhere/", 404, "Page not found", "Fant ikke siden"),
        ("/sign-out/", 405, "That did not work", "Det gikk ikke"),
        ("/fail/500/", 500, "Something went wrong", "Noe gikk galt"),
    ],
)
def test_error_pages_speak_both_languages(site, address, status, english, norwegian):
    for language, heading in [("en", english), ("nb", norwegian)]:
        page = site.get(address, headers={"Accept-Language": language})
        assert page.status_code == status
        assert f"<h1>{heading}</h1>" in page.text


@pytest.mark.parametrize("address", ["/fail/400/", "/fail/403/", "/nowhere/", "/fail/500/"])
def test_an_error_page_leads_back_within_the_site_only(site, address):
    own = site.get(address, headers={"Referer": "http://testserver/o/cup/"}).text
    assert '<a class="button primary" href="http://testserver/o/cup/">Back to where I was' in own
    other = site.get(address, headers={"Referer": "http://elsewhere.test/"}).text
    assert '<a class="button primary" href="/">To the front page' in other


def test_an_unknown_host_name_gets_its_page_too(site, settings):
    settings.ALLOWED_HOSTS = ["testserver"]
    page = site.get("/", headers={"Host": "other.test", "Referer": "http://other.test/"})
    assert (page.status_code, "That did not work" in page.text) == (400, True)


def test_the_500_page_needs_no_database(site, organiser, django_assert_num_queries):
    site.force_login(organiser)
    with django_assert_num_queries(0):
        site.get("/fail/500/")


@pytest.mark.parametrize(
    ("address", "kind", "code"),
    [
        ("/api/v1/nowhere/", "client_error", "not_found"),
        ("/api/fail/500/", "server_error", "error"),
    ],
)
def test_errors_under_api_have_its_shape(site, address, kind, code):
    reply = site.get(address).json()
    (error,) = reply["errors"]
    assert (reply["type"], error["code"], error["attr"]) == (kind, code, None)


def test_a_form_without_its_token_is_refused_with_advice(db):
    page = Client(enforce_csrf_checks=True).post("/sign-in/", headers={"Accept-Language": "en"})
    assert page.status_code == 403
    assert "reload the page" in page.text


def test_a_body_may_be_one_megabyte_and_no_more(api):
    def post(size):
        body = '{"name": "Cup"}'.ljust(size)
        return api.post("/api/v1/events/", body, content_type="application/json")

    (error,) = post(MB + 1).json()["errors"]
    assert (post(MB).status_code, post(MB + 1).status_code, error["code"]) == (
        201,
        413,
        "too_large",
    )
    assert "1 MB" in error["detail"]


def test_a_raised_limit_takes_a_file_of_that_size_and_names_itself(site, organiser):
    def post(size):
        return site.post("/upload/", {"file": SimpleUploadedFile("logo", bytes(size))})

    assert post(2 * MB).url.startswith("/sign-in/")
    site.force_login(organiser)
    assert post(2 * MB).text == "2097152"
    refused = post(3 * MB)
    assert (refused.status_code, "larger than 2 MB" in refused.text) == (413, True)


@pytest.mark.parametrize("chunked", [False, True])
def test_the_real_server_answers_413_before_it_has_read_it_all(server, chunked):
    body = iter([bytes(MB)] * 8) if chunked else bytes(8 * MB)
    assert httpx.post(f"{server}/sign-in/", content=body, timeout=60).status_code == 413


def test_a_chunked_file_within_a_raised_limit_arrives_whole(server, site, organiser):
    site.force_login(organiser)
    secret = "a" * 32
    form = httpx.Request("POST", server, files={"file": bytes(2 * MB)})
    headers = {
        "Content-Type": form.headers["Content-Type"],
        "Cookie": f"csrftoken={secret}; sessionid={site.session.session_key}",
        "X-CSRFToken": secret,
    }
    reply = httpx.post(
        f"{server}/upload/", content=iter([form.read()]), headers=headers, timeout=60
    )
    assert reply.text == "2097152"


@pytest.fixture
def log(caplog):
    (console,) = (one for one in logging.getLogger().handlers if one.name == "console")
    return lambda: "\n".join(map(console.format, caplog.records))


def test_a_failure_is_logged_without_the_routes_secret(site, log):
    site.get("/private/500/s3cr3t-KEY/")
    assert "Internal Server Error: /private/500/[hidden]/" in log()
    assert "RuntimeError: while reading [hidden]" in log()
    assert "s3cr3t" not in log()


@pytest.mark.parametrize("address", ["/t/{}/", "/api/v1/sheets/{}/rounds/1/", "?next=%2Fjoin%2F{}"])
def test_a_private_address_in_any_line_is_hidden(log, address):
    logging.getLogger("uvicorn.error").error("Lost %s", address.format("s3cr3t"))
    assert log().endswith("Lost " + address.format("[hidden]"))
