"""A take-over leaves one writer, and calls nobody unasked."""

import pytest
from django.contrib.auth.models import User
from django.http import Http404
from django.urls import reverse

from tests.support.building import BY, new_event
from tests.support.copies import NOWHERE, follow_here
from tournaments.common.exceptions import Refused
from tournaments.copies import leftovers, links, receiving, sending, taking_over
from tournaments.core.homes import homes_of
from tournaments.models import CopyLink, Event

pytestmark = pytest.mark.usefixtures("short_line")


@pytest.fixture
def home(organiser):
    return new_event(organiser, 4)


@pytest.fixture
def spare(home, client):
    """`client` is its owner's, who is the site's first organiser."""
    copy = follow_here(home, "spare")[1]
    client.force_login(User.objects.get(username="first"))
    client.defaults["HTTP_ACCEPT_LANGUAGE"] = "en"
    return copy


def take_over(spare):
    taking_over.take_over(spare, User.objects.get(username="first"), **BY)


def test_a_spare_whose_link_is_revoked_says_so_and_cannot_take_over(spare, client):
    assert "no longer take over" in client.get("/copies/").text
    receiving.revoke(CopyLink.objects.get())
    page = client.get(f"/o/{spare.slug}/").text
    assert ("cannot take over" in page, "/take-over/" in page) == (True, False)
    with pytest.raises(Refused, match="revoked"):
        take_over(spare)
    assert Event.objects.get(pk=spare.pk).copy == "spare"


def test_a_home_that_stops_sending_to_a_spare_is_told_to_revoke_its_link(home, spare, pages):
    stop = reverse("remove_follower", args=[home.slug, home.followers.get().pk])
    assert "Revoke the link on the spare." in pages.post(stop, follow=True).text


def test_a_link_that_is_revoked_after_a_take_over_only_tells_of_that(home, spare, client):
    take_over(spare)
    receiving.revoke(CopyLink.objects.get())
    assert "Revoke" not in client.get("/copies/").text
    follower = home.followers.get()
    follower.sent_at = None
    sending.update(follower)
    home.refresh_from_db()
    assert home.copy == "former"
    with pytest.raises(Http404):
        leftovers.send_on(home, **BY)


def test_a_site_without_a_first_organiser_calls_nobody_until_one_gives_the_link(
    spare, organiser, short_line
):
    made = links.make_link(organiser, "public")
    link = links.address_of(NOWHERE, "public", made.key)
    CopyLink.objects.filter(event=spare).update(others=[link])
    User.objects.update(is_superuser=False)
    take_over(spare)
    short_line.clear()
    sending.update(spare.followers.get())
    assert short_line == []
    organiser.is_superuser = True
    sending.add_follower(spare, link, organiser)
    assert [(one.paused, bool(one.sent_at)) for one in spare.followers.all()] == [("", True)]


def test_pages_know_of_another_spare_that_the_new_home_has_never_reached(spare):
    CopyLink.objects.update(others=[links.address_of(NOWHERE, "spare", "other")])
    take_over(spare)
    assert [one["site"] for one in homes_of(spare)["spares"]] == [NOWHERE]


def test_the_new_home_suggests_a_spare_and_says_where_names_stay(spare, client):
    asking = reverse("anonymise", args=[spare.slug, 1])
    assert "keeps the name. Delete" not in client.get(asking).text
    take_over(spare)
    assert "keeps the name. Delete" in client.get(asking).text
    assert "Pair a new spare" in client.get(f"/o/{spare.slug}/").text
    spare.followers.create(link=links.address_of(NOWHERE, "spare", "other"), kind="spare")
    assert "Pair a new spare" not in client.get(f"/o/{spare.slug}/").text
