"""Searches all that the site shows, sends or keeps for a name that it must have forgotten."""

import html
import re

import pytest
from django.apps import apps
from django.conf import settings
from django.db import connection

from scoring.sheet import Entry
from tests.support.building import ORGANISER, SHORT, draw, new_event, play
from tests.support.registering import open_form, sign_up
from tests.support.replies import readable
from tests.support.routes import patterns
from tests.support.storage import everything_stored
from tournaments.core.access import Actor
from tournaments.events import finishing
from tournaments.models import Member, Role
from tournaments.players import sign_ups
from tournaments.players.editing import edit
from tournaments.players.entering import add_player
from tournaments.players.removing import remove
from tournaments.sheets import adjustments
from tournaments.sheets.rounds import record_round

NAME = "Gunvor Kvitsøyhaug"
# Every way that the name is written below, and the contact that was left with it.
TRACES = re.compile("gunvor|kvits|99887766", re.IGNORECASE)
ANONYMISE = "/o/selbu-open/players/2/anonymise/"


@pytest.fixture
def event(organiser):
    """A finished event in which player 2 is named wherever text can be typed."""
    event = new_event(organiser, 0, rules=SHORT, stages=[{"sitting_count": 1}])
    open_form(event)
    sign_ups.cancel(sign_up(event, NAME))
    sign_up(event, NAME, "Selbu", "99887766")
    sign_up(event, "Ola Li", contact="via gunvor.kvitsoyhaug@example.org")
    friend = add_player(event, "Eva Moe", by=Actor(NAME, Role.ORGANISER))
    edit(friend, note="Drives with Kvitsøyhaug, Gunvor", by=ORGANISER)
    add_player(event, NAME, "Twice by mistake", by=ORGANISER)
    remove(event, [5], by=ORGANISER)
    table = draw(event, tables=[[2, 3, 4]])[0]
    ruled = Entry((1, 0, 0), (1, 0, 0), None, True)
    record_round(table, 1, ruled, base_revision=0, reason="GUNVOR did not hear", by=ORGANISER)
    play(table)
    adjustments.adjust(table.sitting, friend, -5, "Looked at Gunvors cards", by=ORGANISER)
    finishing.finish(event, by=ORGANISER)
    event.announcement = f"{NAME} to the desk, please"
    event.save()
    return event


def walk(event, pages, api):
    """The text at every route, for player 2, sitting 1 and table 1, and at every link there."""
    values = {"slug": event.slug, "number": "2", "key": event.tables.get().key}
    waiting = {
        re.sub(r"<(?:\w+:)?(\w+)>", lambda part: values.get(part[1], "1"), route)
        for _name, route in patterns()
    }
    found = {}
    while waiting:
        address = waiting.pop()
        if re.search(r"^/(static|language)/|/(stream|schema)/", address):
            continue
        reply = (api if address.startswith("/api/") else pages).get(address)
        assert reply.status_code < 500, address
        found[address] = text = readable(reply.getvalue())
        links = map(html.unescape, re.findall(r'href="(/[^"#]*)', text))
        waiting |= {link for link in links if event.slug in link} - found.keys()
    return found


def backups():
    return set(settings.DATA.glob("backups/**/*"))


def files_with_traces():
    files = {path for path in settings.DATA.rglob("*") if path.is_file()} - backups()
    return [path.name for path in files if TRACES.search(path.read_bytes().decode("latin-1"))]


def scores(api):
    rows = api.get("/api/v1/events/selbu-open/standings/").json()["rows"]
    return [row | {"name": "", "club": "", "label": ""} for row in rows]


@pytest.mark.django_db(transaction=True)
def test_anonymising_leaves_the_name_nowhere_and_keeps_the_scores(event, pages, api):
    named = {address for address, text in walk(event, pages, api).items() if TRACES.search(text)}
    assert {address.rpartition(".")[2] for address in named} >= {"pdf", "csv", "xlsx"}
    assert {"/e/selbu-open/", "/o/selbu-open/players/", "/e/selbu-open/sheet/1/1/"} <= named
    assert files_with_traces() or connection.vendor != "sqlite"
    before = scores(api), backups()

    reply = pages.post(ANONYMISE, {"sure": "on"}, follow=True)
    listed = {field.value(): field for field in reply.context["mentions"]}
    assert {text: field.label for text, field in listed.items()} == {
        "via gunvor.kvitsoyhaug@example.org": "The contact of Ola Li",
        "Looked at Gunvors cards": "The reason for adjusting Eva Moe · The history",
        "GUNVOR did not hear": "A ruling in sitting 1, at table 1 · The history",
    }
    edited = {field.name: "Looked at another's cards" for field in listed.values()}
    reply = pages.post(ANONYMISE, edited, follow=True)

    assert "The name is gone from this event. " in reply.text
    assert files_with_traces() == []
    assert TRACES.findall(everything_stored()) == []
    after = walk(event, pages, api)
    assert [address for address, text in after.items() if TRACES.search(text)] == []
    assert "Anonym 2" in after["/api/v1/events/selbu-open/results.pdf"]
    assert event.adjustments.get().reason == "Looked at another's cards"
    assert event.players.get(number=4).note == "Drives with Anonym 2"
    assert (scores(api), backups()) == before


def test_nothing_is_forgotten_without_a_yes(event, pages):
    for address in (ANONYMISE, "/o/selbu-open/delete/"):
        assert pages.post(address).context["form"].errors.keys() == {"sure"}
    assert event.players.first().name == NAME


def test_a_text_is_edited_only_as_it_was_seen_and_a_ruling_keeps_a_reason(event, pages):
    reply = pages.post(ANONYMISE, {"sure": "on"}, follow=True)
    contact, _reason, ruling = (field.name for field in reply.context["mentions"])
    assert pages.post(ANONYMISE, {contact: "", ruling: ""}).context["mentions"].errors.keys() == {
        ruling
    }
    assert "1 text edited." in pages.post(ANONYMISE, {contact: "555"}, follow=True).text
    assert "has just edited" in pages.post(ANONYMISE, {contact: "666", ruling: "Noise"}).text
    assert event.sign_ups.get().contact == "555"
    assert event.tables.get().rounds.first().ruling == "GUNVOR did not hear"


def test_only_the_owner_deletes_an_event(event, client, stranger):
    Member.objects.create(event=event, user=stranger, role=Role.ORGANISER)
    client.force_login(stranger)
    assert client.post("/o/selbu-open/delete/", {"sure": "on"}).status_code == 404


@pytest.mark.django_db(transaction=True)
def test_an_event_is_deleted_whole(event, pages, visitor):
    assert visitor.get("/e/selbu-open/").status_code == 200
    assert (
        "Selbu Open is deleted."
        in pages.post("/o/selbu-open/delete/", {"sure": "on"}, follow=True).text
    )
    models = apps.get_app_config("tournaments").get_models()
    # A rate limit's count belongs to no event, and runs out by itself.
    assert [model.__name__ for model in models if model.objects.exists()] == ["Attempt"]
    assert visitor.get("/e/selbu-open/").status_code == 404
    assert files_with_traces() == []
