"""Joins the PDFs of a document's batches, without unpacking what their pages draw."""

from collections.abc import Iterable
from io import BytesIO
from typing import Any

from pypdf import PdfReader, PdfWriter
from pypdf.generic import ArrayObject, NameObject, StreamObject


class JoinedPdf:
    def __init__(self) -> None:
        self._pdf = PdfWriter()
        # pypdf tells its sources apart by their id(), so none may be freed before the end.
        self._sources: list[PdfReader] = []
        self._backgrounds: list[tuple[Any, Any]] = []

    def add_pages(self, pdf: bytes) -> int:
        """Returns how many there were. The first PDF gives its title and language."""
        source = self._read(pdf)
        if not self._pdf.pages:
            self._pdf.metadata = source.metadata
            if language := source.root_object.get("/Lang"):
                self._pdf.root_object[NameObject("/Lang")] = language
        for page in source.pages:
            self._pdf.add_page(page)
        return len(source.pages)

    def add_backgrounds(self, pdf: bytes) -> None:
        """Each of its pages becomes a drawing that any number of pages can share."""
        page: Any
        for page in self._read(pdf).pages:
            drawing = page["/Contents"].clone(self._pdf)
            drawing[NameObject("/Type")] = NameObject("/XObject")
            drawing[NameObject("/Subtype")] = NameObject("/Form")
            drawing[NameObject("/BBox")] = page.mediabox
            drawing[NameObject("/Resources")] = page.raw_get("/Resources").clone(self._pdf)
            showing = StreamObject()
            showing.set_data(b"q /Background%d Do Q\n" % len(self._backgrounds))
            self._backgrounds.append((drawing.indirect_reference, self._pdf._add_object(showing)))

    def place_backgrounds(self, numbers: Iterable[int | None]) -> None:
        """For each page, which background lies under it, counted in the order they were added."""
        page: Any
        for page, number in zip(self._pdf.pages, numbers, strict=True):
            if number is not None:
                drawing, showing = self._backgrounds[number]
                page["/Resources"]["/XObject"][NameObject(f"/Background{number}")] = drawing
                page[NameObject("/Contents")] = ArrayObject([showing, page.raw_get("/Contents")])

    def saved(self) -> bytes:
        self._pdf.write(file := BytesIO())
        return file.getvalue()

    def _read(self, pdf: bytes) -> PdfReader:
        self._sources.append(PdfReader(BytesIO(pdf)))
        return self._sources[-1]
