import sys
from concurrent.futures import ThreadPoolExecutor
from io import StringIO

import pytest
from django.contrib.auth.models import User
from django.core.management import CommandError

from tests.support.building import PASSWORD
from tests.support.commands import printed

pytestmark = pytest.mark.django_db


def status_with(visitor, token):
    headers = {"Authorization": f"Token {token.strip()}"}
    return visitor.post("/api/v1/events/", {"name": "Cup"}, headers=headers).status_code


def test_token_makes_an_organiser_without_a_password(visitor):
    assert status_with(visitor, printed("token", "Åse")) == 201
    assert not User.objects.get(username="Åse").has_usable_password()


def test_token_is_the_same_each_time_however_the_name_is_capitalised():
    assert printed("token", "Åse") == printed("token", "åse")


def test_a_revoked_token_stops_working(visitor):
    old = printed("token", "kari")
    printed("token", "kari", "--revoke")
    assert (status_with(visitor, old), status_with(visitor, printed("token", "kari"))) == (401, 201)


@pytest.mark.parametrize("name", [" ", "x" * 101])
def test_an_impossible_name_is_refused(name):
    with pytest.raises(CommandError, match="1 to 100 characters"):
        printed("token", name)


def test_first_commands_at_once_share_one_new_database(installation):
    with ThreadPoolExecutor() as pool:
        one, other = pool.map(lambda _: installation.run("token", "kari"), range(2))
    assert (one.stderr, other.stderr, len(one.stdout)) == ("", "", 41)
    assert one.stdout == other.stdout


def test_a_new_password_lifts_a_lockout_and_ends_old_sessions(pages, visitor, monkeypatch):
    def sign_in(password):
        form = {"username": "kari", "password": password}
        return visitor.post("/sign-in/", form, format="multipart").status_code

    assert [sign_in("wrong") for _ in range(5)][-1] == 429
    monkeypatch.setattr(sys, "stdin", StringIO("seven of hearts\n"))
    printed("password", "kari")
    assert (sign_in(PASSWORD), sign_in("seven of hearts")) == (200, 302)
    assert pages.get("/account/").url == "/sign-in/?next=/account/"


def test_a_weak_password_changes_nothing(organiser, monkeypatch):
    monkeypatch.setattr(sys, "stdin", StringIO("short\n"))
    with pytest.raises(CommandError, match="at least 8 characters"):
        printed("password", "kari")
    assert User.objects.get().check_password(PASSWORD)


def test_a_forgotten_name_is_answered_with_those_there_are(organiser, stranger):
    with pytest.raises(CommandError, match=r"Nobody is called karri\. Accounts: kari, per\."):
        printed("password", "karri")
