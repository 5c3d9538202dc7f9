"""What the site answered, in a form that a test can compare."""

import html
import io
import re
import zipfile

from tests.support.reading_pdfs import pdf_text

ENGLISH = {"Accept-Language": "en"}


def refusal(reply):
    return reply.status_code, reply.json()["errors"][0]["code"]


def words(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", markup)).split())


def text(client, address):
    reply = client.get(address)
    assert reply.status_code == 200
    return words(reply.text)


def rows(client, address):
    """The text of each player's row."""
    return [words(row) for row in re.findall(r'<tr id="p\d.*?</tr>', client.get(address).text)]


def undo_address(reply):
    """What the undo button on a page posts to."""
    return next(message.extra_tags for message in reply.context["messages"] if message.extra_tags)


def fetch(client, address):
    """Follows the progress page, as a browser does."""
    response = client.get(address, follow=True)
    while response.status_code == 202:
        response = client.get(response["Refresh"].partition("url=")[2])
    return response


def readable(content):
    """All the text in a reply's bytes, whatever kind of file they are."""
    if content.startswith(b"%PDF"):
        return "\n".join(pdf_text(content))
    if content.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(content)) as book:
            # Without the time at which the workbook was written.
            parts = (
                re.sub(rb"<dcterms:.*</dcterms:\w+>", b"", book.read(n)) for n in book.namelist()
            )
            content = b"".join(parts)
    return content.decode(errors="replace")
