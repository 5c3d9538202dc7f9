"""Someone who helps with one night neither sees nor changes the rest of the series."""

import pytest

from tests.support.building import BY, player
from tests.support.seasons import ANNE, CATO, VIGDIS, held_night, new_night, roster
from tournaments.core.access import Actor
from tournaments.models import Member, Role
from tournaments.players import editing

HELPER = Actor("per", Role.ORGANISER)


@pytest.fixture
def night(organiser, stranger, series):
    held_night(organiser, series, 6, {VIGDIS: 7, ANNE: 3})
    event = new_night(organiser, series, 13, [VIGDIS, "Eva Moe"])
    Member.objects.create(event=event, user=stranger, role=Role.ORGANISER)
    return event


@pytest.fixture
def helper(pages, stranger):
    pages.force_login(stranger)
    return pages


def test_they_mend_the_roster_only_for_those_who_are_new_that_night(series, night):
    editing.edit(player(night, 1), name="Vigdis Wold", by=HELPER)
    editing.edit(player(night, 2), name="Eva Moen", by=HELPER)
    assert roster(series) == [ANNE, "Eva Moen", VIGDIS]
    editing.edit(player(night, 1), name=VIGDIS, **BY)
    editing.edit(player(night, 1), name="Vigdis Voll", **BY)
    assert roster(series) == [ANNE, "Eva Moen", "Vigdis Voll"]


def test_they_cannot_take_the_night_out(api, stranger, series, night):
    api.force_authenticate(stranger)
    reply = api.patch(f"/api/v1/events/{night.slug}/", {"series": None}, format="json")
    assert (reply.status_code, series.events.count()) == (403, 2)


def test_they_are_asked_only_about_the_nights_list_and_public_results(
    organiser, helper, series, night
):
    new_night(organiser, series, 20, [CATO])
    address = f"/o/{night.slug}/"
    preview = helper.post(f"{address}players/import/", {"text": "Cato Moe\nAnne Lie\nEva Moen"})
    assert [name in preview.text for name in (CATO, ANNE)] == [False, True]
    door = f"{address}check-in/walk-in/"
    assert "Yes, it is Eva Moe" in helper.post(door, {"name": "Eva Moen"}).text
    assert helper.post(door, {"name": "Cato Moe"}).status_code == 302
