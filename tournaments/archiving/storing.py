"""Writes an unpacked archive's rows, under an event that is stored and has none."""

from collections.abc import Sequence
from operator import attrgetter

from django.db import connection

from tournaments.archiving import format
from tournaments.archiving.unpacking import Game, Unpacked, columns
from tournaments.common import bulk
from tournaments.models import (
    Adjustment,
    Change,
    Draft,
    Event,
    InvitationText,
    Logo,
    Player,
    Prize,
    ProgrammeItem,
    Protest,
    Reserve,
    Round,
    Screen,
    Seat,
    SignUp,
    SignUpTerms,
    Sitting,
    Stage,
    Table,
)
from tournaments.players import entering

_BATCH = 500
_SEAT_COLUMNS = [field.attname for field in Seat._meta.concrete_fields[1:] if not field.is_relation]


def sign_ups_of(unpacked: Unpacked) -> list[SignUp]:
    archive, event = unpacked.archive, unpacked.event
    return [
        SignUp(event=event, **columns(row, player=unpacked.players.get(row.player or 0)))
        for row in archive.sign_ups
    ]


def store(unpacked: Unpacked, sign_ups: Sequence[SignUp], logo: bytes | None) -> None:
    archive, event = unpacked.archive, unpacked.event
    _store_players(unpacked)
    _store_draws(unpacked)
    _store_play(unpacked)
    _store_protests(unpacked)
    _store_programme(unpacked)
    SignUp.objects.bulk_create(sign_ups, _BATCH)
    Reserve.objects.bulk_create(Reserve(event=event, **columns(r)) for r in archive.reserves)
    Prize.objects.bulk_create(unpacked.prizes)
    if archive.sign_up_terms:
        SignUpTerms.objects.create(event=event, **columns(archive.sign_up_terms))
    Screen.objects.bulk_create(Screen(event=event, **columns(row)) for row in archive.screens)
    if logo:
        Logo.objects.create(event=event, png=logo)


def _store_players(unpacked: Unpacked) -> None:
    by_number = unpacked.players
    Player.objects.bulk_create(by_number.values(), _BATCH)
    entering.relabel(unpacked.event)
    pairs = {
        (by_number[row.number].pk, by_number[other].pk)
        for row in unpacked.archive.players
        for other in row.apart
    }
    both_ways = sorted(pairs | {(other, one) for one, other in pairs})
    bulk.insert(Player.apart.through, ("from_player_id", "to_player_id"), both_ways)


def _store_draws(unpacked: Unpacked) -> None:
    Stage.objects.bulk_create(unpacked.stages)
    Sitting.objects.bulk_create(unpacked.sittings)
    Table.objects.bulk_create([game.table for game in unpacked.games], _BATCH)
    if draft := unpacked.archive.draft:
        stage = unpacked.stages[draft.stage - 1]
        Draft.objects.create(event=unpacked.event, **columns(draft, stage=stage))


def _store_programme(unpacked: Unpacked) -> None:
    event, archive = unpacked.event, unpacked.archive
    ProgrammeItem.objects.bulk_create(
        ProgrammeItem(
            event=event, **columns(row, stage=row.stage and unpacked.stages[row.stage - 1])
        )
        for row in archive.programme
    )
    if archive.invitation:
        InvitationText.objects.create(event=event, **columns(archive.invitation))


def _store_play(unpacked: Unpacked) -> None:
    event, archive = unpacked.event, unpacked.archive
    store_sheets(unpacked.games)
    store_adjustments(event, archive.adjustments)
    tables = {(g.table.sitting.number, g.table.number): g.table.pk for g in unpacked.games}
    store_history(event, archive.history, tables)


def store_sheets(games: Sequence[Game]) -> None:
    """The seats and rounds of tables that are stored."""
    moment = connection.ops.adapt_datetimefield_value
    seat = attrgetter(*_SEAT_COLUMNS)
    bulk.insert(
        Seat,
        ("table_id", "sitting_id", "player_id", *_SEAT_COLUMNS),
        (
            (game.table.pk, game.table.sitting_id, row.player.pk, *seat(row))
            for game in games
            for row in game.seats
        ),
    )
    bulk.insert(
        Round,
        ("table_id", "number", "bids", "tricks", "trump", "ruling", "revision", "entered_at"),
        (
            (
                *(game.table.pk, row.number, _json(row.bids), _json(row.tricks), row.trump),
                *(row.ruling, row.revision, moment(row.entered_at)),
            )
            for game in games
            for row in game.written.rounds
        ),
    )


def store_adjustments(event: Event, rows: Sequence[format.Adjustment]) -> None:
    sittings = dict(event.sittings.values_list("number", "pk"))
    players = dict(event.players.values_list("number", "pk"))
    bulk.insert(
        Adjustment,
        ("event_id", "sitting_id", "player_id", "points", "reason"),
        ((event.pk, sittings[r.sitting], players[r.player], r.points, r.reason) for r in rows),
    )


def store_history(
    event: Event, lines: Sequence[format.HistoryLine], tables: dict[tuple[int, int], int]
) -> None:
    """`tables` has the primary key for a sitting's and a table's number."""
    moment = connection.ops.adapt_datetimefield_value
    bulk.insert(
        Change,
        ("event_id", "table_id", "at", "actor", "action", "reason", "facts"),
        (
            (
                *(event.pk, line.table and tables[line.table], moment(line.at), line.actor),
                *(line.action, line.reason, bytes(line.facts).decode()),
            )
            for line in lines
        ),
    )


def _store_protests(unpacked: Unpacked) -> None:
    protests = []
    for row in unpacked.archive.protests:
        stamps = ["" if n in row.gone else unpacked.players[n].stamp for n in row.players]
        protests.append(Protest(event=unpacked.event, stamps=stamps, **columns(row, "gone")))
    Protest.objects.bulk_create(protests, _BATCH)


def _json(numbers: Sequence[int] | None) -> str | None:
    return None if numbers is None else str(list(numbers))
