"""Paints pages that share a form: its rules and pictures once, and the text on every page.

The form's own words are written among the fillings, so that text is selected in reading order.
"""

from collections.abc import Callable, Iterator, Sequence
from copy import copy
from functools import partial
from typing import Any, NamedTuple

from weasyprint.formatting_structure.boxes import TableCellBox, TextBox

from tournaments.printing.forms import FilledForm, Filling
from tournaments.printing.typesetter import Typesetter

_PIXELS_PER_POINT = 96 / 72
_BOLD = 700
# The share of a line's spare room that lies to its left.
_ALIGNMENTS = {"center": 0.5, "right": 1}
# In ems, as cards.css sets a suit: its side, the space after it, and how far it lifts the text.
_PICTURE, _SPACE, _LIFT = 1.4, 0.2, 0.11


class _Words(NamedTuple):
    text: str
    style: Any
    left: float
    baseline: float


class _Blank(NamedTuple):
    """Lines start at `level`, or have their middle there in a table's cell."""

    number: int
    style: Any
    left: float
    width: float
    level: float
    in_cell: bool


class FormPainter:
    """For one PDF. `picture_at` loads a picture by its address."""

    def __init__(self, picture_at: Callable[[str], Any]) -> None:
        self._picture_at = picture_at
        self._forms: dict[str, tuple[str, list[_Words | _Blank]]] = {}
        self._pictures: dict[tuple[str, float], str] = {}
        self._typesetters: dict[tuple[Any, ...], Typesetter] = {}

    def page(self, laid_out: Any, filled: FilledForm) -> Any:
        """A WeasyPrint page, from the one that holds the empty form."""
        page = copy(laid_out)
        page.paint = partial(self._paint, laid_out, filled)
        return page

    def _paint(self, laid_out: Any, filled: FilledForm, stream: Any, scale: float) -> None:
        if filled.form not in self._forms:
            places = list(_take_text(laid_out._page_box))
            drawing = _drawing(stream, laid_out.width, laid_out.height)
            laid_out.paint(drawing)
            self._forms[filled.form] = drawing.id, places
        name, places = self._forms[filled.form]
        with stream.stacked():
            stream.transform(a=scale, d=scale)
            stream.draw_x_object(name)
            self._write(stream, places, filled.fillings)

    def _write(
        self, stream: Any, places: Sequence[_Words | _Blank], fillings: Sequence[Filling]
    ) -> None:
        for place in places:
            if isinstance(place, _Words):
                setter = self._typesetter(stream, place.style)
                setter.show(stream, setter.line(place.text), place.left, place.baseline)
            elif fillings[place.number].text:
                self._fill(stream, place, fillings[place.number])

    def _fill(self, stream: Any, blank: _Blank, filling: Filling) -> None:
        setter = self._typesetter(stream, blank.style, filling.points, filling.bold)
        left, level = blank.left, blank.level
        if filling.picture:
            side = _PICTURE * setter.size
            name = self._picture(stream, filling.picture, side, blank.style)
            corner = b"%.3f %.3f" % (left, level - side / 2)
            stream.stream.append(b"q 1 0 0 1 %b cm /%b Do Q" % (corner, name.encode()))
            left += side + _SPACE * setter.size
            level -= _LIFT * setter.size
        lines = setter.lines(filling.text, blank.width)
        top = level - blank.in_cell * len(lines) * setter.line_height / 2
        share = _ALIGNMENTS.get(blank.style["text_align_all"], 0)
        for line in lines:
            indent = share * max(blank.width - line.width, 0)
            setter.show(stream, line, left + indent, top + setter.baseline)
            top += setter.line_height

    def _typesetter(
        self, stream: Any, style: Any, points: int | None = None, bold: bool = False
    ) -> Typesetter:
        size = points * _PIXELS_PER_POINT if points else style["font_size"]
        weight = _BOLD if bold else style["font_weight"]
        key = size, weight, style["white_space"], style["overflow_wrap"]
        if key not in self._typesetters:
            own = style.copy()
            own.update(font_size=size, font_weight=weight)
            self._typesetters[key] = Typesetter(own, stream)
        return self._typesetters[key]

    def _picture(self, stream: Any, address: str, side: float, style: Any) -> str:
        if (address, side) not in self._pictures:
            drawing = _drawing(stream, side, side)
            self._picture_at(address).draw(drawing, side, side, style)
            self._pictures[address, side] = drawing.id
        return self._pictures[address, side]


def _drawing(stream: Any, width: float, height: float) -> Any:
    """Something to paint on, which any page of the PDF can then show."""
    drawing = stream.add_group(0, 0, width, height)
    # Some printers make a picture of a page that has a transparency group.
    del drawing.extra["Group"]
    return drawing


def _take_text(box: Any) -> Iterator[_Words | _Blank]:
    """The words and blanks in reading order. The words are taken out of their boxes."""
    if isinstance(box, TextBox):
        if box.text.strip():
            yield _Words(box.text, box.style, box.position_x, box.position_y + box.baseline)
        box.text = ""
    elif box.element is not None and (number := box.element.get("data-blank")):
        in_cell = isinstance(box, TableCellBox)
        level = box.padding_box_y() + box.padding_height() / 2 if in_cell else box.content_box_y()
        yield _Blank(int(number), box.style, box.content_box_x(), box.width, level, in_cell)
    else:
        for child in box.children:
            yield from _take_text(child)
