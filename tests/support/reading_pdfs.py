"""Reads a PDF back as a person or a phone would."""

import pypdfium2
import zxingcpp

MM = 72 / 25.4


def pdf_text(data):
    """Each page's text, with single spaces between the words."""
    pages = pypdfium2.PdfDocument(data)
    # PDFium marks a hyphen at the end of a line with this character.
    texts = (page.get_textpage().get_text_range().replace("\ufffe", "-") for page in pages)
    return [" ".join(text.split()) for text in texts]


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
    search, found = letters.search(text, match_case=True), []
    while hit := search.get_next():
        left, bottom, right, top = letters.get_charbox(hit[0])
        height = page.get_height()
        found.append(tuple(x / MM for x in (left, height - top, right, height - bottom)))
    return found
