import sqlite3
from contextlib import closing

import pytest
from django.test.signals import template_rendered

from tests.guards.scene import Scene
from tournaments.backups import databases
from tournaments.copies import format, line, links
from tournaments.copies.format import Reply
from tournaments.models import Event


@pytest.fixture(autouse=True)
def _own_data_folder(data_folder):
    """Some calls make and delete backups."""


@pytest.fixture(scope="module", autouse=True)
def _backups_migrated_once():
    """On PostgreSQL a backup begins by migrating an empty file, which is the same each time."""
    migrate = databases.migrate

    def copy_or_migrate(target):
        target.ensure_connection()
        if migrated.execute("SELECT 1 FROM sqlite_master").fetchone():
            migrated.backup(target.connection)
        else:
            migrate(target)
            target.connection.backup(migrated)

    with (
        closing(sqlite3.connect(":memory:", check_same_thread=False)) as migrated,
        pytest.MonkeyPatch.context() as patch,
    ):
        patch.setattr(databases, "migrate", copy_or_migrate)
        yield


@pytest.fixture(autouse=True)
def _no_record_of_templates(monkeypatch):
    """The test client would copy the context of every template and widget, to no use here."""
    monkeypatch.setattr(template_rendered, "send", lambda **_rendering: None)


@pytest.fixture(autouse=True)
def _no_call_leaves(monkeypatch):
    """Whatever link a guard makes up, a stand-in answers that all is well."""
    reply = Reply(generation=0, proof="", slug="copy")

    def call(link, body, language):
        if not (links.is_origin(link) and (whole := format.decode(body).whole)):
            return reply
        proof = format.proof_of(Event(home_secret=whole.secrets.home_secret), 1)
        return Reply(generation=1, proof=proof, slug="copy", handed_back=True)

    monkeypatch.setattr(line, "call", call)
    # The guards' site stands for one on the local network.
    is_local = links._is_local
    monkeypatch.setattr(links, "_is_local", lambda host: host == "hall.test" or is_local(host))


@pytest.fixture
def scene(db):
    return Scene()
