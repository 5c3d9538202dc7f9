"""Reads a PDF back as a person or a phone would."""

import math
import re
from io import BytesIO

import pypdf
import pypdfium2
import zxingcpp

MM = 72 / 25.4


def pdf_text(data):
    """Each page's text, with single spaces between the words."""
    return [_text(page.get_textpage()) for page in pypdfium2.PdfDocument(data)]


def _text(letters):
    # Chromium places each letter by itself. On a dense page PDFium then ends a line between two
    # letters that stand side by side.
    def line_end(match):
        _, bottom, right, top = letters.get_charbox(match.start() - 1, loose=True)
        left, next_bottom, *_ = letters.get_charbox(match.end(), loose=True)
        return "" if math.dist((right, bottom), (left, next_bottom)) < (top - bottom) / 8 else " "

    text = re.sub(r"(?<=\S)\r\n(?=\S)", line_end, letters.get_text_range())
    # PDFium marks a hyphen at the end of a line with this character.
    return " ".join(text.replace("\ufffe", "-").split())


def fonts_of(data):
    """The names of the embedded fonts, without the tag that marks a subset."""
    pdf = pypdf.PdfReader(BytesIO(data))
    things = [pdf.get_object(number) for number in (*pdf.xref[0], *pdf.xref_objStm)]
    fonts = [thing for thing in things if isinstance(thing, dict) and "/FontName" in thing]
    return {font["/FontName"].partition("+")[2] for font in fonts}


def smallest_types(data):
    """For each page, the size of its smallest letter on paper, to the nearest half point."""
    return [min(_type_sizes(page.get_textpage())) for page in pypdfium2.PdfDocument(data)]


def _type_sizes(letters):
    raw, matrix = pypdfium2.raw, pypdfium2.raw.FS_MATRIX()
    for index in range(letters.count_chars()):
        if not chr(raw.FPDFText_GetUnicode(letters, index)).isspace():
            raw.FPDFText_GetMatrix(letters, index, matrix)
            size = raw.FPDFText_GetFontSize(letters, index) * math.hypot(matrix.c, matrix.d)
            yield round(2 * size) / 2


def pictures(data, scale=2):
    return [page.render(scale=scale).to_pil() for page in pypdfium2.PdfDocument(data)]


def qr_codes(data):
    """What the QR codes say, page by page, decoded from pictures of the pages."""
    only_qr = zxingcpp.BarcodeFormat.QRCode
    return [code.text for page in pictures(data) for code in zxingcpp.read_barcodes(page, only_qr)]


def places_of(pdf, text):
    """Left, top, right and bottom of each `text` on the first page, in mm from its top left."""
    page = pypdfium2.PdfDocument(pdf)[0]
    letters = page.get_textpage()
    found = []
    for hit in re.finditer("(?:\r\n)?".join(map(re.escape, text)), letters.get_text_range()):
        left, bottom, right, top = letters.get_charbox(hit.start())
        height = page.get_height()
        found.append(tuple(x / MM for x in (left, height - top, right, height - bottom)))
    return found
