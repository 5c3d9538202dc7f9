"""Renderings are shared, kept while they are right, and kept apart from the server."""

import gc
import threading
import time
from dataclasses import replace

import pytest

from tests.support.building import ORGANISER, save
from tests.support.printouts import played_event
from tests.support.reading_pdfs import pdf_text
from tests.support.replies import fetch
from tournaments.common.exceptions import Unavailable
from tournaments.core.access import VisibleScores
from tournaments.events import finishing
from tournaments.models import Event
from tournaments.players import privacy
from tournaments.printing import cards, pdf_cache, renderer, results
from tournaments.printing.document import Document, Page
from tournaments.printing.pdf_cache import PdfRequest, pdf_of
from tournaments.printing.renderer import Renderer
from tournaments.views.printing import responses


def results_now(**options):
    event = Event.objects.get()
    return PdfRequest(
        event, "results", lambda: results.results(event, VisibleScores.ALL), **options
    )


def score_again(event):
    save(event.tables.get(number=2), 2, [2, 1, 1], [2, 0, 0])


def test_cards_are_not_rendered_again_for_a_score(organiser):
    def cards_now():
        event = Event.objects.get()
        return PdfRequest(event, "cards", lambda: cards.score_cards(event, event.tables.all(), "x"))

    event = played_event(organiser)
    before = pdf_of(cards_now())
    score_again(event)
    assert pdf_of(cards_now()) is before


def test_those_who_waited_share_a_rendering_and_later_ones_get_the_new_score(
    organiser, monkeypatch
):
    monkeypatch.setattr(pdf_cache, "_FRESH_SECONDS", 3600)
    event = played_event(organiser)
    first = results_now()
    shared = pdf_of(first)
    score_again(event)
    assert pdf_of(results_now(asked_at=first.asked_at)) is shared
    assert "Ærle Dahl Selbu BK Provisional 22" in pdf_text(pdf_of(results_now()))[0]


def test_an_address_from_a_progress_page_does_not_stay_old(organiser, monkeypatch):
    monkeypatch.setattr(pdf_cache, "_FRESH_SECONDS", 0)
    event = played_event(organiser)
    pdf_of(results_now())
    score_again(event)
    assert "Provisional 22" in pdf_text(pdf_of(results_now(asked_at=0)))[0]


def test_a_long_rendering_shows_progress_and_then_the_pdf(pages, organiser, monkeypatch):
    render, progress_seen = Renderer.render, threading.Event()
    monkeypatch.setattr(Renderer, "render", lambda *job: progress_seen.wait(60) and render(*job))
    monkeypatch.setattr(responses, "_WAIT_SECONDS", 0)
    played_event(organiser)
    waiting = pages.get("/o/selbu-open/print/table-signs.pdf?tables=3")
    progress_seen.set()
    assert waiting.status_code == 202
    assert "Pages done: 0 of 3" in waiting.text
    monkeypatch.undo()
    texts = pdf_text(fetch(pages, waiting["Refresh"].partition("url=")[2]).content)
    assert [text.rpartition("seating")[2].replace(" ", "") for text in texts] == [
        str(number) * 2 for number in range(1, 4)
    ]
    assert all("Selbu Open" in text for text in texts)


@pytest.mark.parametrize("forget", ["anonymise", "delete"])
def test_a_forgotten_name_is_in_no_kept_document(organiser, forget):
    def is_kept():
        gc.collect()
        pages = (thing for thing in gc.get_objects() if type(thing) is Page)
        return any("Sjelden Gjest" in page.body for page in pages)

    event = played_event(organiser)
    event.players.filter(number=1).update(name="Sjelden Gjest", label="Sjelden Gjest")
    pdf_of(results_now())
    assert is_kept()
    if forget == "anonymise":
        privacy.anonymise(event.players.get(number=1), by=ORGANISER)
    else:
        finishing.delete_event(event)
    assert not is_kept()


def test_the_queue_goes_on_after_a_rendering_fails(organiser):
    played_event(organiser)
    broken = replace(results_now(), build=lambda: Document("No pages", "en", (), {}))
    with pytest.raises(Unavailable, match="could not be made"):
        pdf_of(broken)
    assert "Åse Bø" in pdf_text(pdf_of(results_now()))[0]


class Hangs:
    """Puts the process that unpickles it to sleep."""

    def __reduce__(self):
        return time.sleep, (3600,)


@pytest.mark.parametrize("unread", [b"", bytes(2**20)], ids=["after reading", "while reading"])
def test_a_rendering_that_hangs_is_ended_and_the_queue_goes_on(organiser, monkeypatch, unread):
    played_event(organiser)
    pdf_of(results_now())
    stuck = Document("Stuck", "en", (), {"first": Hangs(), "then": unread})
    with monkeypatch.context() as patched:
        patched.setattr(renderer, "_SILENT_SECONDS", 0.1)
        with pytest.raises(Unavailable, match="could not be made"):
            pdf_of(replace(results_now(), subject="stuck", build=lambda: stuck))
    assert "Åse Bø" in pdf_text(pdf_of(replace(results_now(), subject="again")))[0]
