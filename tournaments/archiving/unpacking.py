"""From an archive to rows that are checked and counted, but not stored. It needs no database."""

from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from django.utils.translation import gettext as _
from msgspec.structs import asdict

from scoring import house_rules
from scoring.cards import Trump
from scoring.errors import NoSuchRound, RoundFault, RoundOutOfOrder
from scoring.rules import Rules
from scoring.sheet import Entry, Sheet, faults
from tournaments.archiving import format
from tournaments.archiving.format import Archive, Record
from tournaments.archiving.validation import check_consistency
from tournaments.common.error_messages import explain
from tournaments.models import Event, Player, Prize, Seat, Sitting, Stage, Table
from tournaments.sheets import recount

_TRUMPS = {trump.value: trump for trump in Trump}


@dataclass(frozen=True)
class Game:
    """`table` and `seats` hold what the rounds give, and `written` what the archive says."""

    written: format.Table
    table: Table
    seats: Sequence[Seat]


@dataclass(frozen=True)
class Unpacked:
    archive: Archive
    event: Event
    players: dict[int, Player]
    stages: list[Stage]
    prizes: list[Prize]
    sittings: list[Sitting] = field(default_factory=list)
    games: list[Game] = field(default_factory=list)
    # Rounds that break the rules, in words. With any of these, the totals are not all counted.
    faults: list[str] = field(default_factory=list)


def unpack(archive: Archive, without: Container[tuple[int, int]] = ()) -> Unpacked:
    """`without` are tables that get no game, each by its sitting's number and its own."""
    check_consistency(archive)
    event = Event(**columns(archive.event, rules=_in_full(archive.event.rules)))
    players = {
        row.number: Player(event=event, label=row.name, **columns(row, "apart"))
        for row in archive.players
    }
    stages = [
        Stage(event=event, **columns(row, rules=_in_full(row.rules) if row.rules else None))
        for row in archive.stages
    ]
    prizes = [
        Prize(event=event, position=position, **columns(row))
        for position, row in enumerate(archive.prizes, 1)
    ]
    unpacked = Unpacked(archive, event, players, stages, prizes)
    for row in archive.sittings:
        given = {"stage": stages[row.stage - 1], "rules": _in_full(row.rules)}
        sitting = Sitting(event=event, **columns(row, "tables", **given))
        unpacked.sittings.append(sitting)
        rules = sitting.game_rules
        unpacked.games.extend(
            unpack_game(sitting, rules, table, players, unpacked.faults)
            for table in row.tables
            if (row.number, table.number) not in without
        )
    return unpacked


def columns(record: Record, *without: str, **given: Any) -> dict[str, Any]:
    """A record's fields as the columns of the same names."""
    return {name: value for name, value in asdict(record).items() if name not in without} | given


def place(table: Table) -> str:
    numbers = {"sitting": table.sitting.number, "table": table.number}
    return _("Sitting %(sitting)d, table %(table)d") % numbers


def _in_full(rules: object) -> dict[str, Any]:
    return house_rules.to_data(house_rules.from_data(rules))


def unpack_game(
    sitting: Sitting, rules: Rules, row: format.Table, players: dict[int, Player], broken: list[str]
) -> Game:
    """Rounds that break the rules are added to `broken`, in words."""
    absent = [name for name in ("key", "code") if getattr(row, name) is None]
    table = Table(event=sitting.event, sitting=sitting, **columns(row, "seats", "rounds", *absent))
    seats = [
        Seat(position=position, **columns(seat, player=players[seat.player]))
        for position, seat in enumerate(row.seats, 1)
    ]
    entries = tuple(Entry(r.bids, r.tricks, _TRUMPS[r.trump], bool(r.ruling)) for r in row.rounds)
    sheet = Sheet(rules, len(seats), row.first_dealer, entries)
    if found := list(_round_faults(sheet, row.ended_after)):
        labels = [seat.player.label for seat in seats]
        broken.extend(f"{place(table)}: {explain(fault, labels)}" for fault in found)
    else:
        recount.set_totals(table, seats, sheet)
    return Game(row, table, seats)


def _round_faults(sheet: Sheet, ended_after: int | None) -> Iterable[RoundFault]:
    schedule = sheet.schedule
    if len(sheet.entries) > len(schedule):
        yield NoSuchRound(len(schedule) + 1, len(schedule))
    if ended_after is not None and sheet.complete > ended_after:
        yield NoSuchRound(ended_after + 1, ended_after)
    for deal, entry in zip(schedule, sheet.entries, strict=False):
        if entry.tricks is None and deal.number < len(sheet.entries):
            yield RoundOutOfOrder(deal.number, incomplete=deal.number)
        yield from faults(deal, sheet.players, entry)
