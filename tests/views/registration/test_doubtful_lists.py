"""Lists that are easy to misread give the same players by the command, the API and the page."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError

from tests.support.building import new_event
from tests.support.commands import printed
from tests.support.folders import DOUBTFUL_LISTS
from tests.support.registering import entered

EXPECTED = json.loads((DOUBTFUL_LISTS / "expected.json").read_text(encoding="utf-8"))
UNCLEAR = "club-before-names.csv"
READ = [name for name in EXPECTED if name != UNCLEAR]
PAGE, ROUTE = "/o/selbu-open/players/import/", "/api/v1/events/selbu-open/players/import/"


@pytest.fixture
def event(organiser):
    return new_event(organiser, 0)


def form(name, **more):
    return {"file": SimpleUploadedFile(name, (DOUBTFUL_LISTS / name).read_bytes()), **more}


def agree(pages, name, **more):
    digest = pages.post(PAGE, form(name, **more)).context["found"].digest
    return pages.post(PAGE, form(name, agree=digest, **more), follow=True)


@pytest.mark.parametrize("name", READ)
def test_the_command_and_the_api(api, event, name):
    shown = json.loads(printed("players", DOUBTFUL_LISTS / name, "--json"))
    reply = api.post(ROUTE, form(name), format="multipart").json()

    assert [one["name"] for one in shown["players"]] == entered(event) == EXPECTED[name]["players"]
    assert reply["skipped"] == shown["skipped"]


@pytest.mark.parametrize("name", READ)
def test_the_page(pages, event, name):
    agree(pages, name)
    assert entered(event) == EXPECTED[name]["players"]


def test_a_club_before_the_names_is_asked_about(api, pages, event):
    with pytest.raises(CommandError, match="unclear which column"):
        printed("players", DOUBTFUL_LISTS / UNCLEAR)
    assert api.post(ROUTE, form(UNCLEAR), format="multipart").status_code == 400
    agree(pages, UNCLEAR, column=["3:first_name", "4:last_name"])
    assert entered(event) == EXPECTED[UNCLEAR]["players"]


def test_ticks_work_as_a_form_sends_them_without_a_script(pages, event):
    ticks = {"rows": "0-2 0-3 0-4 0-5 0-6", "take": ["0-2", "0-3"], "leave": ["x", "9" * 30]}
    agree(pages, "two-in-a-cell.csv", **ticks, **{"name-0-3": ["Per Lie", "Eva Ro"]})
    assert entered(event) == ["Aud Berg", "Per Lie", "Eva Ro"]
