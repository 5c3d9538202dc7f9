"""From an archive to a new event. Nothing that is here already is changed."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import islice
from typing import Any

from django.contrib.auth.base_user import AbstractBaseUser
from django.utils.translation import gettext as _

from tournaments.accounts.users import may_create_events
from tournaments.archiving import parsing
from tournaments.archiving.errors import damaged
from tournaments.archiving.format import Archive, Ticket
from tournaments.archiving.storing import sign_ups_of, store
from tournaments.archiving.unpacking import unpack
from tournaments.archiving.validation import inconsistent
from tournaments.archiving.verifying import differences
from tournaments.common.exceptions import Forbidden, Refused
from tournaments.core import history
from tournaments.core.access import Actor
from tournaments.core.transactions import site_transaction
from tournaments.events.details import save_with_slug
from tournaments.events.logos import as_logo
from tournaments.models import (
    Action,
    Event,
    Member,
    Role,
    SignUp,
    Table,
    facts,
)
from tournaments.models.tables import new_code, new_key
from tournaments.series.events import rejoin

_CAUSES_SHOWN = 3
_BATCH = 500


@dataclass(frozen=True)
class Loaded:
    event: Event
    keys_replaced: bool
    written_at: datetime
    # What became of it in its series, in words.
    series_note: str = ""


def load(
    content: bytes,
    owner: AbstractBaseUser,
    on_ticket: Callable[[Event, Ticket], None] | None = None,
) -> Loaded:
    """All the checking comes before the write lock is taken."""
    if not may_create_events(owner):
        raise Forbidden(_("Only the site's organisers can load events."), code="permission_denied")
    unpacked = unpack(parsing.parse_archive(content))
    if causes := list(islice(differences(unpacked), _CAUSES_SHOWN)):
        raise inconsistent(" ".join(causes))
    archive, event = unpacked.archive, unpacked.event
    logo = checked_logo(archive)
    sign_ups = sign_ups_of(unpacked)
    with site_transaction():
        save_with_slug(event, like=archive.event.slug)
        event.created_at = archive.event.created_at
        event.save(update_fields=["created_at"])
        Member.objects.create(event=event, user_id=owner.pk, role=Role.OWNER)
        if archive.ticket and on_ticket:
            on_ticket(event, archive.ticket)
        replaced = replace_taken_keys([game.table for game in unpacked.games], sign_ups)
        store(unpacked, sign_ups, logo)
        by = Actor(owner.get_username(), Role.OWNER)
        series_note = rejoin(event, owner, by=by)
        loaded = facts.Loaded(history_left_out=archive.history_left_out)
        if archive.highest_number:
            loaded["highest_number"] = archive.highest_number
        history.add(event, by, Action.LOADED_ARCHIVE, loaded)
    return Loaded(event, replaced, archive.written_at, series_note)


def checked_logo(archive: Archive) -> bytes | None:
    try:
        return as_logo(archive.logo) if archive.logo else None
    except Refused as refusal:
        raise damaged(f"logo: {refusal.detail}") from refusal


def replace_taken_keys(tables: Sequence[Table], sign_ups: Sequence[SignUp]) -> bool:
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
