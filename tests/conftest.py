import gc

import pytest
from django.utils import translation
from rest_framework.authtoken.models import Token
from rest_framework.test import APIClient

from tests.support.building import PASSWORD
from tests.support.cards import one_table
from tests.support.replies import ENGLISH

# These need the built folder, so they run only when they are named.
collect_ignore = ["download"]

pytest_plugins = [
    "tests.support.browsing",
    "tests.support.chance",
    "tests.support.databases",
    "tests.support.fonts",
    "tests.support.history",
    "tests.support.laptop",
    "tests.support.ordering",
    "tests.support.pdf_makers",
    "tests.support.serving",
    "tests.support.copies",
    "tests.support.hand_over",
]


def pytest_collection_finish():
    """The garbage collector need not go through all that has been imported, again and again."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True)
def _english():
    with translation.override("en"):
        yield


@pytest.fixture
def organiser(django_user_model):
    return django_user_model.objects.create_user("kari", password=PASSWORD)


@pytest.fixture
def stranger(django_user_model):
    """The organiser of some other event."""
    return django_user_model.objects.create_user("per", password=PASSWORD)


@pytest.fixture
def visitor(db):
    """A client that is not signed in and reads English. It serves for pages and the API."""
    return APIClient(headers=ENGLISH)


@pytest.fixture
def api(organiser):
    token = Token.objects.create(user=organiser)
    return APIClient(headers=ENGLISH | {"Authorization": f"Token {token.key}"})


@pytest.fixture
def pages(client, organiser):
    """The organiser's signed-in client."""
    client.force_login(organiser)
    client.defaults["HTTP_ACCEPT_LANGUAGE"] = "en"
    return client


@pytest.fixture
def table(organiser):
    """Players 1 to 3, with three rounds of 1, 2 and 3 cards to play."""
    return one_table(organiser)


@pytest.fixture
def data_folder(settings, tmp_path, monkeypatch):
    """An empty one, for a test that makes backups."""
    monkeypatch.delenv("BONDEBRIDGE_BACKUPS", raising=False)
    settings.DATA = tmp_path / "data"
    settings.DATA.mkdir()
    return settings.DATA


@pytest.fixture
def stick(tmp_path):
    """A folder that stands for a USB stick."""
    (folder := tmp_path / "stick").mkdir()
    return folder
