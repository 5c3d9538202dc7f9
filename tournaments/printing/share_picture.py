"""The picture that a link to an event shows: its name, and the podium once the result is out."""

from collections.abc import Sequence
from dataclasses import dataclass
from io import BytesIO

from django.utils import translation
from django.utils.translation import gettext as _
from PIL import Image

from tournaments.common import limits
from tournaments.core import access
from tournaments.core.cache import Cache, Version
from tournaments.events.letterhead import date_and_venue
from tournaments.events.logos import logo_of
from tournaments.models import Event
from tournaments.printing.canvas import Canvas, drawable
from tournaments.standings.podium import is_result_out, podium
from tournaments.standings.prizes import Place, Winner
from tournaments.standings.ranking import standings

SIZE = 1200, 630

_MOST_NAMES = 4
_NIGHT, _GLOW, _BLOCK = "#0b2a1c", "#1f6847", "#ffffff1c"
_INK, _MUTED, _GOLD, _RED, _DARK = "#fffaf0", "#c3d9cb", "#f2cf6b", "#ff6f61", "#1e2420"
# By rank: the metal, the column's width, the top of its block, and the largest type of a name.
_COLUMNS = {
    1: ("#ecc250", 420, 420, 78),
    2: ("#ccd2d6", 330, 462, 42),
    3: ("#db9f6b", 330, 490, 42),
}
_GAP, _NAMES_TOP = 14, 198
_SUITS = {"clubs": _INK, "diamonds": _RED, "hearts": _RED, "spades": _INK}


@dataclass(frozen=True)
class _Column:
    rank: int
    names: tuple[str, ...]
    club: str
    score: str
    ahead: str


@dataclass(frozen=True)
class _Content:
    title: str
    when_and_where: str
    logo: bytes | None
    columns: tuple[_Column, ...]


_pictures = Cache[bytes](16 * limits.MB, len)


def png_of(event: Event) -> bytes:
    """In the event's language. It is drawn again only when what it shows has changed."""
    shown = podium(standings(event, access.public_scores(event))) if is_result_out(event) else None
    with translation.override(event.language):
        content = _Content(
            drawable(event.title) or "Bondebridge",
            drawable(date_and_venue(event)),
            logo_of(event),
            tuple(map(_column, shown.places if shown else ())),
        )
    kept = _pictures.get(Version.of(event), content, lambda: _draw(content), lambda entry: True)
    return kept.value


def _column(place: Place) -> _Column:
    first, count = place.winners[0], len(place.winners)
    names = [_name(winner) for winner in place.winners[:_MOST_NAMES]]
    if count > _MOST_NAMES:
        names[-1] = _("and %(more)s more") % {"more": count - _MOST_NAMES + 1}
    club = drawable(first.detail) if count == 1 else ""
    score = " · ".join(filter(None, [f"{first.score} {first.unit}", first.remark]))
    return _Column(place.rank, tuple(names), club, score, place.ahead)


def _name(winner: Winner) -> str:
    """The start number stands for a name that the font cannot spell."""
    name = drawable(winner.label)
    if winner.player and sum(map(str.isalpha, name)) < sum(map(str.isalpha, winner.label)):
        return f"{_('Start number')} {winner.player.number}"
    return name


def _draw(content: _Content) -> bytes:
    canvas = Canvas(SIZE, _NIGHT, _GLOW)
    width, height = SIZE
    if content.columns:
        margin = 170 if content.logo else 60
        canvas.text([content.title], (margin, 26, width - margin, 116), 62, _GOLD, bold=True)
        canvas.text([content.when_and_where], (margin, 112, width - margin, 152), 28, _MUTED)
        _draw_suits(canvas, 176, 26)
        _draw_podium(canvas, content.columns)
    else:
        _draw_suits(canvas, 150, 64)
        canvas.text([content.title], (80, 210, width - 80, 430), 96, _GOLD, bold=True)
        canvas.text([content.when_and_where], (80, 440, width - 80, 520), 40, _MUTED)
    if content.logo:
        canvas.picture(Image.open(BytesIO(content.logo)), (30, 30, 150, 150))
    canvas.box((0, height - 8, width, height), _GOLD)
    return canvas.png()


def _draw_suits(canvas: Canvas, y: int, size: int) -> None:
    for index, (suit, colour) in enumerate(_SUITS.items()):
        canvas.suit(suit, (SIZE[0] / 2 + 1.5 * size * (index - 1.5), y), size, colour)


def _draw_podium(canvas: Canvas, columns: Sequence[_Column]) -> None:
    in_order = sorted(columns, key=lambda column: column.rank != 2)
    left = (SIZE[0] + _GAP - sum(_COLUMNS[column.rank][1] + _GAP for column in columns)) / 2
    for column in in_order:
        metal, width, top, largest = _COLUMNS[column.rank]
        right, middle = left + width, left + width / 2
        radius = 30 if column.rank > 1 else 36 if column.ahead else 46
        canvas.box((left, top, right, SIZE[1]), _BLOCK)
        canvas.box((left, top, right, top + 7), metal)
        centre = top + 20 + radius
        canvas.disc((middle, centre), radius, metal)
        medal = middle - radius, centre - radius, middle + radius, centre + radius
        canvas.text([str(column.rank)], medal, int(radius * 1.3), _DARK, bold=True)
        score = left, centre + radius + 4, right, centre + radius * 2.6
        canvas.text([column.score], score, int(radius * 0.95), _INK, bold=True)
        if column.ahead:
            canvas.text([column.ahead], (left + 8, score[3], right - 8, SIZE[1] - 10), 20, _MUTED)
        bottom = top - 12
        if column.club:
            canvas.text([column.club], (left, bottom - 40, right, bottom), 28, _MUTED)
            bottom -= 40
        names = left + 8, _NAMES_TOP, right - 8, bottom
        canvas.text(column.names, names, largest, _INK, bold=True, at_bottom=True)
        left = right + _GAP
