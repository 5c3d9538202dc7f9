"""A table's score card, and the rule sheet.

A card's grid is a background. All tables of one size and rule set share its layout.
"""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, NamedTuple, TypeVar

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from scoring.rules import Rules
from scoring.sheet import Sheet
from tournaments.common.formatting import figure, with_sign
from tournaments.events.letterhead import table_titles
from tournaments.models import Table
from tournaments.printing.builder import DocumentBuilder, with_builder
from tournaments.printing.document import Document, Page
from tournaments.printing.fitting import fitted
from tournaments.sheets.table_sheet import TableSheet, sheets_of

_Row = TypeVar("_Row")

# cards.css has a row height for each of these numbers of rounds.
_GRIDS = (13, 17, 20, 26, 34, 45, 60)
# From this many players, the columns are too narrow for whole words above them.
_CROWDED = 6
# What a large-print page has room for, and how many of those the totals and signatures take.
_LARGE_LINES, _SIGNED_LINES = 12, 3


class _Type(NamedTuple):
    """Boxes for `fitted`, which go with the stylesheets: width, height and the largest size."""

    styles: str
    # All the players' names share this width.
    names: tuple[float, float, int]
    host: tuple[float, float, int]


_USUAL = _Type("cards", (141, 15, 12), (112, 5.5, 10))
_LARGE = _Type("cards large-cards", (202, 17.2, 18), (145, 6, 14))


@with_builder
def score_cards(
    builder: DocumentBuilder, tables: QuerySet[Table], site: str, large: bool = False
) -> Document:
    """Cards to play on. `site` is the address that their QR codes start with."""
    titles, sizes = table_titles(builder.event), _LARGE if large else _USUAL
    typed = f"{site.removeprefix('http://')}/t/"
    grids = cache(lambda empty: _empty_grids(builder, empty, large, typed=typed))

    pages = []
    for game in sheets_of(tables):
        table = game.table
        empty = Sheet(table.sitting.game_rules, len(game.seats), table.first_dealer)
        host = game.host and _("Table host: %(name)s") % {"name": game.host.player.label}
        names = builder.render(
            "card_names",
            code=f"{table.code[:4]} {table.code[4:]}",
            remark=host and fitted(host, *sizes.host),
            **_names(game, titles, sizes),
        )
        pages += [Page(names, grid, f"{site}/t/{table.key}/") for grid in grids(empty)]
    return builder.document(_("Score cards"), sizes.styles, pages)


@with_builder
def blank_card(
    builder: DocumentBuilder, rules: Rules, players: int, large: bool = False
) -> Document:
    pages = map(Page, _empty_grids(builder, Sheet(rules, players), large, blank=True))
    return builder.document(_("Blank score card"), (_LARGE if large else _USUAL).styles, pages)


@with_builder
def filled_cards(builder: DocumentBuilder, tables: QuerySet[Table]) -> Document:
    """The sheets as they stand. They carry no key, so they can be hung on a wall."""
    titles = table_titles(builder.event)
    pages = []
    for game in sheets_of(tables):
        counted = game.table.started or game.adjustments
        totals = {"totals": game.totals, "made": game.made}
        grid = builder.render("card_grid", **_grid(game.sheet) | (totals if counted else {}))
        footer = _footer(builder, game.sheet, notes=fitted(" · ".join(_notes(game)), 190, 7.5, 9))
        names = builder.render("card_names", **_names(game, titles, _USUAL))
        pages.append(Page(footer + names, grid))
    return builder.document(_("Filled-in score cards"), _USUAL.styles, pages)


def _names(game: TableSheet, titles: Callable[[Table], str], sizes: _Type) -> dict[str, Any]:
    shared, height, largest = sizes.names
    box = shared / len(game.seats) - 1.2, height, largest
    return {
        "table": game.table.number,
        "sitting": titles(game.table),
        "seats": [(seat.player.number, fitted(seat.player.label, *box)) for seat in game.seats],
    }


def _empty_grids(builder: DocumentBuilder, empty: Sheet, large: bool, **facts: Any) -> list[str]:
    """One for each page of the card."""
    facts |= _grid(empty)
    if not large:
        return [builder.render("card_grid", **facts) + _footer(builder, empty)]
    facts |= {"event_name": fitted(builder.event.title, 120, 12, 14), "when_and_where": ""}
    parts = _in_large_print(facts.pop("rows"))
    return [
        builder.render("card_grid", rows=rows, carried=page > 1, goes_on=page < len(parts), **facts)
        + _footer(builder, empty, page=page, pages=len(parts))
        for page, rows in enumerate(parts, 1)
    ]


def _in_large_print(rows: Sequence[_Row]) -> list[Sequence[_Row]]:
    """The rounds of each page. A later page gives a line to the totals so far."""
    parts, room = [], _LARGE_LINES
    while len(rows) > room - _SIGNED_LINES:
        taken = min(room, len(rows) - 1)
        parts.append(rows[:taken])
        rows, room = rows[taken:], _LARGE_LINES - 1
    return [*parts, rows]


def _grid(sheet: Sheet) -> dict[str, Any]:
    rows = []
    for deal in sheet.schedule:
        trump, boxes = deal.trump, [("", "", "")] * sheet.players
        if deal.number <= len(sheet.entries):
            entry = sheet.entries[deal.number - 1]
            trump = entry.trump
            boxes = _boxes(entry.bids, entry.tricks, sheet.totals(deal.number))
        rows.append((deal, trump, boxes))
    nothing = [None] * sheet.players
    return {
        "seats": range(1, sheet.players + 1),
        "crowded": sheet.players >= _CROWDED,
        "rows": rows,
        "grid": next(size for size in _GRIDS if size >= len(rows)),
        "totals": nothing,
        "made": nothing,
    }


def _footer(builder: DocumentBuilder, sheet: Sheet, **facts: Any) -> str:
    return builder.render(
        "card_footer",
        rules=sheet.rules,
        forehead=sheet.schedule[-1].forehead,
        crowded=sheet.players >= _CROWDED,
        **facts,
    )


def _boxes(
    bids: Sequence[int], tricks: Sequence[int] | None, totals: Sequence[int]
) -> list[tuple[str, str, str]]:
    if tricks is None:
        return [(str(bid), "", "") for bid in bids]
    return [
        (str(bid), str(taken), figure(total))
        for bid, taken, total in zip(bids, tricks, totals, strict=True)
    ]


def _notes(game: TableSheet) -> list[str]:
    """Everything that the rounds alone do not explain."""
    seat_of = {seat.player_id: seat.position for seat in game.seats}
    notes = [
        _("Seat %(seat)d: %(points)s points (%(reason)s)")
        % {"seat": seat_of[row.player_id], "points": with_sign(row.points), "reason": row.reason}
        for row in game.adjustments
    ]
    notes += [
        _("Ruling in round %(round)d: %(reason)s") % {"round": row.number, "reason": row.ruling}
        for row in game.rounds
        if row.ruling
    ]
    notes += [
        _("Seat %(seat)d: a stand-in played from round %(round)d")
        % {"seat": seat.position, "round": seat.left_after + 1}
        for seat in game.seats
        if seat.left_after is not None
    ]
    if game.table.finished and not game.table.counts:
        notes.append(_("The game was ended with no complete round, and counts for nothing."))
    elif game.table.ended_after is not None:
        notes.append(_("Time was up after round %(round)d") % {"round": game.table.ended_after})
    if game.table.unchecked:
        notes.append(_("The totals are from the signed card"))
    return notes


@with_builder
def rule_sheet(builder: DocumentBuilder, rules: Rules) -> Document:
    return builder.document(_("Rule sheet"), "rules", [Page(builder.render("rules", rules=rules))])
