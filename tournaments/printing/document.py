"""What is to be printed. Plain values, since they are sent to the rendering process."""

from base64 import b64encode
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from html import escape
from io import BytesIO

import segno
from PIL import Image, ImageOps

_INK = bytes.maketrans(b"\0\1", b"\xff\0")
_KINDS = {
    "css": "text/css",
    "html": "text/html",
    "png": "image/png",
    "svg": "image/svg+xml",
    "ttf": "font/ttf",
}


@dataclass(frozen=True)
class Page:
    """One sheet of A4. A `background` lies under the `body`, and is laid out once for all pages."""

    body: str
    background: str = ""
    qr_address: str = ""

    def html(self, *, with_background: bool = True) -> str:
        background = self.background if with_background else ""
        qr_code = _qr_code(self.qr_address) if self.qr_address else ""
        return f'<section class="paper">{background}{self.body}{qr_code}</section>'


@dataclass(frozen=True)
class Document:
    """`files` are the stylesheets, fonts and pictures by address. Nothing else can be loaded."""

    title: str
    language: str
    pages: tuple[Page, ...]
    files: Mapping[str, bytes]

    @property
    def stylesheets(self) -> Iterable[str]:
        return [address for address in self.files if address.endswith(".css")]

    def html(self, pages: Iterable[str]) -> str:
        """Some of its pages, as a file to lay out."""
        links = "".join(f'<link rel="stylesheet" href="{href}">' for href in self.stylesheets)
        return (
            f'<!doctype html><html lang="{self.language}"><meta charset="utf-8">'
            f"<title>{escape(self.title)}</title>{links}<body>{''.join(pages)}"
        )


def kind_of(address: str) -> str:
    """The media type of one of a document's files."""
    return _KINDS[address.partition("?")[0].rpartition(".")[2]]


def _qr_code(address: str) -> str:
    # Any mask can be read. Trying all eight for the best would take longer than the page's layout.
    rows = segno.make_qr(address, error="m", mask=2).matrix
    # WeasyPrint embeds a grey PNG as it is, but converts segno's own, which is slow to write too.
    picture = Image.frombytes("L", (len(rows),) * 2, b"".join(rows).translate(_INK))
    # Enlarged, since some PDF viewers blur the pixels of a small picture.
    ImageOps.scale(picture, 6, Image.Resampling.NEAREST).save(
        png := BytesIO(), "PNG", compress_level=1
    )
    return (
        f'<img class="qr" alt="" src="data:image/png;base64,{b64encode(png.getvalue()).decode()}">'
    )
