import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from tests.support.building import draw, new_event
from tournaments.core.access import ANYONE
from tournaments.models import Attempt, Member, Role, Table
from tournaments.sheets import hosting
from tournaments.views.host import codes


@pytest.fixture
def table(organiser):
    first = draw(new_event(organiser), tables=[[1, 2, 3, 4], [5, 6, 7, 8]])[0]
    Table.objects.filter(pk=first.pk).update(code="CDFH2346")
    return first


def phone(**options):
    client = Client(enforce_csrf_checks=True, headers={"Accept-Language": "en"}, **options)
    client.get("/t/")
    return client


def type_code(client, code):
    return client.post("/t/", {"code": code}, headers={"Origin": "null"})


def test_a_link_reaches_one_table_only(visitor, table):
    page, other = visitor.get(f"/t/{table.key}/").text, table.event.tables.get(number=2)
    assert "Player 4" in page
    assert [secret for secret in ("Player 5", other.key, other.code) if secret in page] == []


def test_the_pages_are_kept_from_caches_search_engines_and_other_sites(visitor, table):
    replies = [visitor.get(address) for address in ("/t/", f"/t/{table.key}/", "/t/unknown/")]
    replies.append(type_code(phone(), "CDFH2346"))
    assert [reply.status_code for reply in replies] == [200, 200, 404, 302]
    for reply in replies:
        assert reply["Cache-Control"] == "no-store"
        assert reply["Referrer-Policy"] == "no-referrer"
        assert "noindex" in reply["X-Robots-Tag"]


@pytest.mark.parametrize("code", ["CDFH2346", "cdfh 2346", " Cdfh-2346 ", "cd fh–23\u00a046"])
def test_a_code_is_read_whatever_its_case_spaces_and_dashes(table, code):
    assert type_code(phone(), code).url == f"/t/{table.key}/"


@pytest.mark.parametrize(
    ("code", "error"),
    [
        ("CDFH 234", "A code has 8 letters and digits. This has 7."),
        ("CDFH 234O", "No code has “O” in it."),
        ("CDFH 2347", "No table here has this code."),
    ],
)
def test_a_wrong_code_is_explained_and_kept(table, code, error):
    page = type_code(phone(), code).text
    assert error in page
    assert f'value="{code}"' in page


def test_a_guessing_phone_waits_while_the_rest_of_the_hall_gets_in(table):
    guesser = phone()
    assert {type_code(guesser, "XXXXXXXX").status_code for _ in range(10)} == {200}
    stopped = type_code(guesser, "CDFH2346")
    assert (stopped.status_code, stopped["Retry-After"]) == (429, "300")
    assert 'value="CDFH2346"' in stopped.text
    assert type_code(phone(), "CDFH2346").status_code == 302
    Attempt.objects.update(expires_at=timezone.now())
    assert type_code(guesser, "CDFH2346").status_code == 302


def test_guesses_without_a_cookie_share_one_allowance(table):
    statuses = [type_code(Client(), "XXXXXXXX").status_code for _ in range(11)]
    assert statuses == [200] * 10 + [429]
    assert type_code(phone(), "CDFH2346").status_code == 302


def test_a_new_cookie_for_every_guess_meets_the_limit_of_the_address(table, monkeypatch):
    monkeypatch.setattr(codes, "WRONG_AN_ADDRESS", 3)
    assert [type_code(phone(), "XXXXXXXX").status_code for _ in range(4)] == [200, 200, 200, 429]
    assert type_code(phone(REMOTE_ADDR="127.0.0.2"), "CDFH2346").status_code == 302
    assert phone().get(f"/t/{table.key}/").status_code == 200


def test_right_codes_are_never_counted(table):
    host = phone()
    assert {type_code(host, "CDFH2346").status_code for _ in range(12)} == {302}


def test_the_desk_answers_a_call_and_an_outsider_cannot(client, table, stranger):
    hosting.call_organiser(table, by=ANYONE)
    address = reverse("answer_call", args=[table.event.slug, 1, 1])
    client.force_login(stranger)
    assert client.post(address).status_code == 404
    Member.objects.create(event=table.event, user=stranger, role=Role.DESK)
    assert client.get(address).status_code == 405
    assert Table.objects.get(pk=table.pk).calling_since is not None
    assert client.post(address).status_code == 302
    assert Table.objects.get(pk=table.pk).calling_since is None
    assert table.changes.last().actor == "per"
