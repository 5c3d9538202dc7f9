"""What tells people where to sit: lists by name and by table, slips and table signs."""

from collections import defaultdict

from django.utils.translation import gettext as _

from tournaments.common.names import sort_key
from tournaments.events.letterhead import sitting_titles
from tournaments.models import Seat, Sitting
from tournaments.printing.builder import ROWS_A_PAGE, DocumentBuilder, with_builder
from tournaments.printing.document import Document, Page
from tournaments.printing.fitting import fitted
from tournaments.sheets.table_sheet import with_players

# Rows of slips on a page, by the most sittings that each has room for. lists.css has their heights.
_SLIP_ROWS = {4: 5, 11: 3, 20: 2, 50: 1}


@with_builder
def by_name(builder: DocumentBuilder, sitting: Sitting) -> Document:
    rows = [
        (seat, fitted(seat.player.label, 82, 6.2, 12), fitted(seat.player.club, 52, 6.2, 9))
        for seat in sorted(with_players(sitting.seats.all()), key=_name_order)
    ]
    title = f"{_('Seating by name')} · {sitting_titles(builder.event)[sitting.pk]}"
    pages = builder.numbered("seating_by_name", rows, ROWS_A_PAGE, title=title)
    return builder.document(title, "lists", pages)


@with_builder
def by_table(builder: DocumentBuilder, sitting: Sitting) -> Document:
    tables = defaultdict(list)
    for seat in with_players(sitting.seats.all()):
        tables[seat.table.number].append((seat, fitted(seat.player.label, 70, 6.2, 11)))
    # Tables stand two abreast, each under a heading and a gap that take two rows.
    rows = max(map(len, tables.values()), default=0) + 2
    title = f"{_('Seating by table')} · {sitting_titles(builder.event)[sitting.pk]}"
    most = 2 * ((ROWS_A_PAGE + 1) // rows)
    pages = builder.numbered("seating_by_table", list(tables.items()), most, title=title)
    return builder.document(title, "lists", pages)


@with_builder
def slips(builder: DocumentBuilder, first: Sitting) -> Document:
    """For each player, their tables in this sitting and every later one that is published."""
    seats = Seat.objects.filter(sitting__event=builder.event, sitting__number__gte=first.number)
    days = defaultdict(list)
    for seat in sorted(with_players(seats), key=_name_order):
        days[seat.player].append(seat)
    longest = max(map(len, days.values()), default=0)
    rows = next(rows for most, rows in _SLIP_ROWS.items() if longest <= most)
    pages = builder.numbered(
        "slips",
        [(player, fitted(player.label, 85, 10, 14), day) for player, day in days.items()],
        2 * rows,
        rows=rows,
        event_name=fitted(builder.event.title, 72, 5, 8),
        when_and_where=fitted(builder.when_and_where, 72, 4.5, 7),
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


def _name_order(seat: Seat) -> tuple[str, int]:
    return sort_key(seat.player.label), seat.player.number
