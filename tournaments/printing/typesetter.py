"""Sets single texts with WeasyPrint's own line breaking and Pango, without laying out a page.

This and form_painter.py use parts of WeasyPrint that it does not promise to keep.
"""

from types import SimpleNamespace
from typing import Any, NamedTuple

from weasyprint.draw.text import draw_emojis, draw_first_line
from weasyprint.layout.inline import strut
from weasyprint.matrix import Matrix
from weasyprint.text.line_break import Layout, line_size, split_first_line


class Line(NamedTuple):
    """Measures are in CSS pixels. `letters` are the PDF operators that show it."""

    width: float
    letters: bytes
    emojis: list[Any]


class Typesetter:
    """For one size and weight of black type, in one PDF. It shapes each text once."""

    def __init__(self, style: Any, stream: Any) -> None:
        self.size: float = style["font_size"]
        self.line_height, self.baseline = strut(style)
        self._style = style
        self._layout = Layout(style)
        # A clone shares the PDF's fonts, which so learn what letters to embed.
        self._scratch = stream.clone()
        self._lines: dict[str, Line] = {}

    def line(self, text: str) -> Line:
        if text not in self._lines:
            self._layout.set_text(text)
            width, _height = line_size(self._layout.get_first_line()[0], self._style)
            box = SimpleNamespace(
                text=text, style=self._style, pango_layout=self._layout, baseline=self.baseline
            )
            scratch = self._scratch
            emojis = draw_first_line(scratch, box, "clip", "none", Matrix())
            # The first operator is the position, which differs each time that the line is shown.
            self._lines[text] = Line(width, b" ".join(scratch.stream[1:]), emojis)
            scratch.end_text()
            scratch.stream.clear()
        return self._lines[text]

    def lines(self, text: str, width: float) -> list[Line]:
        # Line separators and soft hyphens are not printable, and need the breaking.
        if text.isprintable() and (whole := self.line(text)).width <= width:
            return [whole]
        lines = []
        while text:
            first, _length, rest, *_measures = split_first_line(text, self._style, None, width, 0)
            lines.append(self.line(first.text.rstrip(" ")))
            text = text.encode()[rest:].decode().lstrip(" ") if rest else ""
        return lines

    def show(self, stream: Any, line: Line, left: float, baseline: float) -> None:
        stream.stream.append(b"BT 1 0 0 -1 %.3f %.3f Tm %b ET" % (left, baseline, line.letters))
        if line.emojis:
            draw_emojis(stream, self._style, left, baseline, line.emojis)
