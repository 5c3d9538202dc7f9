"""Every page meets WCAG 2.2 AA, fits a narrow phone and large text, and works by keyboard."""

from urllib.parse import urlsplit

import pytest
from django.test.signals import template_rendered
from django.urls import URLResolver, get_resolver, resolve
from playwright.sync_api import expect

from tests.journeys.look.inspecting import NARROWEST, equipped, faults
from tests.journeys.look.tour import NOT_PAGES, tour
from tests.support.building import new_event
from tests.support.folders import ROOT
from tournaments.views.printing import overview, responses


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


@pytest.fixture
def unseen_templates():
    """The project's templates that have not been rendered yet, in any thread."""
    folder = ROOT / "templates"
    names = {path.relative_to(folder).as_posix() for path in folder.rglob("*.html")}
    # The API's reference is drawn by Swagger UI, in its own look.
    names.remove("api/docs.html")

    def note(template, **_signal):
        names.discard(template.name)

    template_rendered.connect(note)
    yield names
    template_rendered.disconnect(note)


@pytest.fixture
def without_pango(monkeypatch):
    """So that every print is a page."""
    for view in (responses, overview):
        monkeypatch.setattr(view, "pdf_available", lambda: False)


@pytest.mark.usefixtures("laptop", "without_pango")
def test_every_page_is_fit_for_everyone(server, new_page, owner, stranger, unseen_templates):
    stops = tour(owner, stranger)
    visited = {resolve(urlsplit(stop.address).path).func for stop in stops}
    unvisited = {route.name for route in routes(get_resolver()) if route.callback not in visited}
    assert unvisited == NOT_PAGES, "Put a new route in the tour, or among what is not a page."

    phone = {"viewport": NARROWEST, "reduced_motion": "reduce"}
    pages = {
        user: equipped(new_page(phone, user=user, locale="nb-NO"))
        for user in (owner, stranger, None)
    }
    found = []
    for stop in stops:
        page, address = pages[stop.user], server + stop.address
        if stop.html:
            page.route(address, _answer_with(stop.html))
        assert page.goto(address).status == stop.status, stop.address
        for state in stop.states(page):
            found += [f"{stop.address} {state}: {fault}" for fault in faults(page)]
    assert not found, "\n".join(found)
    assert not unseen_templates, "Give the tour a stop that shows these."


def _answer_with(html):
    return lambda route: route.fulfill(body=html, content_type="text/html; charset=utf-8")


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


def test_the_inspection_finds_broken_and_clipped_words(new_page):
    page = equipped(new_page({"viewport": NARROWEST}))
    page.goto("about:blank")
    page.set_content("""<style>p { width: 4em; overflow: hidden }</style>
        <p style="overflow-wrap: anywhere">Andreassen
        <p style="white-space: nowrap; text-overflow: ellipsis">Li (Sandbakken)
        <p style="height: 1.2em">Ola Tydal
        <p>Liv-Anne Moe
        <p style="overflow: auto">Kristoffersen""")

    assert [fault.partition(" in ")[0] for fault in faults(page) if " word: " in fault] == [
        f"{screen}{fault}"
        for screen in ("", "desktop: ")
        for fault in ("broken word: Andreassen", "clipped word: Sandbakken", "clipped word: Tydal")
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
