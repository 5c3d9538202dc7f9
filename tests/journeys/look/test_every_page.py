"""Every page meets WCAG 2.2 AA, fits a narrow phone and large text, and works by keyboard."""

from urllib.parse import urlsplit

import pytest
from django.urls import URLResolver, get_resolver, resolve
from playwright.sync_api import expect

from tests.journeys.look.inspecting import NARROWEST, equipped, faults
from tests.journeys.look.tour import NOT_PAGES, tour
from tests.support.building import new_event


def routes(resolver):
    for entry in resolver.url_patterns:
        if not isinstance(entry, URLResolver):
            yield entry
        elif entry.namespace != "api":
            yield from routes(entry)


@pytest.fixture
def owner(organiser):
    organiser.is_superuser = True
    organiser.save()
    return organiser


def test_every_page_is_fit_for_everyone(server, new_page, owner):
    stops = tour(owner)
    visited = {resolve(urlsplit(stop.address).path).func for stop in stops}
    unvisited = {route.name for route in routes(get_resolver()) if route.callback not in visited}
    assert unvisited == NOT_PAGES, "Put a new route in the tour, or among what is not a page."

    phone = {"viewport": NARROWEST, "reduced_motion": "reduce"}
    signed_in = equipped(new_page(phone, user=owner, locale="nb-NO"))
    visitor = equipped(new_page(phone, locale="nb-NO"))
    found = []
    for stop in stops:
        page = signed_in if stop.signed_in else visitor
        assert page.goto(server + stop.address).status == stop.status, stop.address
        found += [f"{stop.address} {fault}" for fault in faults(page)]
    assert not found, "\n".join(found)


def test_the_inspection_finds_each_kind_of_fault(new_page):
    page = equipped(new_page({"viewport": NARROWEST}))
    page.goto("about:blank")
    page.set_content("""<html lang="en"><title>Faulty</title>
        <style>:focus { outline: solid } @media (prefers-color-scheme: dark) { h1 { color: #eee } }
        </style>
        <h1 style="width: 15rem">Wide in large text</h1><input>
        <p><button tabindex="-1">Skipped</button><p><button style="outline: 0">No ring</button>""")

    assert [fault.split(":")[0] for fault in faults(page) if "target-size" not in fault] == [
        "label",
        "focus unreached",
        "focus unseen",
        "at 200%",
        "dark",
    ]


def test_the_masthead_is_short_on_a_phone_and_its_menu_opens_by_keyboard(server, new_page, owner):
    event = new_event(owner, name="W" * 100)
    page = new_page({"viewport": NARROWEST}, user=owner, locale="nb-NO")
    page.goto(f"{server}/o/{event.slug}/")
    assert page.locator(".masthead").bounding_box()["height"] < NARROWEST["height"] / 4

    page.get_by_role("button", name="Meny").press("Enter")
    page.keyboard.press("Tab")
    expect(page.get_by_role("link", name="Mine turneringer")).to_be_focused()
    page.keyboard.press("Escape")
    expect(page.get_by_role("link", name="Konto")).to_be_hidden()

    page.set_viewport_size({"width": 1280, "height": 800})
    expect(page.get_by_role("link", name="Konto")).to_be_visible()
    expect(page.get_by_role("button", name="Meny")).to_be_hidden()
