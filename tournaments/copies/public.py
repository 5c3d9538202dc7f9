"""What a public copy is sent: the public archive, less all that the public cannot see just now."""

from django.db.models import QuerySet
from msgspec.structs import replace

from tournaments.archiving.format import Adjustment, Archive, Results, Seat, Sitting, Table
from tournaments.archiving.public import made_public, public_table
from tournaments.copies.format import Tables
from tournaments.core.access import VisibleScores, public_scores
from tournaments.draws.parts import field_of
from tournaments.models import Event
from tournaments.models import Seat as StoredSeat
from tournaments.models import Table as StoredTable
from tournaments.models.values import FirstPlace
from tournaments.standings.ranking import standings
from tournaments.standings.settled_ties import is_first_place_settled


def public_archive(event: Event, whole: Archive) -> Archive:
    """It states no results or winners. The copy ranks the sheets that it is given."""
    archive = made_public(whole)
    finished = _finished(event)
    archive.sittings = [_sitting(event, sitting, finished) for sitting in archive.sittings]
    archive.adjustments = public_adjustments(event, archive.adjustments)
    archive.results, archive.invitation = Results([], []), whole.invitation
    for name in ("announcement", "result_held", "classes", "demo"):
        setattr(archive.event, name, getattr(event, name))
    given = {player.number for player in whole.players if player.number_given}
    for player in archive.players:
        player.number_given = player.number in given
    archive.event.first_place = public_first_place(event)
    if public_scores(event) is VisibleScores.NONE:
        archive.stages = [replace(stage, tie=None, border_ties=[]) for stage in archive.stages]
    return archive


def public_first_place(event: Event) -> FirstPlace | None:
    """A play-off tells who leads, so it waits until the public's standings show them level."""
    if not event.first_place or (scores := public_scores(event)) is VisibleScores.NONE:
        return None
    is_shown = scores is VisibleScores.ALL or is_first_place_settled(standings(event, scores))
    return event.first_place if is_shown else None


def public_tables(event: Event, tables: Tables, after: int) -> Tables:
    finished = _finished(event, after) if tables else set()
    return [(n, _table(event, table, (n, table.number) in finished)) for n, table in tables]


def with_shown_rounds(event: Event, tables: QuerySet[StoredTable]) -> QuerySet[StoredTable]:
    scores = public_scores(event)
    if scores is VisibleScores.CONFIRMED:
        return tables.exclude(confirmed_at=None)
    return tables if scores is VisibleScores.ALL else tables.none()


def public_adjustments(event: Event, rows: list[Adjustment]) -> list[Adjustment]:
    scores = public_scores(event)
    if scores is not VisibleScores.CONFIRMED or not rows:
        return [] if scores is VisibleScores.NONE else rows
    seats = StoredSeat.objects.filter(
        sitting__event=event,
        table__confirmed_at__isnull=False,
        player__number__in={row.player for row in rows},
    )
    shown = set(seats.values_list("sitting__number", "player__number"))
    return [row for row in rows if (row.sitting, row.player) in shown]


def _finished(event: Event, after: int = -1) -> set[tuple[int, int]]:
    tables = event.tables.filter(finished=True, revision__gt=after)
    return set(tables.values_list("sitting__number", "number"))


def _sitting(event: Event, sitting: Sitting, finished: set[tuple[int, int]]) -> Sitting:
    """The order of the draw's players may be that of the standings."""
    tables = [_table(event, t, (sitting.number, t.number) in finished) for t in sitting.tables]
    basis = sitting.basis.copy()
    if public_scores(event) is not VisibleScores.ALL:
        basis["players"] = [n for group in field_of(basis).values() for n in sorted(group)]
    return replace(sitting, tables=tables, basis=basis)


def _table(event: Event, table: Table, finished: bool) -> Table:
    table = public_table(table)
    if public_scores(event).shows(table.confirmed_at is not None):
        return table
    # That a game is over is public, and the copy needs it to know which sitting is being played.
    return replace(
        table,
        seats=[Seat(seat.player, 0, 0) for seat in table.seats],
        rounds=[],
        unchecked=False,
        ended_after=0 if finished else None,
    )
