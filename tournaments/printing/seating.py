"""What tells people where to sit: lists by name and by table, slips and table signs."""

from collections import defaultdict
from math import ceil
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from tournaments.common.formatting import stage_name
from tournaments.common.names import sort_key
from tournaments.draws.progress import progress
from tournaments.events.letterhead import sitting_titles
from tournaments.events.programme import Programme, programme_of
from tournaments.models import Seat, Sitting
from tournaments.printing.builder import ROWS_A_PAGE, DocumentBuilder, with_builder
from tournaments.printing.document import Document, Page
from tournaments.printing.fitting import fitted, fitting_size
from tournaments.sheets.table_sheet import IN_SEAT_ORDER

# Rows of slips on a page, by the most sittings that each has room for. lists.css has their heights.
_SLIP_ROWS = {3: 5, 5: 4, 8: 3, 14: 2, 50: 1}
# What a whole page's slip has room for before its lines must be made lower.
_ROOMY_LINES = 32
# The programme's breaks run on as text, in the room of a few lines.
_LETTERS_A_LINE, _MOST_BREAK_LINES = 100, 3


class _Place(NamedTuple):
    name: str
    number: int
    club: str
    sitting: int
    table: int
    seat: int
    group: str


@with_builder
def by_name(builder: DocumentBuilder, sitting: Sitting) -> Document:
    grouped = bool(sitting.stage.groups)
    club_width = 35 if grouped else 52
    rows = [
        (place, fitted(place.name, 82, 6.2, 12), fitted(place.club, club_width, 6.2, 9))
        for place in sorted(_places(sitting.seats.all()), key=_name_order)
    ]
    title = f"{_('Seating by name')} · {sitting_titles(builder.event)[sitting.pk]}"
    pages = builder.numbered("seating_by_name", rows, ROWS_A_PAGE, title=title, grouped=grouped)
    return builder.document(title, "lists", pages)


@with_builder
def by_table(builder: DocumentBuilder, sitting: Sitting) -> Document:
    tables = defaultdict(list)
    number = _("No. %(number)s")
    for place in _places(sitting.seats.all()):
        name = fitted(place.name, 70, 6.2, 11)
        tables[place.table, place.group].append(
            (place.seat, name, number % {"number": place.number})
        )
    # Tables stand two abreast, each under a heading and a gap that take two rows.
    rows = max(map(len, tables.values()), default=0) + 2
    title = f"{_('Seating by table')} · {sitting_titles(builder.event)[sitting.pk]}"
    most = 2 * ((ROWS_A_PAGE + 1) // rows)
    stage = sitting.stage.number, builder.event.stages.count()
    headed = [
        (table, group and stage_name(*stage, group), seats)
        for (table, group), seats in tables.items()
    ]
    pages = builder.numbered("seating_by_table", headed, most, title=title)
    return builder.document(title, "lists", pages)


@with_builder
def slips(builder: DocumentBuilder, first: Sitting) -> Document:
    """For each player, a line for this sitting and every later one, with boxes for their scores.

    The table and seat of a sitting that is not drawn yet are left for the player to write in.
    """
    seats = Seat.objects.filter(sitting__event=builder.event, sitting__number__gte=first.number)
    days = defaultdict(list)
    for place in _places(seats):
        days[place.number].append(place)
    in_order = sorted(days.values(), key=lambda day: _name_order(day[0]))
    state = progress(builder.event)
    drawn = len(state.sittings)
    undrawn = range(drawn + 1, state.planned + 1)
    times, breaks = _slip_programme(programme_of(builder.event), first.number)
    break_lines = min(ceil(len(breaks) / _LETTERS_A_LINE), _MOST_BREAK_LINES)
    longest = min(
        max(map(len, days.values()), default=0) + len(undrawn) + break_lines, max(_SLIP_ROWS)
    )
    if crowded := longest > _ROOMY_LINES:
        times, breaks = {}, ""
    rows = next(rows for most, rows in _SLIP_ROWS.items() if longest <= most)
    pages = builder.numbered(
        "slips",
        [
            (
                day[0].number,
                *_slip_name(day[0].name),
                [(place, times.get(place.sitting)) for place in day],
                day[-1].sitting == drawn,
            )
            for day in in_order
        ],
        2 * rows,
        rows=rows,
        undrawn=[(number, times.get(number)) for number in undrawn],
        breaks=breaks and fitted(breaks, 86, 7.5 * break_lines, 9),
        crowded=crowded,
        event_name=fitted(builder.event.title, 72, 5, 9),
        when_and_where=fitted(builder.when_and_where, 72, 4.5, 9),
    )
    return builder.document(_("Player slips"), "lists", pages)


@with_builder
def table_signs(builder: DocumentBuilder, tables: int, site: str) -> Document:
    """Each is folded in the middle to stand up. Given a `site`, a QR code opens the public page."""
    address = site and f"{site}/e/{builder.event.slug}/"
    background = builder.render("sign_frame", address=address)
    pages = [
        Page(builder.render("sign", number=number), background, address)
        for number in range(1, tables + 1)
    ]
    return builder.document(_("Table signs"), "signs", pages)


def _slip_programme(programme: Programme, first: int) -> tuple[dict[int, str], str]:
    """Each sitting's time, and the breaks from sitting `first` on as one text."""
    form = "D H:i" if len(programme.days) > 1 else "H:i"
    times, breaks = {}, []
    opening = programme.item_for(first)
    for item in programme.items:
        when = date_format(timezone.localtime(item.starts_at), form)
        if item.sitting:
            times[item.sitting.number] = when
        elif not opening or item.starts_at >= opening.starts_at:
            breaks.append(
                f"{when} {item.name}".replace(" ", "\N{NO-BREAK SPACE}", form.count(" ") + 1)
            )
    return times, " · ".join(breaks)


def _slip_name(name: str) -> tuple[str, bool]:
    """And whether it has the largest type, in which there is room for one line only."""
    return fitted(name, 85, 10, 14), fitting_size(name, 85, 10, 14) == 14


def _places(seats: QuerySet[Seat]) -> list[_Place]:
    """By sitting, table and seat. Whole models would take longer to load than the PDF to make."""
    player = "player__label", "player__number", "player__club"
    rows = seats.order_by(*IN_SEAT_ORDER).values_list(*player, *IN_SEAT_ORDER, "table__group")
    return [_Place(*row) for row in rows]


def _name_order(place: _Place) -> tuple[str, int]:
    return sort_key(place.name), place.number
