"""Signed totals that a sheet's saved rounds cannot give. Only a person settles which is right."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from tournaments.common.exceptions import Conflict
from tournaments.models import Event, Seat
from tournaments.sheets.possible_totals import possible_totals, whatever_was_made
from tournaments.sheets.table_sheet import TableSheet, sheets_of


@dataclass(frozen=True)
class Difference:
    """`points` and `made` are what the saved rounds give, without adjustments."""

    seat: Seat
    signed_points: int
    signed_made: int | None
    points: int
    made: int


@dataclass(frozen=True)
class Disagreement:
    game: TableSheet
    differences: Sequence[Difference]


def open_disagreements(event: Event) -> list[Disagreement]:
    """The sheets that wait for a decision, by sitting and table."""
    signed = Seat.objects.filter(sitting__event=event, signed_points__isnull=False)
    tables = event.tables.filter(confirmed_at=None, complete__gt=0, pk__in=signed.values("table"))
    return [Disagreement(game, found) for game in sheets_of(tables) if (found := undecided(game))]


def undecided(game: TableSheet) -> list[Difference]:
    """A confirmed sheet has been decided."""
    if game.table.confirmed or game.seats[0].signed_points is None:
        return []
    points = [seat.signed_points or 0 for seat in game.seats]
    return differences(game, points, [seat.signed_made for seat in game.seats])


def differences(
    game: TableSheet, points: Sequence[int], made: Sequence[int | None]
) -> list[Difference]:
    """The seats that cannot reach these totals, however the rounds that are not saved went."""
    sheet = game.sheet
    if not sheet.complete:
        return []
    played = len(sheet.schedule) if game.has_every_round else sheet.complete
    still_possible = possible_totals(sheet.rules, sheet.players, played)

    def fits(one: Difference) -> bool:
        if one.signed_made is None:
            return one.signed_points - one.points in whatever_was_made(still_possible)
        more = one.signed_made - one.made
        return (
            0 <= more < len(still_possible)
            and one.signed_points - one.points in still_possible[more]
        )

    figures = zip(game.seats, points, made, sheet.totals(), sheet.made(), strict=True)
    return [one for row in figures if not fits(one := Difference(*row))]


def check_agreed(game: TableSheet) -> None:
    if undecided(game):
        raise Conflict(
            _(
                "The rounds and the signed totals differ, so the sheet is not confirmed. "
                "The score desk must decide which count."
            ),
            code="totals_disagree",
        )
