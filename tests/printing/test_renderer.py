import os
import socket
import sys
from contextlib import closing
from io import BytesIO

import pytest
from pypdf import PdfReader

from tests.support.printouts import picture
from tests.support.reading_pdfs import pdf_text, pictures
from tournaments.printing import browser_writer, renderer, worker
from tournaments.printing.browsers import installed_browsers
from tournaments.printing.document import Document, Page
from tournaments.printing.renderer import Renderer

BREAKS = {"/own.css": b".paper + .paper { break-before: page }"}


@pytest.fixture(params=["weasyprint", pytest.param("headless", marks=pytest.mark.browser)])
def process(request):
    browser = request.getfixturevalue("headless") if request.param == "headless" else ""
    with closing(Renderer(browser)) as started:
        yield started


@pytest.fixture
def program(tmp_path):
    """Makes a shell script that stands for a browser."""

    def make(name, script):
        (path := tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"#!/bin/sh\n{script}\n")
        path.chmod(0o755)
        return str(path)

    return make


def test_rendering_opens_no_address_and_no_file(tmp_path, process):
    (tmp_path / "red.png").write_bytes(picture())
    with socket.create_server(("127.0.0.1", 0)) as listener:
        sources = (tmp_path / "red.png").as_uri(), f"http://127.0.0.1:{listener.getsockname()[1]}/"
        pages = [Page(f'<img src="{source}">') for source in (*sources, "/own.png")]
        files = {"/own.png": picture(), **BREAKS}
        document = Document("Pictures", "en", tuple(pages), files)
        reported = []
        pdf = process.render(document, reported.append)
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()
    colours = [page.convert("RGB").getcolors(10**6) for page in pictures(pdf)]
    assert [(255, 0, 0) in dict(map(reversed, page)) for page in colours] == [0, 0, 1]
    assert reported == [3]


def test_a_long_document_is_reported_in_steps_and_keeps_each_background():
    padding = f"<!--{'x' * 40_000}-->"
    pages = [Page(f"<p>{n}</p>{padding}", f"<p>{'AB'[n % 2]}</p>") for n in range(4)]
    reported = []
    with closing(Renderer()) as process:
        pdf = process.render(Document("Long", "en", tuple(pages), BREAKS), reported.append)
    assert reported == [1, 3, 4]
    assert [sorted(text.replace(" ", "")) for text in pdf_text(pdf)] == [
        ["0", "A"],
        ["1", "B"],
        ["2", "A"],
        ["3", "B"],
    ]


@pytest.mark.browser
def test_a_browser_prints_a_long_document_in_steps_under_one_title(headless):
    pages = [Page(f" Ø{n}<!--{'x' * 300_000}-->", "A") for n in range(3)]
    reported = []
    document = Document("Blåtur & <cup>", "nb", tuple(pages), BREAKS)
    pdf = browser_writer.write_pdf(headless, document, reported.append)
    assert (reported, pdf_text(pdf)) == ([2, 3], ["A Ø0", "A Ø1", "A Ø2"])
    assert PdfReader(BytesIO(pdf)).metadata.title == "Blåtur & <cup>"


@pytest.mark.browser
@pytest.mark.parametrize(
    "script",
    ['"{}" "$@" &', '"{}" "$@"; sleep 600'],
    ids=["ends at once as Edge may", "never ends as Chrome on a Mac may"],
)
def test_the_pdf_is_awaited_and_not_the_browser(headless, program, script):
    browser = program("browser", script.format(headless))
    pdf = browser_writer.write_pdf(browser, Document("", "en", (Page("Ida"),), {}), print)
    assert pdf_text(pdf) == ["Ida"]


@pytest.mark.browser
def test_a_browser_that_makes_other_pages_than_it_was_given_has_failed(headless):
    unbroken = Document("", "en", (Page("Ida"), Page("Per")), {})
    with pytest.raises(browser_writer.BrowserFailed, match="1 pages of 2"):
        browser_writer.write_pdf(headless, unbroken, print)


@pytest.mark.parametrize(("user", "sandboxed"), [(0, False), (1000, True)])
def test_the_sandbox_is_off_for_root_only(program, tmp_path, monkeypatch, user, sandboxed):
    monkeypatch.setattr(os, "geteuid", lambda: user)
    browser = program("browser", f'echo "$@" > "{tmp_path}/arguments"; exit 1')
    with pytest.raises(browser_writer.BrowserFailed, match="status is 1"):
        browser_writer.write_pdf(browser, Document("", "en", (Page(""),), {}), print)
    assert ("--no-sandbox" not in (tmp_path / "arguments").read_text()) == sandboxed


@pytest.mark.browser
def test_weasyprint_is_chosen_first_and_then_the_first_browser_that_prints(
    headless, program, monkeypatch, request
):
    assert renderer.pdf_browser() == ""
    request.getfixturevalue("no_pdf_maker")
    browsers = [program("forbidden", "exit 1"), headless]
    monkeypatch.setattr(renderer, "installed_browsers", lambda: browsers)
    assert renderer.pdf_browser() == headless


def test_edge_is_found_first_on_windows(program, tmp_path, monkeypatch):
    chrome = program("local/Google/Chrome/Application/chrome.exe", "")
    edge = program("x86/Microsoft/Edge/Application/msedge.exe", "")
    monkeypatch.setenv("LOCALAPPDATA", str(tmp_path / "local"))
    monkeypatch.setenv("PROGRAMFILES(X86)", str(tmp_path / "x86"))
    monkeypatch.setattr(sys, "platform", "win32")
    assert installed_browsers() == [edge, chrome]


def test_chrome_is_found_among_a_mac_users_own_applications(program, tmp_path, monkeypatch):
    chrome = program("Applications/Google Chrome.app/Contents/MacOS/Google Chrome", "")
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setattr(sys, "platform", "darwin")
    assert chrome in installed_browsers()


def test_a_mac_looks_for_pango_in_homebrew_after_the_users_own_folder(monkeypatch):
    monkeypatch.setenv("DYLD_FALLBACK_LIBRARY_PATH", "/own")
    worker.look_in_homebrew()
    folders = os.environ["DYLD_FALLBACK_LIBRARY_PATH"].split(":")
    assert folders == ["/own", "/opt/homebrew/lib", "/usr/local/lib", "/usr/lib"]
