"""Makes a document into a PDF with a headless browser. This runs in the rendering process only."""

import os
import secrets
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from socketserver import ThreadingTCPServer
from tempfile import TemporaryDirectory
from threading import Thread

from tournaments.printing.document import Document, Page, kind_of
from tournaments.printing.joining import JoinedPdf

# Characters of HTML printed at once. Each batch starts the browser anew.
_BATCH = 500_000
_SECONDS_A_BATCH = 60
_ONLY_OWN_FILES = "default-src 'self' data:; script-src 'none'"
_OPTIONS = (
    *("--headless", "--disable-gpu", "--no-pdf-header-footer", "--disable-pdf-tagging"),
    *("--no-first-run", "--no-default-browser-check", "--disable-extensions", "--disable-sync"),
    # Otherwise the system may ask the user to unlock their passwords.
    *("--use-mock-keychain", "--password-store=basic"),
    *("--disable-background-networking", "--disable-component-update", "--no-proxy-server"),
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
)


class BrowserFailed(Exception):
    """It made no PDF, or not the pages that it was given."""


def write_pdf(browser: str, document: Document, report: Callable[[int], None]) -> bytes:
    """`report` is told how many pages are done."""
    pdf, done = JoinedPdf(), 0
    for batch in _batches(document.pages):
        # The machine's other users can reach the port too, and a card holds its table's key.
        path = f"/{secrets.token_hex()}.html"
        with _served({**document.files, path: document.html(batch).encode()}) as site:
            made = pdf.add_pages(_printed(browser, site + path))
        if made != len(batch):
            raise BrowserFailed(f"{browser} made {made} pages of {len(batch)}.")
        report(done := done + made)
    return pdf.saved()


def _batches(pages: Iterable[Page]) -> Iterator[list[str]]:
    batch: list[str] = []
    size = 0
    for page in pages:
        if size > _BATCH:
            yield batch
            batch, size = [], 0
        batch.append(page.html())
        size += len(batch[-1])
    yield batch


@contextmanager
def _served(files: Mapping[str, bytes]) -> Iterator[str]:
    """On loopback, since from a file the browser could load any other file."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            if self.path not in files:
                return self.send_error(404)
            self.send_response(200)
            self.send_header("Content-Type", kind_of(self.path))
            self.send_header("Content-Security-Policy", _ONLY_OWN_FILES)
            self.end_headers()
            self.wfile.write(files[self.path])
            return None

        def log_message(self, format: str, *args: object) -> None:
            pass

    class Server(ThreadingTCPServer):
        daemon_threads = True
        request_queue_size = 64

    with Server(("127.0.0.1", 0), Handler) as server:
        Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_address[1]}"
        finally:
            server.shutdown()


def _printed(browser: str, address: str) -> bytes:
    with TemporaryDirectory(prefix="bondebridge-", ignore_cleanup_errors=True) as folder:
        file = Path(folder, "print.pdf")
        # With the user's own profile, a browser that is open already would get the job.
        command = [browser, *_OPTIONS, f"--user-data-dir={folder}", f"--print-to-pdf={file}"]
        if sys.platform != "win32" and os.geteuid() == 0:
            # Chromium does not start as root otherwise.
            command.append("--no-sandbox")
        with _running([*command, address]) as process:
            return _awaited(file, process)


@contextmanager
def _running(command: list[str]) -> Iterator[subprocess.Popen[bytes]]:
    quiet = subprocess.DEVNULL
    with subprocess.Popen(
        command, stdin=quiet, stdout=quiet, stderr=quiet, start_new_session=True
    ) as process:
        try:
            yield process
        finally:
            # A browser that ends by itself removes its temporary files.
            with suppress(subprocess.TimeoutExpired):
                process.wait(2)
            if sys.platform == "win32":
                process.kill()
            else:
                with suppress(ProcessLookupError, PermissionError):
                    os.killpg(process.pid, signal.SIGKILL)


def _awaited(file: Path, process: subprocess.Popen[bytes]) -> bytes:
    """Waits for the file, since Edge may end before it is written and Chrome may never end."""
    deadline = time.monotonic() + _SECONDS_A_BATCH
    while True:
        status = process.poll()
        with suppress(OSError):
            if (pdf := file.read_bytes()).rstrip().endswith(b"%%EOF"):
                return pdf
        if status or time.monotonic() > deadline:
            raise BrowserFailed(f"The browser made no PDF. Its exit status is {status}.")
        time.sleep(0.05)
