"""An event's players, seating, standings and rounds as rows of plain values."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from tournaments.common.error_messages import TRUMP_NAMES
from tournaments.common.names import sort_key
from tournaments.core.access import VisibleScores
from tournaments.importing.entrants import is_read_unchanged
from tournaments.models import Event, Player, Seat
from tournaments.sheets.table_sheet import TableSheet, sheets_of, with_players
from tournaments.standings.clubs import club_table
from tournaments.standings.measure_names import HEADINGS
from tournaments.standings.prizes import Winner, awards
from tournaments.standings.ranking import measured
from tournaments.standings.rows import sections

Cell = str | int | Fraction | None


@dataclass(frozen=True)
class Listing:
    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[Cell]]


def _person_headings() -> list[str]:
    return [pgettext("start number", "Number"), _("Name"), _("Club"), _("Class")]


def _person(player: Player) -> list[Cell]:
    return [player.number, player.name, player.club, player.category]


def players(event: Event) -> Listing:
    by_name = sorted(event.players.all(), key=lambda player: sort_key(player.name))
    headings = _person_headings()
    rows = [_person(player) for player in by_name]
    # Or an import would ask about odd names, or take them for "Last, First" and turn them round.
    if not all(is_read_unchanged(one.name, one.club, one.category) for one in by_name) or (
        by_name and all("," in player.name for player in by_name)
    ):
        headings[1] = _("Name as written")
    if any(player.out for player in by_name):
        headings.append(pgettext("whether a player is out", "Status"))
        for row, player in zip(rows, by_name, strict=True):
            row.append(_status(player))
    if any(player.paid for player in by_name):
        headings.append(_("Paid"))
        for row, player in zip(rows, by_name, strict=True):
            row.append(_("Yes") if player.paid else _("No"))
    if any(player.qualified_from for player in by_name):
        headings += [_("Qualified from"), _("Rank there")]
        for row, player in zip(rows, by_name, strict=True):
            row += [player.qualified_from, player.qualified_rank]
    return Listing(_("Players"), headings, rows)


def _status(player: Player) -> str:
    if player.disqualified:
        return _("Disqualified")
    return _("Withdrawn") if player.withdrawn else ""


def seating(event: Event) -> Listing:
    seats = with_players(Seat.objects.filter(sitting__event=event))
    return _with_groups(
        _("Seating"),
        [_("Sitting"), _("Table"), _("Seat"), *_person_headings()],
        [
            ([s.sitting.number, s.table.number, s.position, *_person(s.player)], s.table.group)
            for s in seats
        ],
    )


def _with_groups(
    title: str, headings: Sequence[str], rows: Sequence[tuple[Sequence[Cell], str | None]]
) -> Listing:
    """Each row comes with its group, which gets a last column only where the event has any."""
    if not any(group for _row, group in rows):
        return Listing(title, headings, [row for row, _group in rows])
    return Listing(title, [*headings, _("Group")], [[*row, group or ""] for row, group in rows])


def results(event: Event, scores: VisibleScores = VisibleScores.ALL) -> Listing:
    measures = [str(heading) for heading in HEADINGS.values()]
    rows = [
        (
            [row.rank, *_person(row.player)]
            + [measured(row.figures, measure) for measure in HEADINGS]
            + [section.name, row.status or (_("Provisional") if row.figures.provisional else "")],
            row.group,
        )
        for section in sections(event, scores)
        for row in section.rows
    ]
    headings = [_("Rank"), *_person_headings(), *measures, _("Stage"), _("Remark")]
    return _with_groups(_("Results"), headings, rows)


def clubs(event: Event) -> Listing:
    rows: list[Sequence[Cell]] = [
        [row.rank, row.club, row.score, ", ".join(f"{p.name} ({rank})" for p, rank in row.counting)]
        for row in club_table(event, VisibleScores.ALL)
    ]
    return Listing(_("Club table"), [_("Rank"), _("Club"), _("Rank sum"), _("Players")], rows)


def prizes(event: Event) -> Listing:
    rows: list[Sequence[Cell]] = [
        [award.prize.title, winner.place, *_winner(winner)]
        for award in awards(event, VisibleScores.ALL)
        for winner in award.winners
    ]
    return Listing(_("Prize list"), [_("Prize"), _("Rank"), *_person_headings()], rows)


def _winner(winner: Winner) -> list[Cell]:
    return _person(winner.player) if winner.player else [None, winner.detail, winner.label, None]


def rounds(event: Event) -> Listing:
    headings = [_("Sitting"), _("Table"), _("Round"), _("Cards"), _("Trump"), _("Seat")]
    headings += [*_person_headings()[:2], _("Bid"), _("Tricks"), _("Points"), _("Remark")]
    trumps = {trump.value: str(name) for trump, name in TRUMP_NAMES.items()}
    rows = [row for game in sheets_of(event.tables.all()) for row in _rows_of(game, trumps)]
    return Listing(_("Rounds"), headings, rows)


def _rows_of(game: TableSheet, trumps: Mapping[str, str]) -> Iterator[Sequence[Cell]]:
    """Signed totals and adjustments get rows too, so that each seat's points add up."""
    table, rules = game.table, game.table.sitting.game_rules
    where = table.sitting.number, table.number
    seats = {s.player_id: (s.position, s.player.number, s.player.name) for s in game.seats}
    nothing = [None] * len(seats)
    stand_in = _("Played by a stand-in")
    for row, deal in zip(game.rounds, rules.schedule(len(seats)), strict=False):
        dealt = *where, deal.number, deal.cards, trumps[row.trump]
        for seat, bid, tricks in zip(game.seats, row.bids, row.tricks or nothing, strict=True):
            points = None if tricks is None or table.unchecked else rules.points(bid, tricks)
            remark = row.ruling
            if seat.left_after is not None and deal.number > seat.left_after:
                remark = " · ".join(filter(None, [stand_in, remark]))
            yield *dealt, *seats[seat.player_id], bid, tricks, points, remark
    others = [
        (row.player_id, row.points, f"{_('Adjustment')}: {row.reason}") for row in game.adjustments
    ]
    if table.unchecked:
        others += [(seat.player_id, seat.points, _("Signed total")) for seat in game.seats]
    for player, total, remark in others:
        yield *where, None, None, None, *seats[player], None, None, total, remark


LISTS: dict[str, Callable[[Event], Listing]] = {
    "results": results,
    "clubs": clubs,
    "prizes": prizes,
    "players": players,
    "seating": seating,
    "rounds": rounds,
}
