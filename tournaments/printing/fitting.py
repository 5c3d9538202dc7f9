"""Picks the largest type in which a text fits its box, so that no name is cut or spills over."""

import math
from functools import cache

from django.contrib.staticfiles import finders
from django.utils.html import format_html
from django.utils.safestring import SafeString
from fontTools.ttLib import TTFont

# The static files that paper.css sets every print in.
FONTS = ("fonts/SourceSansPro-Regular.ttf", "fonts/SourceSansPro-Bold.ttf")
# In points. paper.css has a class for each.
_SIZES = (36, 28, 22, 18, 14, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3)
_MM_PER_POINT = 25.4 / 72
_LINE_HEIGHT = 1.15
# A letter that the font lacks comes from one of the machine's, and may be this many ems wide.
_UNKNOWN_WIDTH = 1.05


def fitted(text: str, width: float, height: float, largest: int) -> SafeString:
    """The text as a block of at most `width` by `height` millimetres."""
    size = fitting_size(text, width, height, largest)
    return format_html('<div class="pt{}">{}</div>', size, text)


def fitting_size(text: str, width: float, height: float, largest: int) -> int:
    ems = letter_widths()
    words = [sum(ems.get(ord(char), _UNKNOWN_WIDTH) for char in word) for word in text.split()]
    return next(
        (size for size in _SIZES if size <= largest and _fits(words, width, height, size)),
        _SIZES[-1],
    )


def _fits(words: list[float], width: float, height: float, size: int) -> bool:
    em = size * _MM_PER_POINT
    room, lines, used = width / em, 1, 0.0
    # Smaller type is better than a broken word, down to what is still easy to read.
    if size > 7 and max(words, default=0) > room:
        return False
    for word in words:
        if used and used + word > room:
            lines, used = lines + 1, 0
        if word > room:
            breaks = math.ceil(word / (room - 1)) - 1
            lines, word = lines + breaks, word - breaks * (room - 1)
        used += word + letter_widths()[ord(" ")]
    return lines * em * _LINE_HEIGHT <= height


@cache
def letter_widths() -> dict[int, float]:
    """In ems by code point. Bold is the wider weight, and kerning may add up to 2%."""
    with TTFont(finders.find(FONTS[1])) as font:
        scale = 1.02 / font["head"].unitsPerEm
        return {code: font["hmtx"][name][0] * scale for code, name in font.getBestCmap().items()}
