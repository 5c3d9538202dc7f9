"""An event that goes through an archive comes back whole."""

import json

import pytest
from django.apps import apps
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.support import eventful
from tests.support.building import ORGANISER, SHORT, draw, new_event, play, play_sitting, save
from tournaments.archiving.export import export_event
from tournaments.archiving.loading import load
from tournaments.common import limits
from tournaments.common.exceptions import TooLarge
from tournaments.draws import drawing
from tournaments.events import finishing
from tournaments.models import Change, Event, Table
from tournaments.players import privacy
from tournaments.sheets import corrections

# What belongs to an event and is not archived, each with its reason.
LEFT_OUT = {
    "Member": "Accounts belong to the site. Whoever loads the archive owns the event.",
    "Invitation": "It leads to an account on this site.",
    "SharedCode": "Phones keep it for this site's address, and it may open a whole series.",
    "Follower": "An event that is loaded is sent nowhere.",
    "CopyLink": "It is this site's secret.",
    "Loan": "It holds this site's secrets for a day in the hall.",
    "Event.copy": "An event that is loaded is its own home.",
    "Event.generation": "An event that is loaded is its own home.",
    "Event.home_secret": "Only the home and its spares know it.",
    "Event.silent_since": "An event that is loaded is its own home.",
    "Undo": "It holds row ids, and names that have been removed.",
    "Event.series": "It is found again by its key, on a site that has the series.",
    "Event.stamp": "New with every change.",
    "Event.structure_revision": "Loading is a change of structure.",
    "Event.revision": "Archived, and then raised by the loading.",
    "Event.steerings": "It only tells the screens of this site to fetch.",
    "Draft.stamp": "A draft is published only by someone who has seen it on this site.",
    "Player.stamp": "It is for forms, and no form was made by the site that loads it.",
    "Protest.stamps": "They are the players' stamps on the site that loads it.",
    "Player.mention_keys": "They are made with this site's secret key.",
    "Table.heard_at": "No phone has been heard by the site that loads it.",
}


def event_models():
    """Every model that points to an event, however indirectly."""
    found = [Event]
    for known in found:
        found += (
            model
            for model in apps.get_models(include_auto_created=True)
            if model not in found
            and any(field.related_model is known for field in model._meta.concrete_fields)
        )
    return [model for model in found if model.__name__ not in LEFT_OUT]


def archived_fields(model):
    fields = [field for field in model._meta.concrete_fields if not field.primary_key]
    return [field for field in fields if f"{model.__name__}.{field.name}" not in LEFT_OUT]


def contents():
    """Every row, with the row that it points to in place of each id."""

    def told(row):
        values = {}
        for field in archived_fields(type(row)):
            value = getattr(row, field.name)
            values[field.name] = (
                known[type(value), value.pk] if field.is_relation and value else value
            )
        return repr(values)

    class Known(dict):
        def __missing__(self, key):
            return self.setdefault(key, hash(told(key[0].objects.get(pk=key[1]))))

    known = Known()
    rows = {
        model.__name__: [told(row) for row in model.objects.order_by("pk")]
        for model in event_models()
    }
    return {name: told if name == "Change" else sorted(told) for name, told in rows.items()}


def test_every_row_and_field_of_an_event_is_archived_or_listed_as_left_out(organiser, stranger):
    events = eventful.build_all(organiser)
    unused = [
        f"{model.__name__}.{field.name}"
        for model in event_models()
        for field in archived_fields(model)
        if all(v == field.get_default() for v in model.objects.values_list(field.name, flat=True))
    ]
    assert unused == [], (
        "Archive these and use them in tests/support/eventful.py, or add them to LEFT_OUT."
    )
    before, archives = contents(), [export_event(event) for event in events]
    Event.objects.all().delete()

    assert [load(archive, stranger).keys_replaced for archive in archives] == [False] * len(events)

    assert Change.objects.filter(action="loaded_archive", actor="per").delete()[0] == len(events)
    assert contents() == before


def test_the_list_of_what_is_left_out_names_only_what_exists():
    for name in LEFT_OUT:
        model, _, field = name.partition(".")
        assert apps.get_model("tournaments", model)._meta.get_field(field or "id")


def test_the_api_gives_the_same_standings_and_sheets_after_loading(api, organiser):
    event = eventful.under_way(organiser)
    keys = list(event.tables.values_list("key", flat=True))

    def seen():
        sheets = [api.get(f"/api/v1/sheets/{key}/").json() for key in keys]
        return api.get("/api/v1/events/selbu-open/standings/").json()["rows"], [
            [sheet[part] for part in ("rounds", "totals", "epoch", "revision")] for sheet in sheets
        ]

    before, archive = seen(), api.get("/api/v1/events/selbu-open/archive/").json()
    finishing.delete_event(event)
    reply = api.post("/api/v1/archives/", archive)

    assert (reply.status_code, reply.json()) == (
        201,
        {"slug": "selbu-open", "keys_replaced": False},
    )
    assert seen() == before


def test_loading_beside_the_original_gives_a_new_slug_and_new_keys(api, organiser):
    event = eventful.under_way(organiser)
    old = list(event.tables.values())

    reply = api.post("/api/v1/archives/", json.loads(export_event(event)))

    assert reply.json() == {"slug": "selbu-open-2", "keys_replaced": True}
    assert list(event.tables.values()) == old
    assert len({table.code for table in Table.objects.all()}) == 2 * len(old)
    copy = Event.objects.get(slug="selbu-open-2")
    assert not copy.tables.filter(finished=False, reprint=False).exists()
    assert copy.sign_ups.count() == 3


def test_keys_stay_when_only_the_slug_is_taken(organiser):
    event = new_event(organiser)
    keys, archive = [table.key for table in draw(event)], export_event(event)
    event.delete()
    new_event(organiser)

    loaded = load(archive, organiser)

    assert (loaded.event.slug, loaded.keys_replaced) == ("selbu-open-2", False)
    assert [table.key for table in loaded.event.tables.all()] == keys


def test_play_goes_on_as_it_would_have(organiser):
    event = new_event(organiser, 13, rules=SHORT)
    first, *_ = play_sitting(event, seed=5)
    corrections.reset_sheet(first, reason="A slip", by=ORGANISER)
    copy = load(export_event(event), organiser).event

    for one in (event, copy):
        reset = one.changes.get(action="reset")
        corrections.put_back(reset.table, reset, by=ORGANISER)

    assert drawing.make_draft(copy).tables == drawing.make_draft(event).tables
    assert json.loads(export_event(copy))["results"] == json.loads(export_event(event))["results"]


def test_the_public_form_holds_nothing_private(api, organiser):
    event = eventful.under_way(organiser)
    private = [
        *eventful.SECRETS,
        *(secret for pair in event.tables.values_list("key", "code") for secret in pair),
        *event.sign_ups.values_list("key", flat=True),
        *("Siv Moen", '"kari"', '"paid"', '"fixed_table"', '"apart_from"', "[[1,2]]", '"plan"'),
    ]
    whole = api.get("/api/v1/events/selbu-open/archive/")
    public = api.get("/api/v1/events/selbu-open/archive/?public=1")

    assert [secret for secret in private if secret not in whole.text] == []
    assert [secret for secret in private if secret in public.text] == []
    assert public.json()["results"] == whole.json()["results"]
    assert api.post("/api/v1/archives/", public.json()).status_code == 201


def test_the_public_form_leaves_out_those_who_never_came(organiser):
    event = eventful.finished(organiser)
    event.players.create(number=5, name="Stayed Home", label="Stayed Home")

    assert b"Stayed Home" in export_event(event)
    assert b"Stayed Home" not in export_event(event, public=True)
    assert load(export_event(event, public=True), organiser).event.players.count() == 4


@pytest.mark.parametrize("query", ["", "?public=1"])
def test_only_its_organisers_get_an_archive(api, visitor, stranger, query):
    new_event(stranger)
    address = f"/api/v1/events/selbu-open/archive/{query}"

    assert (visitor.get(address).status_code, api.get(address).status_code) == (401, 404)


def test_a_new_archive_holds_no_anonymised_name(organiser):
    event = eventful.under_way(organiser)
    table = event.tables.get(sitting__number=1, number=4)
    save(table, 1, [1, 1, 0], [1, 0, 0], reason="Ola Lien took it", by=ORGANISER)
    assert export_event(event).count(b"Ola Lien") == 3

    privacy.anonymise(event.players.get(name="Ola Lien"), by=ORGANISER)

    assert b"Lien" not in export_event(event) + export_event(event, public=True)


def test_past_the_size_limit_plain_entries_leave_the_history_first(organiser, monkeypatch):
    event = new_event(organiser, 4, rules=SHORT)
    (table,) = draw(event)
    save(table, 1, [1, 1, 0, 0], [1, 0, 0, 0])
    save(table, 1, [1, 1, 0, 0], [0, 1, 0, 0])
    play(table)
    monkeypatch.setattr(limits, "ARCHIVE_BYTES", len(export_event(event)) - 350)

    archive = export_event(event)

    assert json.loads(archive)["history_left_out"] == 3
    copy = load(archive, organiser).event
    assert copy.changes.get(action="round").facts["before"]["tricks"] == [1, 0, 0, 0]
    assert copy.tables.get().rounds.count() == 3


def test_an_archive_that_could_not_be_loaded_is_not_written(organiser, monkeypatch):
    monkeypatch.setattr(limits, "ARCHIVE_BYTES", 500)
    with pytest.raises(TooLarge, match="Use a backup"):
        export_event(new_event(organiser))


def test_the_number_of_queries_does_not_grow_with_the_rounds(organiser):
    counts = []
    for players in (4, 12):
        event = new_event(organiser, players, name=f"For {players}", rules=SHORT)
        play_sitting(event)
        with CaptureQueriesContext(connection) as queries:
            load(export_event(event), organiser)
        counts.append(len(queries))

    assert counts[0] == counts[1]
