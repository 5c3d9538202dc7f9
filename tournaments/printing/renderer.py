"""Starts the rendering process and talks to it. The server itself never loads WeasyPrint."""

import pickle
import subprocess
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import cache
from threading import Lock, Timer

from tournaments.common.processes import module_process
from tournaments.printing.browsers import installed_browsers
from tournaments.printing.document import Document, Page

# The process reports every few pages, so a long document is no reason for a silence this long.
_SILENT_SECONDS = 120
_TRIAL = Document("Trial", "en", (Page("Trial"),), {})
_choosing = Lock()


class RendererStopped(Exception):
    """The process ended before it answered, or hung and was ended."""


class Renderer:
    """One process, for one document at a time. Without a `browser` it uses WeasyPrint."""

    def __init__(self, browser: str = "") -> None:
        self._process = subprocess.Popen(
            **module_process("tournaments.printing.worker", browser),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        self.works = self._reply() is True

    def render(self, document: Document, report: Callable[[int], None]) -> bytes:
        """`report` is told how many pages are done."""
        assert self._process.stdin
        with self._watched(), suppress(OSError):
            pickle.dump(document, self._process.stdin)
            self._process.stdin.flush()
        while isinstance(reply := self._reply(), int):
            report(reply)
        if not isinstance(reply, bytes):
            raise RendererStopped
        return reply

    def close(self) -> None:
        self._process.kill()
        with suppress(OSError), self._process:
            pass

    def _reply(self) -> object:
        assert self._process.stdout
        try:
            with self._watched():
                return pickle.load(self._process.stdout)
        except (EOFError, pickle.UnpicklingError):
            return None

    @contextmanager
    def _watched(self) -> Iterator[None]:
        """A pipe has no timeout on Windows, but a wait on it ends when the process does."""
        watch = Timer(_SILENT_SECONDS, self._process.kill)
        watch.daemon = True
        watch.start()
        try:
            yield
        finally:
            watch.cancel()


def pdf_available() -> bool:
    """The first call takes a few seconds."""
    return pdf_browser() is not None


def pdf_browser() -> str | None:
    """The browser that makes the PDFs: "" where WeasyPrint does, and None where nothing can."""
    with _choosing:
        return _first_that_works()


@cache
def _first_that_works() -> str | None:
    """WeasyPrint takes Pango, and a browser may be forbidden to run headless."""
    for browser in ("", *installed_browsers()):
        with closing(Renderer(browser)) as renderer, suppress(RendererStopped):
            if renderer.works and renderer.render(_TRIAL, lambda _pages_done: None):
                return browser
    return None
