"""Requests for PDFs: one rendering serves all who ask, and is kept until its content changes."""

import logging
import math
import time
from collections.abc import Callable, Hashable
from concurrent.futures import Future, wait
from dataclasses import dataclass, field
from queue import Empty, SimpleQueue
from threading import Thread

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from tournaments.common.exceptions import Unavailable
from tournaments.core.access import VisibleScores
from tournaments.core.cache import Cache, Entry, Version
from tournaments.models import Event, Table
from tournaments.printing import cards, results
from tournaments.printing.document import Document
from tournaments.printing.renderer import Renderer, pdf_available, pdf_browser
from tournaments.series.report import SeasonReport

_MOST_KEPT = 12
_IDLE_SECONDS = 60
# Time enough for a progress page to collect its PDF. A later reload shows the event as it is.
_FRESH_SECONDS = 5


@dataclass(frozen=True)
class PdfRequest:
    """`subject` holds everything besides the owner's version that `build` depends on."""

    owner: Event | SeasonReport
    subject: Hashable
    build: Callable[[], Document]
    # Anything built since this moment is new enough, so a crowd shares one rendering during play.
    asked_at: float = field(default_factory=time.time)
    public: bool = False

    @property
    def version(self) -> Version:
        return Version.of(self.owner) if isinstance(self.owner, Event) else self.owner.version


@dataclass
class NotReady(Exception):
    pages_done: int
    pages: int


@dataclass
class _Job:
    document: Document
    # When the document was last found to be right.
    built_at: float = 0
    fresh_until: float = math.inf
    pages_done: int = 0
    pdf: Future[bytes] = field(default_factory=Future)

    def report(self, pages_done: int) -> None:
        self.pages_done = pages_done


class _RenderQueue:
    """Renders one job at a time, in a process that ends when there is nothing to do."""

    def __init__(self) -> None:
        self.jobs = Cache[_Job](_MOST_KEPT)
        self._renderer: Renderer | None = None
        self._waiting = SimpleQueue[_Job]()
        self._thread = Thread(target=self._work, name="pdf", daemon=True)

    def add(self, job: _Job) -> None:
        self._waiting.put(job)
        if self._thread.ident is None:
            self._thread.start()

    def _work(self) -> None:
        while True:
            try:
                self._render(self._waiting.get(timeout=_IDLE_SECONDS))
            except Empty:
                self._stop_renderer()

    def _render(self, job: _Job) -> None:
        try:
            self._renderer = self._renderer or Renderer(pdf_browser() or "")
            pdf = self._renderer.render(job.document, job.report)
        except Exception as error:
            logging.getLogger(__name__).exception("A PDF could not be made.")
            self._stop_renderer()
            job.pdf.set_exception(error)
        else:
            job.fresh_until = time.time() + _FRESH_SECONDS
            job.pdf.set_result(pdf)

    def _stop_renderer(self) -> None:
        if self._renderer:
            self._renderer.close()
        self._renderer = None


# The public has a queue of its own, so that the organiser's cards never wait behind a crowd.
_queues = {False: _RenderQueue(), True: _RenderQueue()}


def pdf_of(wanted: PdfRequest, timeout: float | None = None) -> bytes:
    """Waits for the PDF. Raises NotReady after `timeout` seconds, and the rendering goes on."""
    if not pdf_available():
        raise Unavailable(
            _(
                "PDFs need Pango, Edge, Chrome or Chromium, and none of them works here. "
                "Print from the browser instead."
            ),
            code="pdf_unavailable",
        )
    while True:
        job, is_answer = _job_for(wanted)
        if not wait([job.pdf], timeout).done:
            raise NotReady(job.pages_done, len(job.document.pages))
        if job.pdf.exception():
            _queues[wanted.public].jobs.forget(wanted.version.event_id)
            raise Unavailable(_("The PDF could not be made. Try again."), code="pdf_unavailable")
        if is_answer:
            return job.pdf.result()


def _job_for(wanted: PdfRequest) -> tuple[_Job, bool]:
    """The job that answers the request, or an older one that must end before that can begin."""
    version, queue = wanted.version, _queues[wanted.public]

    def answers(entry: Entry[_Job]) -> bool:
        job = entry.value
        new_enough = wanted.asked_at <= job.built_at and time.time() < job.fresh_until
        return entry.version == version or (new_enough and entry.version.has_structure_of(version))

    def build() -> _Job:
        started, document, old = (
            time.time(),
            wanted.build(),
            queue.jobs.peek(version, wanted.subject),
        )
        if old and (job := old.value).document == document and not job.pdf.exception():
            job.fresh_until = time.time() + _FRESH_SECONDS
        else:
            queue.add(job := _Job(document))
        job.built_at = started
        return job

    entry = queue.jobs.get(
        version, wanted.subject, build, lambda kept: answers(kept) or not kept.value.pdf.done()
    )
    return entry.value, answers(entry)


def cards_request(
    event: Event, tables: QuerySet[Table], site: str, asked_at: float, large: bool = False
) -> PdfRequest:
    subject = ("score-cards", tuple(tables.values_list("pk", flat=True)), site, large)
    return PdfRequest(
        event, subject, lambda: cards.score_cards(event, tables, site, large), asked_at
    )


def results_request(event: Event, scores: VisibleScores, asked_at: float) -> PdfRequest:
    def build() -> Document:
        return results.results(event, scores)

    return PdfRequest(event, ("results", scores), build, asked_at, public=True)
