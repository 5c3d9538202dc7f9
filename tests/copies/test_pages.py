"""What the organiser's pages say about copies."""

import pytest
from django.contrib.auth.models import User

from tests.support.building import draw, new_event
from tests.support.copies import NOWHERE, follow_here
from tournaments.copies import links, sending
from tournaments.models import Event


@pytest.fixture
def event(organiser):
    User.objects.update(is_superuser=True)
    return new_event(organiser, 8)


@pytest.mark.parametrize(
    ("copy", "role"),
    [
        ("spare", "Spare"),
        ("public", "Public copy"),
        ("former", "Former home"),
        ("recall", "Former home"),
        ("return", "Being handed back"),
        ("back", "Handed back"),
    ],
)
def test_a_copy_says_so_before_anything_is_typed(pages, event, copy, role):
    draw(event)
    control = f"/o/{event.slug}/"
    assert 'id="read-only"' not in pages.get(f"{control}players/").text
    assert 'id="take-back"' in pages.get(control).text
    assert "The podium" in pages.get(f"{control}hall/").text
    Event.objects.update(copy=copy)
    for page in ("players/", "check-in/", "settings/"):
        text = pages.get(control + page).text
        assert f"<strong>{role}\n</strong> · Nothing can be changed here." in text
    assert f'<span class="badge warning">{role}' in pages.get("/o/").text
    assert 'id="take-back"' not in pages.get(control).text
    assert "The podium" not in pages.get(f"{control}hall/").text


def test_a_single_game_is_offered_no_copies(pages, organiser, event):
    game = new_event(organiser, 3, name="Three")
    game.stages.filter(number__gt=1).delete()
    game.stages.update(sitting_count=1)
    assert "/copies/" not in pages.get(f"/o/{game.slug}/").text
    assert "/copies/" in pages.get(f"/o/{event.slug}/").text


def test_a_link_that_is_pasted_where_it_was_made_makes_no_copy(pages, organiser, event):
    link = {"link": links.address_of(NOWHERE, "public", links.make_link(organiser, "public").key)}
    assert "This link was made here." in pages.post(f"/o/{event.slug}/copies/", link).text
    assert not event.followers.exists()


def test_sending_that_was_stopped_can_begin_again(client, organiser, short_line):
    event = new_event(organiser, 4)
    follower, copy = follow_here(event, "spare")
    first = User.objects.get(username="first")
    sending.remove_follower(follower)
    client.force_login(first)
    assert f"/spare/{follower.link.split('/')[-2]}/" in client.get("/copies/").text
    assert sending.add_follower(event, follower.link, first).slug == copy.slug


def test_half_a_code_is_told_what_it_lacks(pages, event):
    page = pages.post(f"/o/{event.slug}/copies/", {"link": "CDFH-JKMN-PRTV"})
    assert "Type the whole code" in page.text


@pytest.mark.parametrize(
    "typed", ["http://10.0.0.2:80/CDFH-JKMN-PRTV/", "10.0.0.2:80 / cdfhjkmnprtv"]
)
def test_a_code_may_be_typed_as_an_address(typed):
    assert links.checked_link(typed) == "http://10.0.0.2:80/api/v1/follow/spare/CDFHJKMNPRTV/"
