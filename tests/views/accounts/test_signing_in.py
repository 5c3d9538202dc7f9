from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.contrib.auth.models import User
from django.db.models import F
from django.test import Client
from rest_framework.authtoken.models import Token

from tests.support.building import PASSWORD
from tests.support.replies import ENGLISH

NEW = "seven of hearts"


def sign_in(name="kari", password=PASSWORD, *, address="/sign-in/", ip="192.0.2.1"):
    form = {"username": name, "password": password}
    return Client(headers=ENGLISH, REMOTE_ADDR=ip).post(address, form)


@pytest.mark.parametrize(
    ("wanted", "reached"), [("", "/o/"), ("/account/", "/account/"), ("//example.org/", "/o/")]
)
def test_signing_in_leads_on_within_the_site(organiser, wanted, reached):
    assert sign_in(" Kari ", address=f"/sign-in/?next={wanted}").url == reached


def test_a_wrong_password_keeps_the_name(organiser):
    page = sign_in(password="wrong").text
    assert "The user name or the password is wrong." in page
    assert 'value="kari"' in page


def test_a_site_without_organisers_points_to_the_printed_link(visitor):
    assert "This site has no organiser yet." in visitor.get("/sign-in/").text


def test_five_failures_lock_out_that_name_from_that_address_for_five_minutes(organiser, stranger):
    tries = [sign_in(name, "wrong") for name in ("kari", "Kari", "KARI", "kari", "kari")]
    assert [page.status_code for page in tries] == [200, 200, 200, 200, 429]
    assert "Wait five minutes" in sign_in().text
    assert (sign_in("per").status_code, sign_in(ip="192.0.2.2").status_code) == (302, 302)
    AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=5, seconds=1))
    assert sign_in().status_code == 302


def test_signing_out_closes_the_private_pages(pages):
    pages.post("/sign-out/")
    assert pages.get("/account/").url == "/sign-in/?next=/account/"


def test_a_changed_password_signs_out_the_other_devices(pages, organiser):
    other = Client()
    other.force_login(organiser)
    pages.post("/account/", {"old_password": PASSWORD, "password": NEW, "password_again": NEW})
    assert (pages.get("/account/").status_code, other.get("/account/").status_code) == (200, 302)
    assert (sign_in().status_code, sign_in(password=NEW).status_code) == (200, 302)


@pytest.mark.parametrize(
    ("old", "new", "again", "field"),
    [
        ("wrong", NEW, NEW, "old_password"),
        (PASSWORD, "password", "password", "password"),
        (PASSWORD, NEW, "other", "password_again"),
    ],
)
def test_a_faulty_change_of_password_is_shown_beside_its_field(pages, old, new, again, field):
    page = pages.post("/account/", {"old_password": old, "password": new, "password_again": again})
    assert list(page.context["form"].errors) == [field]
    assert User.objects.get().check_password(PASSWORD)


def test_a_token_is_made_shown_and_revoked(pages, visitor):
    page = pages.post("/account/token/", follow=True)
    key = Token.objects.get().key
    assert key in page.text
    visitor.credentials(HTTP_AUTHORIZATION=f"Token {key}")
    assert visitor.post("/api/v1/events/", {"name": "Cup"}).status_code == 201
    pages.post("/account/token/revoke/")
    assert visitor.post("/api/v1/events/", {"name": "Cup"}).status_code == 401
