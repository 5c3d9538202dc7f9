import pytest
from django.test.signals import template_rendered

from tests.guards.scene import Scene


@pytest.fixture(autouse=True)
def _own_data_folder(data_folder):
    """Some calls make and delete backups."""


@pytest.fixture(autouse=True)
def _no_record_of_templates(monkeypatch):
    """The test client would copy the context of every template and widget, to no use here."""
    monkeypatch.setattr(template_rendered, "send", lambda **_rendering: None)


@pytest.fixture
def scene(db):
    return Scene()
