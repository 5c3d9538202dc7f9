"""Takes a page apart into a form and what is written in its blanks, so that pages can share a form.

A blank is an element marked `data-blank`, or a `<td>` in a table marked `data-blanks`. The mark
comes last in the tag. The size of a blank must not depend on what it holds: plain text, text in
`<b>`, a picture and then text, or a block from `fitted`. One that holds more stays in the form.
"""

import re
from dataclasses import dataclass
from html import unescape
from typing import NamedTuple

# Templates have escaped the brackets in all text, so no name can pass for a tag.
_TABLE = re.compile(r" data-blanks>.*?</table>", re.DOTALL)
_CELL = re.compile(r"(<td\b[^>]*)>")
_BLANK = re.compile(
    r' data-blank>(?:<div class="pt(\d+)">([^<]*)</div>|<b>([^<]*)</b>'
    r'|(?:<img src="([^"]*)" alt="">)?([^<]*))(?=</)'
)
_SPACES = re.compile(r"[ \t\n\r\f]+")


class Filling(NamedTuple):
    """Without `points` or `bold`, the type is the blank's own."""

    text: str
    points: int | None = None
    bold: bool = False
    picture: str | None = None


@dataclass(frozen=True)
class FilledForm:
    """In `form`, each blank is empty and its `data-blank` is an index into `fillings`."""

    form: str
    fillings: list[Filling]


def taken_apart(html: str) -> FilledForm:
    fillings: list[Filling] = []

    def empty(blank: re.Match[str]) -> str:
        points, fitted, bold, picture, plain = blank.groups()
        text = _SPACES.sub(" ", unescape(fitted or bold or plain or "")).strip(" ")
        fillings.append(Filling(text, int(points) if points else None, bool(bold), picture))
        return f' data-blank="{len(fillings) - 1}">'

    marked = _TABLE.sub(lambda table: _CELL.sub(r"\1 data-blank>", table[0]), html)
    return FilledForm(_BLANK.sub(empty, marked), fillings)
