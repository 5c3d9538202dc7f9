import re

import pytest
from django.contrib.auth.models import User
from django.test import Client
from django.utils import timezone

from tests.support.building import PASSWORD, new_event
from tests.support.replies import ENGLISH
from tournaments.accounts import invitations, users
from tournaments.accounts.users import is_first_organiser, may_create_events
from tournaments.common.exceptions import Gone
from tournaments.core import access
from tournaments.models import Invitation, Member, Role

HELPERS = "/o/selbu-open/helpers/"


@pytest.fixture
def event(organiser):
    return new_event(organiser, 2)


def link_on(page):
    return re.search(r"/join/\w+/", page.text)[0]


def invite(pages, role):
    return link_on(pages.post(f"{HELPERS}invitations/", {"role": role}, follow=True))


def join(link, name="Åse Lia"):
    client = Client(headers=ENGLISH)
    form = {"username": name, "password": PASSWORD, "password_again": PASSWORD}
    return client, client.post(link, form)


def test_the_first_link_makes_the_one_who_runs_the_site(db):
    client, reply = join(f"/join/{invitations.invite_first_organiser().key}/")
    assert reply.url == "/o/"
    assert is_first_organiser(User.objects.get(username="Åse Lia"))
    assert "Invite an organiser" in client.get("/account/").text


def test_the_first_link_can_take_over_an_account_made_for_a_token(db):
    made = users.get_or_create_organiser("kari")
    join(f"/join/{invitations.invite_first_organiser().key}/", "Kari")
    assert User.objects.get(pk=made.pk).check_password(PASSWORD)


def test_the_first_link_dies_once_someone_has_a_password(db):
    link = f"/join/{invitations.invite_first_organiser().key}/"
    users.set_password(users.get_or_create_organiser("kari"), "seven of hearts")
    assert join(link, "kari")[1].status_code == 404
    assert is_first_organiser(User.objects.get())


@pytest.mark.parametrize(("word", "role"), [("desk", Role.DESK), ("organiser", Role.ORGANISER)])
def test_a_link_gives_its_role_once(pages, event, word, role):
    link = invite(pages, word)
    assert "You are invited to help with Selbu Open" in Client(headers=ENGLISH).get(link).text
    assert join(link)[1].url == "/o/selbu-open/"
    helper = User.objects.get(username="Åse Lia")
    assert access.actor(helper, event).role == role
    assert (is_first_organiser(helper), may_create_events(helper)) == (False, False)
    assert join(link, "Second")[1].status_code == 404


def test_a_helper_cannot_create_events_through_the_api(event, visitor):
    helper = invitations.join(invitations.invite(event, Role.DESK), "Åse", PASSWORD)
    visitor.credentials(HTTP_AUTHORIZATION=f"Token {users.token_for(helper)}")
    assert visitor.post("/api/v1/events/", {"name": "Cup"}).status_code == 403


def test_of_two_who_have_opened_one_link_only_the_first_gets_an_account(event):
    invitation = invitations.invite(event, Role.DESK)
    invitations.join(invitation, "First", PASSWORD)
    with pytest.raises(Gone):
        invitations.join(invitation, "Second", PASSWORD)
    assert not User.objects.filter(username="Second").exists()


def test_a_taken_name_leaves_the_link_unused_and_the_account_alone(pages, event):
    users.get_or_create_organiser("robot")
    link = invite(pages, "desk")
    assert list(join(link, "ROBOT")[1].context["form"].errors) == ["username"]
    assert not User.objects.get(username="robot").has_usable_password()
    assert join(link)[1].status_code == 302


def test_someone_with_an_account_accepts_with_it(pages, event, stranger):
    client = Client()
    client.force_login(stranger)
    client.post(invite(pages, "desk"))
    assert (access.actor(stranger, event).role, may_create_events(stranger)) == (Role.DESK, True)


def test_an_owner_who_accepts_stays_owner(pages, event, organiser):
    pages.post(invite(pages, "desk"))
    assert access.actor(organiser, event).role == Role.OWNER


def test_expired_and_cancelled_links_are_dead(pages, event):
    cancelled = invite(pages, "desk")
    pages.post(f"{HELPERS}invitations/{Invitation.objects.get().pk}/cancel/")
    assert join(cancelled)[1].status_code == 404
    expired = invite(pages, "desk")
    Invitation.objects.update(expires_at=timezone.now())
    assert join(expired)[1].status_code == 404


def test_nobody_is_invited_as_owner(pages, event):
    pages.post(f"{HELPERS}invitations/", {"role": "owner"})
    assert not Invitation.objects.exists()


def test_a_removed_helper_is_shut_out_but_the_owner_cannot_be(pages, event):
    helper, _ = join(invite(pages, "organiser"))
    assert helper.get(HELPERS).status_code == 200
    for member in Member.objects.all():
        pages.post(f"{HELPERS}{member.pk}/remove/")
    assert (helper.get(HELPERS).status_code, Member.objects.get().role) == (404, Role.OWNER)


def test_a_co_organiser_neither_sees_links_nor_invites_nor_removes(pages, event):
    helper, _ = join(invite(pages, "organiser"))
    assert invite(pages, "desk") not in helper.get(HELPERS).text
    assert helper.post(f"{HELPERS}invitations/", {"role": "desk"}).status_code == 404
    assert helper.post(f"{HELPERS}{Member.objects.last().pk}/remove/").status_code == 404


def test_an_owner_cannot_cancel_another_events_link(pages, event, stranger):
    other = invitations.invite(new_event(stranger, 2, name="Other"))
    pages.post(f"{HELPERS}invitations/{other.pk}/cancel/")
    assert Invitation.objects.get() == other


def test_only_the_first_organiser_invites_organisers(pages, event):
    assert pages.post("/account/invitations/").status_code == 403
    User.objects.update(is_superuser=True)
    client, _ = join(link_on(pages.post("/account/invitations/", follow=True)))
    newcomer = User.objects.get(username="Åse Lia")
    assert (may_create_events(newcomer), list(access.events_of(newcomer))) == (True, [])
    assert client.post("/account/invitations/").status_code == 403
