"""Puts together what a follower lacks."""

import hashlib

import msgspec
from msgspec.structs import replace

from tournaments.archiving import export
from tournaments.copies import public
from tournaments.copies.format import Changes, Secrets, Sending, Tables, Whole, heading
from tournaments.core import saves_first
from tournaments.core.transactions import read_snapshot
from tournaments.models import CopyKind, Draft, Event, Follower, SharedCode


def pack(follower: Follower) -> Sending:
    """The event at one moment. Saves go on meanwhile, and go first."""
    with saves_first.reading(), read_snapshot():
        event = Event.objects.get(pk=follower.event_id)
        is_spare = follower.kind == CopyKind.SPARE
        sending = heading(event)
        sending.structure_digest = _structure_digest(event, follower)
        is_whole = sending.structure_digest != follower.structure_digest
        if is_spare:
            news = event.changes.filter(pk__gt=0 if is_whole else follower.history_line)
            sending.history_line = news.values_list("pk", flat=True).last() or follower.history_line
            # A private change leaves the structure as it is, but has a line without a table.
            is_whole = is_whole or news.filter(table=None).exists()
        if is_whole:
            sending.whole = _for_a_spare(event, follower) if is_spare else _for_the_public(event)
        else:
            sending.changes = _changes(event, follower)
    return sending


def changed_tables(event: Event, after: int) -> Tables:
    by_sitting = export.tables_by_sitting(event.tables.filter(revision__gt=after))
    numbers = dict(event.sittings.values_list("pk", "number"))
    return [(numbers[pk], table) for pk, tables in by_sitting.items() for table in tables]


def _structure_digest(event: Event, follower: Follower) -> str:
    """A digest of all that only a whole sending carries."""
    record = replace(export.event_record(event), revision=0)
    parts: list[object] = [event.generation, event.structure_revision, record]
    if follower.kind == CopyKind.SPARE:
        draft = Draft.objects.filter(event=event).values_list("stamp").first()
        parts += [draft, _shared_code(event), _others(event, follower)]
    else:
        parts.append(public.public_first_place(event))
    # With the secret, so that it tells a public copy nothing of the event's private fields.
    return hashlib.sha256(msgspec.json.encode([event.home_secret, parts])).hexdigest()


def _for_a_spare(event: Event, follower: Follower) -> Whole:
    archive = export.archive_of(event)
    archive.history = export.history_of(event)
    stamps = dict(event.players.values_list("number", "stamp"))
    secrets = Secrets(event.home_secret, _shared_code(event), stamps, _others(event, follower))
    return Whole(msgspec.Raw(export.within_limit(archive)), secrets)


def _for_the_public(event: Event) -> Whole:
    archive = public.public_archive(event, export.archive_of(event))
    return Whole(msgspec.Raw(export.within_limit(archive)))


def _changes(event: Event, follower: Follower) -> Changes:
    after = follower.revision
    tables = changed_tables(event, after) if event.revision > after else []
    adjustments = export.adjustments_of(event)
    if follower.kind == CopyKind.PUBLIC:
        shown = public.public_adjustments(event, adjustments)
        return Changes(after, public.public_tables(event, tables, after), shown)
    keys = event.changes.filter(pk__gt=follower.history_line).values_list("pk", flat=True)
    lines = export.history_of(event, follower.history_line)
    return Changes(after, tables, adjustments, list(zip(keys, lines, strict=True)))


def _shared_code(event: Event) -> str | None:
    code = SharedCode.of(event)
    return code.key if code else None


def _others(event: Event, follower: Follower) -> list[str]:
    return list(event.followers.exclude(link=follower.link).values_list("link", flat=True))
