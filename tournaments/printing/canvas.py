"""Draws text and plain shapes with Pillow and the prints' font, so that it needs no Pango."""

from collections.abc import Iterator, Sequence
from io import BytesIO

from django.contrib.staticfiles import finders
from PIL import Image, ImageDraw, ImageFont, ImageOps

from tournaments.printing.fitting import FONTS, letter_widths

# Left, top, right and bottom.
Box = tuple[float, float, float, float]
Point = tuple[float, float]

# Pillow smooths no edges but those of letters, so it draws this many times as large.
_SCALE = 2
_LINE_HEIGHT = 1.12
_SMALLEST = 6
# Each suit as discs (x, y, radius) and polygons, in a square from -1 to 1.
_STEM = [(0, 0.1), (0.3, 0.95), (-0.3, 0.95)]
_SUITS: dict[str, tuple[list[tuple[float, float, float]], list[list[Point]]]] = {
    "clubs": ([(0, -0.52, 0.43), (-0.48, 0.18, 0.43), (0.48, 0.18, 0.43), (0, 0, 0.25)], [_STEM]),
    "diamonds": ([], [[(0, -1), (0.75, 0), (0, 1), (-0.75, 0)]]),
    "hearts": (
        [(-0.45, -0.38, 0.48), (0.45, -0.38, 0.48)],
        [[(-0.82, -0.07), (0, -0.3), (0.82, -0.07), (0, 0.92)]],
    ),
    "spades": (
        [(-0.44, 0.2, 0.44), (0.44, 0.2, 0.44)],
        [[(-0.77, -0.09), (0, 0.3), (0.77, -0.09), (0, -0.97)], _STEM],
    ),
}


def drawable(text: str) -> str:
    """Without the letters that the font lacks, which would come out as boxes."""
    return " ".join("".join(char for char in text if ord(char) in letter_widths()).split())


class Canvas:
    def __init__(self, size: tuple[int, int], edge: str, centre: str) -> None:
        shade = Image.radial_gradient("L").resize((size[0] * _SCALE, size[1] * _SCALE))
        self._image = ImageOps.colorize(shade, centre, edge, whitepoint=220)
        self._draw = ImageDraw.Draw(self._image, "RGBA")

    def box(self, box: Box, colour: str) -> None:
        self._draw.rectangle([edge * _SCALE for edge in box], colour)

    def disc(self, centre: Point, radius: float, colour: str) -> None:
        self._draw.circle([part * _SCALE for part in centre], radius * _SCALE, colour)

    def suit(self, suit: str, centre: Point, size: float, colour: str) -> None:
        def placed(x: float, y: float) -> Point:
            return centre[0] + x * size / 2, centre[1] + y * size / 2

        discs, polygons = _SUITS[suit]
        for x, y, radius in discs:
            self.disc(placed(x, y), radius * size / 2, colour)
        for corners in polygons:
            self._draw.polygon([part * _SCALE for at in corners for part in placed(*at)], colour)

    def picture(self, picture: Image.Image, box: Box) -> None:
        """On white, as a logo is made to stand."""
        left, top, right, bottom = (int(edge * _SCALE) for edge in box)
        margin = 8 * _SCALE
        self._draw.rounded_rectangle((left, top, right, bottom), margin, "white")
        room = right - left - 2 * margin, bottom - top - 2 * margin
        fitted = ImageOps.pad(picture.convert("RGBA"), room, color=(0, 0, 0, 0))
        self._image.paste(fitted, (left + margin, top + margin), fitted)

    def text(
        self,
        paragraphs: Sequence[str],
        box: Box,
        largest: int,
        colour: str,
        *,
        bold: bool = False,
        at_bottom: bool = False,
    ) -> None:
        """Centred, in the largest type in which all of it fits the box with no word broken."""
        left, top, right, bottom = (edge * _SCALE for edge in box)
        for size in range(largest * _SCALE, _SMALLEST, -_SCALE):
            font = ImageFont.truetype(
                str(finders.find(FONTS[bold])), size, layout_engine=ImageFont.Layout.BASIC
            )
            lines = [line for text in paragraphs for line in _wrapped(text, font, right - left)]
            height = len(lines) * size * _LINE_HEIGHT
            # Among several names, one that ran on to a second line would read as two.
            whole = len(paragraphs) in (1, len(lines)) or size < 20 * _SCALE
            widest = max(map(font.getlength, lines), default=0)
            if whole and height <= bottom - top and widest <= right - left:
                break
        y = bottom - height if at_bottom else (top + bottom - height) / 2
        for index, line in enumerate(lines):
            middle = (left + right) / 2, y + (index + 0.5) * size * _LINE_HEIGHT
            self._draw.text(middle, line, colour, font, anchor="mm")

    def png(self) -> bytes:
        self._image.reduce(_SCALE).save(saved := BytesIO(), "PNG")
        return saved.getvalue()


def _wrapped(text: str, font: ImageFont.FreeTypeFont, width: float) -> Iterator[str]:
    line = ""
    for word in text.split():
        if line and font.getlength(f"{line} {word}") > width:
            yield line
            line = ""
        line = f"{line} {word}".strip()
    if line:
        yield line
