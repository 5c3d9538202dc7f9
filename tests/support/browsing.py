"""Chromium. A page that throws, or breaks the content security policy, fails its test."""

import os

import pytest
from django.conf import settings
from django.test import Client
from playwright.sync_api import Error, expect, sync_playwright

from scripts.launch import find_chromium

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
# Loopback under a name that the browser does not treat as secure, as on a hall's network.
HALL = "hall.test"

_CHROMIUM = find_chromium()
_QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-proxy-server",
    f"--host-resolver-rules=MAP {HALL} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.*",
]
# The pages spread their retries and fetches by lot.
_SEEDED = "{ let lot = 2010; Math.random = () => (lot = (lot * 48271) % 2147483647) / 2147483647 }"

expect.set_options(timeout=20_000)


def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker("browser")


def launch(playwright):
    return playwright.chromium.launch(executable_path=_CHROMIUM, args=_QUIET)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        try:
            chromium = launch(playwright)
        except Error:
            if _CHROMIUM or os.environ.get("CI"):
                raise
            pytest.skip("The browser tests were skipped: Chromium is not installed.")
        yield chromium
        chromium.close()


@pytest.fixture
def new_page(browser, request):
    """Opens a page in a browser of its own: `new_page(PHONE, user=organiser, locale="nb-NO")`."""
    if "server" in request.fixturenames:
        # So that the pages are closed before the data is removed.
        request.getfixturevalue("server")
    contexts, faults = [], []

    def note_violation(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def open_page(device=DESKTOP, *, user=None, locale="en-GB", **options):
        context = browser.new_context(locale=locale, **device, **options)
        context.on("weberror", lambda error: faults.append(error.error.stack))
        context.on("console", note_violation)
        context.add_init_script(_SEEDED)
        contexts.append(context)
        if user:
            client = Client()
            client.force_login(user)
            name = settings.SESSION_COOKIE_NAME
            cookie = {"name": name, "value": client.cookies[name].value}
            context.add_cookies([cookie | {"domain": "127.0.0.1", "path": "/"}])
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []
