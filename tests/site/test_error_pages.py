import pytest
from django.test import Client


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
def test_error_pages_speak_both_languages(faulty, address, status, english, norwegian):
    for language, heading in [("en", english), ("nb", norwegian)]:
        page = faulty.get(address, headers={"Accept-Language": language})
        assert page.status_code == status
        assert f"<h1>{heading}</h1>" in page.text


@pytest.mark.parametrize("address", ["/fail/400/", "/fail/403/", "/nowhere/", "/fail/500/"])
def test_an_error_page_leads_back_within_the_site_only(faulty, address):
    own = faulty.get(address, headers={"Referer": "http://testserver/o/cup/"}).text
    assert '<a class="button primary" href="http://testserver/o/cup/">Back to where I was' in own
    other = faulty.get(address, headers={"Referer": "http://elsewhere.test/"}).text
    assert '<a class="button primary" href="/">To the front page' in other


def test_an_unknown_host_name_gets_its_page_too(faulty, settings):
    settings.ALLOWED_HOSTS = ["testserver"]
    page = faulty.get("/", headers={"Host": "other.test", "Referer": "http://other.test/"})
    assert (page.status_code, "That did not work" in page.text) == (400, True)


def test_the_500_page_needs_no_database(faulty, organiser, django_assert_num_queries):
    faulty.force_login(organiser)
    with django_assert_num_queries(0):
        assert faulty.get("/fail/500/").status_code == 500


@pytest.mark.parametrize(
    ("address", "kind", "code"),
    [
        ("/api/v1/nowhere/", "client_error", "not_found"),
        ("/api/fail/500/", "server_error", "error"),
    ],
)
def test_errors_under_api_have_its_shape(faulty, address, kind, code):
    reply = faulty.get(address).json()
    (error,) = reply["errors"]
    assert (reply["type"], error["code"], error["attr"]) == (kind, code, None)


def test_a_form_without_its_token_is_refused_with_advice(db):
    page = Client(enforce_csrf_checks=True).post("/sign-in/", headers={"Accept-Language": "en"})
    assert page.status_code == 403
    assert "reload the page" in page.text
