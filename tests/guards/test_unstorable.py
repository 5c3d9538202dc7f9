"""What PostgreSQL cannot hold or compare never makes a page fail, on either database."""

import re

import pytest

from tests.support.building import SHORT, draw, new_event
from tests.support.registering import open_form
from tests.support.replies import readable
from tests.support.routes import patterns

HUGE = str(10**30)
PARAMETER = re.compile(r"<(?:(\w+):)?(\w+)>")
FORM = re.compile(r'<form[^>]*method="post".*?</form>', re.DOTALL)
FIELD = re.compile(r'<(?:input|select|textarea|button)[^>]* name="([^"]+)"')
QUERIES = ("q", "stage", "sitting", "table", "player", "class", "club", "since", "page", "next")


@pytest.fixture
def addresses(organiser):
    """Every route, with its numbers as given."""
    event = new_event(organiser, 4, rules=SHORT)
    open_form(event)
    known = {"slug": event.slug, "key": draw(event)[0].key}
    # Signing out would end the walk, and a PDF takes long to make.
    walked = [r for _name, r in patterns() if not re.search("sign-out|pdf|schema", r)]
    return lambda number="1", **other: [
        PARAMETER.sub(lambda found: (known | other).get(found[2], number), route)
        for route in walked
    ]


def test_addresses_with_huge_numbers_or_nul_characters_are_not_found(pages, api, addresses):
    usual = set(addresses())
    for address in {*addresses(HUGE), *addresses("%00", slug="%00", key="%00")} - usual:
        client = api if address.startswith("/api/") else pages
        for reply in client.get(address), client.post(address):
            assert reply.status_code < 500, address
            assert reply.status_code == 404 or HUGE in address, address


@pytest.mark.parametrize("value", ["a\0b", HUGE, "40000"], ids=["nul", "huge", "past smallint"])
def test_no_query_makes_a_page_fail(pages, addresses, value):
    for address in addresses():
        assert pages.get(address, dict.fromkeys(QUERIES, value)).status_code < 500, address


@pytest.mark.parametrize("value", ["a\0b", HUGE, "40000"], ids=["nul", "huge", "past smallint"])
def test_no_form_makes_a_page_fail(transactional_db, pages, addresses, value):
    forms = {
        (action or address, *FIELD.findall(form))
        for address in addresses()
        if "/print" not in address
        for form in FORM.findall(readable(pages.get(address).getvalue()))
        for action in re.findall(r'^<form[^>]* action="([^"]*)', form) or [""]
        if "sign-out" not in action
    }
    assert len(forms) > 30
    for address, *fields in sorted(forms):
        assert pages.post(address, dict.fromkeys(fields, value)).status_code < 500, address


@pytest.mark.parametrize(
    "fields",
    [
        {"name": "a\0b"},
        {"venue": "\0"},
        {"table_size": 40_000},
        {"ranking": ["\0"]},
        {"rules": {"\0": 1}},
        {"stages": [{"sittings": 1}, {"sittings": 1, "players": 10**30}]},
    ],
)
def test_the_api_refuses_such_values(api, fields):
    assert api.post("/api/v1/events/", {"name": "Cup"} | fields).status_code == 400
