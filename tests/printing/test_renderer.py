import socket
from contextlib import closing

import pytest

from tests.support.printouts import picture
from tests.support.reading_pdfs import pdf_text, pictures
from tournaments.printing.document import Document, Page
from tournaments.printing.renderer import Renderer


def test_rendering_opens_no_address_and_no_file(tmp_path):
    (tmp_path / "red.png").write_bytes(picture())
    with socket.create_server(("127.0.0.1", 0)) as listener, closing(Renderer()) as process:
        sources = (tmp_path / "red.png").as_uri(), f"http://127.0.0.1:{listener.getsockname()[1]}/"
        pages = [Page(f'<img src="{source}">') for source in (*sources, "/own.png")]
        files = {"/own.png": picture(), "/own.css": b".paper + .paper { break-before: page }"}
        document = Document("Pictures", "en", tuple(pages), files)
        reported = []
        pdf = process.render(document, reported.append)
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()
    assert [page.convert("L").getextrema()[0] < 255 for page in pictures(pdf)] == [0, 0, 1]
    assert reported == [3]


def test_a_long_document_is_reported_in_steps_and_keeps_each_background():
    padding = f"<!--{'x' * 40_000}-->"
    pages = [Page(f"<p>{n}</p>{padding}", f"<p>{'AB'[n % 2]}</p>") for n in range(4)]
    style = {"/own.css": b".paper + .paper { break-before: page }"}
    reported = []
    with closing(Renderer()) as process:
        pdf = process.render(Document("Long", "en", tuple(pages), style), reported.append)
    assert reported == [1, 3, 4]
    assert [sorted(text.replace(" ", "")) for text in pdf_text(pdf)] == [
        ["0", "A"],
        ["1", "B"],
        ["2", "A"],
        ["3", "B"],
    ]
