import pytest

from tests.support.browsing import HALL, PHONE
from tests.support.building import SHORT, draw, new_event


@pytest.fixture
def table(server, organiser):
    """Players 1 to 4, with three rounds of 1, 2 and 3 cards to play."""
    return draw(new_event(organiser, 4, rules=SHORT), tables=[[1, 2, 3, 4]])[0]


@pytest.fixture
def new_phone(new_page):
    return lambda device=PHONE, **options: new_page(device, reduced_motion="reduce", **options)


@pytest.fixture
def link(server):
    """A table's address on the hall's network, which browsers do not treat as secure."""
    return lambda table: f"{server.replace('127.0.0.1', HALL)}/t/{table.key}/"


@pytest.fixture
def phone(new_phone, link, table):
    page = new_phone()
    page.goto(link(table))
    return page
