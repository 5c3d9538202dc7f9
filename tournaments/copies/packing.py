"""Puts together what a follower lacks."""

import hashlib

import msgspec
from django.db.models import QuerySet
from msgspec.structs import replace

from tournaments.archiving import export
from tournaments.archiving.format import Archive
from tournaments.copies import public
from tournaments.copies.format import (
    BASE_DIGITS,
    Changes,
    Lines,
    Outline,
    Place,
    Secrets,
    Sending,
    Tables,
    Whole,
    heading,
)
from tournaments.core import saves_first
from tournaments.core.access import public_scores
from tournaments.core.transactions import read_snapshot
from tournaments.models import Action, CopyKind, Draft, Event, Follower, SharedCode, Table

# These rewrite texts in old rounds and lines.
_REDACTIONS = Action.ANONYMISED, Action.NAME_REMOVED


def pack(follower: Follower) -> Sending:
    """The event at one moment. Saves go on meanwhile, and go first."""
    with saves_first.reading(), read_snapshot():
        event = Event.objects.get(pk=follower.event_id)
        sending = heading(event)
        base, structure = follower.structure_digest[:BASE_DIGITS], _structure(event, follower)
        is_same = base + structure == follower.structure_digest
        sending.structure_digest = (base if is_same else _base(event, follower)) + structure
        is_whole = sending.structure_digest[:BASE_DIGITS] != base
        if follower.kind == CopyKind.SPARE:
            news = event.changes.filter(pk__gt=0 if is_whole else follower.history_line)
            sending.history_line = news.values_list("pk", flat=True).last() or follower.history_line
            # A private change leaves the structure as it is, but has a line without a table.
            is_same = is_same and not news.filter(table=None).exists()
        if is_whole:
            sending.whole = _whole(event, follower)
        elif is_same:
            sending.changes = _changes(event, follower)
        else:
            sending.outline = _outline(event, follower)
    return sending


def pack_tables(event: Event, chosen: QuerySet[Table]) -> Tables:
    by_sitting = export.tables_by_sitting(chosen)
    numbers = dict(event.sittings.values_list("pk", "number"))
    return [(numbers[pk], table) for pk, tables in by_sitting.items() for table in tables]


def _base(event: Event, follower: Follower) -> str:
    """A digest of what changes the rounds and lines that were sent before."""
    redactions = event.changes.filter(table=None, action__in=_REDACTIONS)
    shown = public_scores(event).name if follower.kind == CopyKind.PUBLIC else ""
    return _digest(event, [event.generation, redactions.count(), shown])


def _structure(event: Event, follower: Follower) -> str:
    """A digest of all that `Changes` do not carry. It changes whenever the base does."""
    record = replace(export.event_record(event), revision=0)
    parts: list[object] = [event.generation, event.structure_revision, record]
    if follower.kind == CopyKind.SPARE:
        draft = Draft.objects.filter(event=event).values_list("stamp").first()
        parts += [draft, _shared_code(event), _others(event, follower)]
    else:
        parts.append(public.public_first_place(event))
    return _digest(event, parts)


def _digest(event: Event, parts: list[object]) -> str:
    """With the secret, so that it tells a public copy nothing of the event's private fields."""
    return hashlib.sha256(msgspec.json.encode([event.home_secret, parts])).hexdigest()[:BASE_DIGITS]


def _whole(event: Event, follower: Follower) -> Whole:
    archive = export.archive_of(event)
    if follower.kind == CopyKind.PUBLIC:
        return _sealed(event, follower, public.public_archive(event, archive))
    archive.history = export.history_of(event)
    return _sealed(event, follower, archive)


def _outline(event: Event, follower: Follower) -> Outline:
    after = follower.revision
    changed = event.tables.filter(revision__gt=after)
    held = event.tables.filter(revision__lte=after, started=True)
    if follower.kind == CopyKind.PUBLIC:
        archive = public.public_archive(event, export.archive_of(event, rounds_at=changed))
        rest = _sealed(event, follower, archive)
        return Outline(after, rest, _places(public.with_shown_rounds(event, held)))
    archive = export.without_results(event, rounds_at=changed)
    rest, loose = _sealed(event, follower, archive), event.changes.filter(table=None).count()
    return Outline(after, rest, _places(held), _new_lines(event, follower), loose)


def _places(tables: QuerySet[Table]) -> list[Place]:
    return sorted(tables.values_list("sitting__number", "number"))


def _sealed(event: Event, follower: Follower, archive: Archive) -> Whole:
    whole = Whole(msgspec.Raw(export.within_limit(archive)))
    if follower.kind == CopyKind.SPARE:
        stamps = dict(event.players.values_list("number", "stamp"))
        others = _others(event, follower)
        whole.secrets = Secrets(event.home_secret, _shared_code(event), stamps, others)
    return whole


def _changes(event: Event, follower: Follower) -> Changes:
    after = follower.revision
    changed = event.tables.filter(revision__gt=after)
    tables = pack_tables(event, changed) if event.revision > after else []
    adjustments = export.adjustments_of(event)
    if follower.kind == CopyKind.PUBLIC:
        shown = public.public_adjustments(event, adjustments)
        return Changes(after, public.public_tables(event, tables, after), shown)
    return Changes(after, tables, adjustments, _new_lines(event, follower))


def _new_lines(event: Event, follower: Follower) -> Lines:
    keys = event.changes.filter(pk__gt=follower.history_line).values_list("pk", flat=True)
    return list(zip(keys, export.history_of(event, follower.history_line), strict=True))


def _shared_code(event: Event) -> str | None:
    code = SharedCode.of(event)
    return code.key if code else None


def _others(event: Event, follower: Follower) -> list[str]:
    return list(event.followers.exclude(link=follower.link).values_list("link", flat=True))
