"""Machines that lack Pango."""

import os
from functools import cache

import pytest

from tournaments.printing import pdf_cache, renderer
from tournaments.printing.browsers import installed_browsers


@pytest.fixture(scope="session")
def headless():
    """The browser that the site would print with."""
    found = installed_browsers()
    if not found and not os.environ.get("CI"):
        pytest.skip("Neither Edge, Chrome nor Chromium is installed.")
    return found[0]


@pytest.fixture(scope="module")
def _browsers_queues():
    queues = {public: pdf_cache._RenderQueue() for public in (False, True)}
    yield queues
    for queue in queues.values():
        queue._stop_renderer()


@pytest.fixture
def headless_pdfs(headless, _browsers_queues, monkeypatch):
    """The site has chosen the browser."""
    monkeypatch.setattr(renderer, "_first_that_works", lambda: headless)
    monkeypatch.setattr(pdf_cache, "_queues", _browsers_queues)


@pytest.fixture
def no_pdf_maker(tmp_path, monkeypatch):
    """There is no browser, and WeasyPrint fails as it does without Pango."""
    (tmp_path / "weasyprint.py").write_text("print('Install Pango')\nraise OSError('libpango')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.setattr(renderer, "installed_browsers", list)
    choosing_anew = cache(renderer._first_that_works.__wrapped__)
    monkeypatch.setattr(renderer, "_first_that_works", choosing_anew)
