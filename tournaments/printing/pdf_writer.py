"""Makes a document into a PDF with WeasyPrint. This runs in the rendering process only."""

import gc
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any

import weasyprint
from weasyprint.images import get_image_from_uri
from weasyprint.urls import URLFetcher, URLFetcherResponse

from tournaments.printing.document import Document, Page, kind_of
from tournaments.printing.form_painter import FormPainter
from tournaments.printing.forms import FilledForm, taken_apart
from tournaments.printing.joining import JoinedPdf

# A reserved name that belongs to nobody. It only gives relative addresses something to start from.
_BASE = "http://print.invalid"
# Characters of HTML laid out at once. Memory grows with them, but each batch embeds its fonts anew.
_BATCH = 70_000
# Filling this many blanks counts as laying out one character.
_BLANKS_A_CHARACTER = 2


class _OwnFiles(URLFetcher):  # type: ignore[misc]
    """Answers from the document itself, and opens neither a connection nor a file."""

    def __init__(self, files: Mapping[str, bytes]) -> None:
        super().__init__(allowed_protocols={"data"})
        self._files = {_BASE + address: content for address, content in files.items()}

    def fetch(self, url: str, headers: Any = None) -> Any:
        if url not in self._files:
            return super().fetch(url, headers)
        return URLFetcherResponse(url, self._files[url], {"Content-Type": kind_of(url)})


def write_pdf(document: Document, report: Callable[[int], None]) -> bytes:
    """`report` is told how many pages are done."""
    if not (pages := document.pages):
        raise ValueError("The document has no pages.")
    pdf, done = JoinedPdf(), 0
    for batch in _batches(pages):
        pdf.add_pages(_lay_out(document, batch))
        report(done := done + len(batch))

    backgrounds = list(dict.fromkeys(page.background for page in pages if page.background))
    for number, batch in enumerate(_batches(map(Page, backgrounds))):
        if number:
            # A process that stays silent is taken to have hung.
            report(done)
        pdf.add_backgrounds(_lay_out(document, batch))
    if backgrounds:
        numbers = {background: number for number, background in enumerate(backgrounds)}
        pdf.place_backgrounds(numbers.get(page.background) for page in pages)
    return pdf.saved()


def _batches(pages: Iterable[Page]) -> Iterator[list[FilledForm]]:
    """The pages without their backgrounds. A form counts once in each batch."""
    batch: list[FilledForm] = []
    forms: set[str] = set()
    work = 0
    for page in pages:
        filled = taken_apart(page.html(with_background=False))
        shared = filled.fillings and filled.form in forms
        more = len(filled.fillings) // _BLANKS_A_CHARACTER + (0 if shared else len(page.body))
        if batch and (work + more) // _BATCH > work // _BATCH:
            yield batch
            batch, forms = [], set()
        batch.append(filled)
        forms.add(filled.form)
        work += more
    if batch:
        yield batch


def _lay_out(document: Document, pages: Sequence[FilledForm]) -> bytes:
    # Layout makes millions of objects that live until it ends, so collecting meanwhile is wasted.
    gc.disable()
    try:
        if any(page.fillings for page in pages):
            rendered = _filled_in(document, pages)
        else:
            rendered = _rendered(document, [page.form for page in pages])
        return bytes(rendered.write_pdf())
    finally:
        gc.enable()


def _filled_in(document: Document, pages: Sequence[FilledForm]) -> weasyprint.Document:
    forms = list(dict.fromkeys(page.form for page in pages))
    rendered = _rendered(document, forms)
    laid_out = dict(zip(forms, rendered.pages, strict=True))
    painter = FormPainter(
        lambda address: get_image_from_uri(
            {}, rendered.url_fetcher, weasyprint.DEFAULT_OPTIONS, _BASE + address
        )
    )
    return rendered.copy([painter.page(laid_out[page.form], page) for page in pages])


def _rendered(document: Document, pages: Sequence[str]) -> weasyprint.Document:
    html = document.html(pages)
    source = weasyprint.HTML(string=html, base_url=_BASE, url_fetcher=_OwnFiles(document.files))
    return source.render()
