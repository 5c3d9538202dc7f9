import pytest
from django.utils import translation
from rest_framework.authtoken.models import Token
from rest_framework.test import APIClient

from tests.support.building import PASSWORD

pytest_plugins = [
    "tests.support.browsing",
    "tests.support.chance",
    "tests.support.databases",
    "tests.support.ordering",
    "tests.support.serving",
]

ENGLISH = {"Accept-Language": "en"}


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
