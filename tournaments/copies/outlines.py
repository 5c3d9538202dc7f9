"""Lays an outline over the rounds and the history that the copy holds."""

from django.db import transaction
from msgspec.structs import replace

from tournaments.archiving import export, parsing, storing
from tournaments.archiving.format import Archive, Table
from tournaments.common.exceptions import Refused
from tournaments.copies import applying
from tournaments.copies.format import BASE_DIGITS, Outline, Place, Sending
from tournaments.models import CopyKind, CopyLink, Event


class _Misfit(Exception):
    """The copy does not hold what the outline builds on."""


def apply_outline(link: CopyLink, sending: Sending, outline: Outline) -> Event | None:
    """None, with nothing written, if only the whole will do. Its check then names any fault."""
    event, base = link.event, link.structure_digest[:BASE_DIGITS]
    if not (event and base and base == sending.structure_digest[:BASE_DIGITS]):
        return None
    if outline.after > link.revision or event.generation != sending.generation:
        return None
    try:
        with transaction.atomic():
            archive = parsing.parse_archive(bytes(outline.rest.archive))
            kept = _fill_in(event, archive, outline)
            checked = applying.check(archive, outline.rest.secrets, link.kind, kept)
            event = applying.apply_whole(link, checked, sending.generation)
            if link.kind == CopyKind.SPARE:
                _add_history(event, outline, link.history_line)
    except (Refused, _Misfit):
        return None
    return event


def _fill_in(event: Event, archive: Archive, outline: Outline) -> set[Place]:
    """Returns the tables that are stored exactly as the outline has them.

    The others that came without rounds are given the stored ones, and are checked again.
    """
    sittings = {one.number: one for one in event.sittings.defer("basis")}
    by_sitting = export.tables_by_sitting(event.tables.all(), rounds_at=event.tables.none())
    stored = {(n, row.number): row for n, one in sittings.items() for row in by_sitting[one.pk]}
    started = applying.by_place(event.tables.filter(started=True))
    left_out = set(outline.left_out)
    if not left_out <= started.keys():
        raise _Misfit
    kept, lacking = set(), {}
    for sitting in archive.sittings:
        same_rules = sitting.number in sittings and sittings[sitting.number].rules == sitting.rules
        for row in sitting.tables:
            place = sitting.number, row.number
            is_held = row.revision <= outline.after and (place in left_out) == (place in started)
            if same_rules and is_held and _is_stored(row, stored.get(place), archive.public):
                kept.add(place)
            elif place in left_out:
                lacking[sittings[sitting.number].pk, row.number] = started[place], row
    chosen = event.tables.filter(pk__in=[pk for pk, _row in lacking.values()])
    for sitting_pk, tables in export.tables_by_sitting(chosen).items():
        for table in tables:
            lacking[sitting_pk, table.number][1].rounds = table.rounds
    return kept


def _is_stored(row: Table, stored: Table | None, is_public: bool) -> bool:
    """A copy has revisions of its own, and a public one makes up keys."""
    if stored and is_public:
        stored = replace(stored, key=None, code=None)
    return stored is not None and row == replace(stored, revision=row.revision)


def _add_history(event: Event, outline: Outline, last_line: int) -> None:
    lines = [line for key, line in outline.history if key > last_line]
    parsing.check_history(lines)
    places = applying.by_place(event.tables.all())
    if any(line.table and line.table not in places for line in lines):
        raise _Misfit
    storing.store_history(event, lines, places)
    if event.changes.filter(table=None).count() != outline.lines_without_a_table:
        raise _Misfit
