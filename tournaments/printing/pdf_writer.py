"""Makes a document into a PDF with WeasyPrint. This runs in the rendering process only."""

import gc
from collections.abc import Callable, Iterator, Mapping, Sequence
from html import escape
from io import BytesIO
from itertools import accumulate, groupby
from typing import Any

import pikepdf
import weasyprint
from weasyprint.urls import URLFetcher, URLFetcherResponse

from tournaments.printing.document import Document, Page

# A reserved name that belongs to nobody. It only gives relative addresses something to start from.
_BASE = "http://print.invalid"
# Characters of HTML laid out at once. Memory grows with them, but each batch embeds its fonts anew.
_BATCH = 70_000
_KINDS = {"css": "text/css", "png": "image/png", "svg": "image/svg+xml", "ttf": "font/ttf"}


class _OwnFiles(URLFetcher):  # type: ignore[misc]
    """Answers from the document itself, and opens neither a connection nor a file."""

    def __init__(self, files: Mapping[str, bytes]) -> None:
        super().__init__(allowed_protocols={"data"})
        self._files = {_BASE + address: content for address, content in files.items()}

    def fetch(self, url: str, headers: Any = None) -> Any:
        if url not in self._files:
            return super().fetch(url, headers)
        kind = _KINDS[url.partition("?")[0].rpartition(".")[2]]
        return URLFetcherResponse(url, self._files[url], {"Content-Type": kind})


def write_pdf(document: Document, report: Callable[[int], None]) -> bytes:
    """`report` is told how many pages are done."""
    pages = document.pages
    backgrounds = list(dict.fromkeys(page.background for page in pages if page.background))
    # pikepdf reads from its sources until the result is saved, so they are all kept open.
    sources, done = [], 0
    for batch in _batches(pages):
        sources.append(_lay_out(document, [page.html(with_background=False) for page in batch]))
        report(done := done + len(batch))
    pdf = sources[0]
    for source in sources[1:]:
        pdf.pages.extend(source.pages)

    if backgrounds:
        sources.append(_lay_out(document, [Page(background).html() for background in backgrounds]))
        forms = {
            background: pdf.copy_foreign(sheet.as_form_xobject())
            for background, sheet in zip(backgrounds, sources[-1].pages, strict=True)
        }
        for page, sheet in zip(pages, pdf.pages, strict=True):
            if page.background:
                _place_under(sheet, forms[page.background], backgrounds.index(page.background))
    saved = BytesIO()
    pdf.save(saved)
    return saved.getvalue()


def _batches(pages: Sequence[Page]) -> Iterator[list[Page]]:
    ends = accumulate(len(page.body) for page in pages)
    for _number, batch in groupby(zip(pages, ends, strict=True), lambda pair: pair[1] // _BATCH):
        yield [page for page, _end in batch]


def _place_under(sheet: pikepdf.Page, form: pikepdf.Object, number: int) -> None:
    name = sheet.add_resource(form, pikepdf.Name.XObject, pikepdf.Name(f"/Background{number}"))
    sheet.contents_add(f"q {name} Do Q\n".encode(), prepend=True)


def _lay_out(document: Document, pages: Sequence[str]) -> pikepdf.Pdf:
    links = "".join(f'<link rel="stylesheet" href="{href}">' for href in document.stylesheets)
    html = (
        f'<!doctype html><html lang="{document.language}"><title>{escape(document.title)}</title>'
        f"{links}<body>{''.join(pages)}"
    )
    source = weasyprint.HTML(string=html, base_url=_BASE, url_fetcher=_OwnFiles(document.files))
    # Layout makes millions of objects that live until it ends, so collecting meanwhile is wasted.
    gc.disable()
    try:
        return pikepdf.open(BytesIO(source.write_pdf()))
    finally:
        gc.enable()
