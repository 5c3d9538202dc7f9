"""From an archive to a new event. Nothing that is here already is changed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import islice
from operator import attrgetter
from typing import Any

from django.contrib.auth.base_user import AbstractBaseUser
from django.db import connection
from django.utils.translation import gettext as _

from tournaments.accounts.users import may_create_events
from tournaments.archiving import parsing
from tournaments.archiving.errors import damaged
from tournaments.archiving.unpacking import Unpacked, columns, unpack
from tournaments.archiving.validation import inconsistent
from tournaments.archiving.verifying import differences
from tournaments.common import bulk
from tournaments.common.exceptions import Forbidden, Refused
from tournaments.core import history
from tournaments.core.access import Actor
from tournaments.core.transactions import site_transaction
from tournaments.events.details import save_with_slug
from tournaments.events.letterhead import as_logo
from tournaments.models import (
    Action,
    Adjustment,
    Change,
    Draft,
    Event,
    InvitationText,
    Logo,
    Member,
    Player,
    Prize,
    ProgrammeItem,
    Protest,
    Reserve,
    Role,
    Round,
    Screen,
    Seat,
    SignUp,
    SignUpTerms,
    Sitting,
    Stage,
    Table,
    facts,
)
from tournaments.models.tables import new_code, new_key
from tournaments.players import entering
from tournaments.series.events import rejoin

_CAUSES_SHOWN = 3
_BATCH = 500
_SEAT_COLUMNS = [field.attname for field in Seat._meta.concrete_fields[1:] if not field.is_relation]


@dataclass(frozen=True)
class Loaded:
    event: Event
    keys_replaced: bool
    written_at: datetime
    # What became of it in its series, in words.
    series_note: str = ""


def load(content: bytes, owner: AbstractBaseUser) -> Loaded:
    """All the checking comes before the write lock is taken."""
    if not may_create_events(owner):
        raise Forbidden(_("Only the site's organisers can load events."), code="permission_denied")
    unpacked = unpack(parsing.parse_archive(content))
    if causes := list(islice(differences(unpacked), _CAUSES_SHOWN)):
        raise inconsistent(" ".join(causes))
    archive, event = unpacked.archive, unpacked.event
    logo = _logo(archive.logo) if archive.logo else None
    sign_ups = [
        SignUp(event=event, **columns(row, player=unpacked.players.get(row.player or 0)))
        for row in archive.sign_ups
    ]
    with site_transaction():
        save_with_slug(event, like=archive.event.slug)
        event.created_at = archive.event.created_at
        event.save(update_fields=["created_at"])
        Member.objects.create(event=event, user_id=owner.pk, role=Role.OWNER)
        replaced = _replace_taken_keys([game.table for game in unpacked.games], sign_ups)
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
        by = Actor(owner.get_username(), Role.OWNER)
        series_note = rejoin(event, owner, by=by)
        history.add(
            event,
            by,
            Action.LOADED_ARCHIVE,
            facts.Loaded(history_left_out=archive.history_left_out),
        )
    return Loaded(event, replaced, archive.written_at, series_note)


def _logo(picture: bytes) -> bytes:
    try:
        return as_logo(picture)
    except Refused as refusal:
        raise damaged(f"logo: {refusal.detail}") from refusal


def _replace_taken_keys(tables: Sequence[Table], sign_ups: Sequence[SignUp]) -> bool:
    """A typed code opens the newest table that has it, so a code in use is replaced as well."""
    tables_here = set(_taken(Table, "key", tables))
    codes_here = set(_taken(Table, "code", tables))
    links_here = set(_taken(SignUp, "key", sign_ups))
    for table in tables:
        if table.key in tables_here or table.code in codes_here:
            table.key = new_key() if table.key in tables_here else table.key
            table.code, table.reprint = new_code(), table.reprint or not table.finished
    for sign_up in sign_ups:
        sign_up.key = new_key() if sign_up.key in links_here else sign_up.key
    return bool(tables_here or codes_here or links_here)


def _taken(model: type[Table | SignUp], column: str, rows: Sequence[Any]) -> Iterator[str]:
    for start in range(0, len(rows), _BATCH):
        wanted = {f"{column}__in": [getattr(row, column) for row in rows[start : start + _BATCH]]}
        yield from model.objects.filter(**wanted).values_list(column, flat=True)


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
    seat = attrgetter(*_SEAT_COLUMNS)
    bulk.insert(
        Seat,
        ("table_id", "sitting_id", "player_id", *_SEAT_COLUMNS),
        (
            (game.table.pk, game.table.sitting_id, row.player.pk, *seat(row))
            for game in unpacked.games
            for row in game.seats
        ),
    )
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
    event, archive, moment = (
        unpacked.event,
        unpacked.archive,
        connection.ops.adapt_datetimefield_value,
    )
    tables = {(g.table.sitting.number, g.table.number): g.table.pk for g in unpacked.games}
    bulk.insert(
        Round,
        ("table_id", "number", "bids", "tricks", "trump", "ruling", "revision", "entered_at"),
        (
            (
                *(game.table.pk, row.number, _json(row.bids), _json(row.tricks), row.trump),
                *(row.ruling, row.revision, moment(row.entered_at)),
            )
            for game in unpacked.games
            for row in game.written.rounds
        ),
    )
    bulk.insert(
        Adjustment,
        ("event_id", "sitting_id", "player_id", "points", "reason"),
        (
            (
                *(event.pk, unpacked.sittings[row.sitting - 1].pk),
                *(unpacked.players[row.player].pk, row.points, row.reason),
            )
            for row in archive.adjustments
        ),
    )
    bulk.insert(
        Change,
        ("event_id", "table_id", "at", "actor", "action", "reason", "facts"),
        (
            (
                *(event.pk, line.table and tables[line.table], moment(line.at), line.actor),
                *(line.action, line.reason, bytes(line.facts).decode()),
            )
            for line in archive.history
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
