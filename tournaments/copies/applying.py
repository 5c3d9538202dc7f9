"""Checks a sending as an archive is checked, and writes it to the copy.

Rows keep their primary keys, and revisions never go back, so that open pages go on following.
"""

from collections.abc import Collection, Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from tournaments.archiving import export, parsing, storing
from tournaments.archiving.errors import does_not_fit
from tournaments.archiving.format import Archive, HistoryLine
from tournaments.archiving.loading import checked_logo, replace_taken_keys
from tournaments.archiving.unpacking import Game, Unpacked, columns, unpack, unpack_game
from tournaments.archiving.validation import check_table, inconsistent
from tournaments.archiving.verifying import differences, differences_at_tables
from tournaments.common import bulk
from tournaments.common.exceptions import Conflict
from tournaments.copies.format import Changes, Place, Secrets, Sending, Tables, Whole
from tournaments.core import cache, history
from tournaments.core.transactions import wipe_free_space
from tournaments.events.details import save_with_slug
from tournaments.models import (
    CopyKind,
    CopyLink,
    Draft,
    Event,
    InvitationText,
    Logo,
    Member,
    Player,
    Role,
    Round,
    Seat,
    SharedCode,
    SignUpTerms,
    Table,
)

_CAUSES_SHOWN = 3


class Checked(NamedTuple):
    unpacked: Unpacked
    logo: bytes | None
    secrets: Secrets | None
    # From an outline: the tables that stay as they are stored. The history then stays too.
    kept: Collection[Place] | None = None


def check_whole(whole: Whole, kind: str) -> Checked:
    return check(parsing.parse_archive(bytes(whole.archive)), whole.secrets, kind)


def check(
    archive: Archive, secrets: Secrets | None, kind: str, kept: Collection[Place] | None = None
) -> Checked:
    unpacked = unpack(archive, without=kept or ())
    is_public = kind == CopyKind.PUBLIC
    if is_public != archive.public or is_public != (secrets is None):
        raise inconsistent(does_not_fit("public"))
    if is_public or kept is not None:
        _refuse(unpacked.faults or differences_at_tables(unpacked.games))
    else:
        _refuse(differences(unpacked))
    return Checked(unpacked, checked_logo(archive), secrets, kept)


def apply_whole(
    link: CopyLink, checked: Checked, generation: int, *, new_keys: bool = False
) -> Event:
    """The caller holds the site's lock and the event's. `new_keys` may replace those in use."""
    unpacked, logo, secrets, kept = checked
    event, old = unpacked.event, link.event
    event.copy, event.generation = link.kind, generation
    if secrets:
        event.home_secret, link.others = secrets.home_secret, secrets.others
        for number, player in unpacked.players.items():
            player.stamp = secrets.stamps.get(number, player.stamp)
    revision = unpacked.archive.event.revision
    if old:
        same_home = old.generation == generation
        # A draft, or a sending that comes twice, leaves the home's revision as it is.
        is_news = not (same_home and revision == old.revision == link.revision)
        revision = max(revision, old.revision + is_news)
        _take_the_place_of(old, unpacked, same_home=same_home, revision=revision)
        _empty(old, unpacked, kept)
    else:
        save_with_slug(event, like=event.slug)
        Member.objects.create(event=event, user_id=link.owner_id, role=Role.OWNER)
    event.created_at = unpacked.archive.event.created_at
    event.save()
    sign_ups = storing.sign_ups_of(unpacked)
    if replace_taken_keys([game.table for game in unpacked.games], sign_ups) and not new_keys:
        sentence = _("The event is on that computer already. Delete it there first.")
        raise Conflict(sentence, code="event_is_here")
    storing.store(unpacked, sign_ups, logo)
    if secrets and secrets.shared_code:
        # A series' code may be here already, with another of its nights.
        SharedCode.objects.get_or_create(key=secrets.shared_code, defaults={"event": event})
    history.advance_to(event, revision, structure=True)
    return event


def apply_changes(link: CopyLink, sending: Sending) -> bool:
    """False if the copy has missed something that they build on. Nothing is written then."""
    event, changes = link.event, sending.changes
    if not (
        event
        and changes
        and link.structure_digest
        and link.structure_digest == sending.structure_digest
    ):
        return False
    if changes.after > link.revision or event.generation != sending.generation:
        return False
    if sending.revision > link.revision:
        # After an answer that was lost, some come for the second time.
        tables = [(n, row) for n, row in changes.tables if row.revision > link.revision]
        if (games := checked_games(event, tables)) is None:
            return False
        _store_changes(event, games, changes, link.history_line)
    elif not event.silent_since:
        return True
    was_silent, event.silent_since = bool(event.silent_since), None
    if was_silent:
        event.save(update_fields=["silent_since"])
    history.advance_to(event, max(sending.revision, event.revision + 1), structure=was_silent)
    return True


def checked_games(event: Event, tables: Tables) -> list[Game] | None:
    """Each with its stored table's primary key. None unless the same players sit there."""
    sittings = {sitting.number: sitting for sitting in event.sittings.defer("basis")}
    numbers = {seat.player for _sitting, table in tables for seat in table.seats}
    players = {player.number: player for player in event.players.filter(number__in=numbers)}
    seats = Seat.objects.filter(
        sitting__event=event,
        sitting__number__in={sitting for sitting, _table in tables},
        table__number__in={table.number for _sitting, table in tables},
    )
    stored: dict[tuple[int, int], tuple[int, list[int]]] = {}
    rows = seats.values_list("sitting__number", "table__number", "table", "player__number")
    for sitting, number, pk, player in rows:
        stored.setdefault((sitting, number), (pk, []))[1].append(player)
    games, faults = [], list[str]()
    for index, (sitting, row) in enumerate(tables):
        pk, seated = stored.pop((sitting, row.number), (0, []))
        if not pk or seated != [seat.player for seat in row.seats]:
            return None
        rules = sittings[sitting].game_rules
        check_table(f"tables[{index}]", row, rules)
        games.append(game := unpack_game(sittings[sitting], rules, row, players, faults))
        game.table.pk = pk
    _refuse(faults or differences_at_tables(games))
    return games


def by_place(tables: QuerySet[Table]) -> dict[Place, int]:
    """Their primary keys."""
    rows = tables.values_list("sitting__number", "number", "pk")
    return {(sitting, number): pk for sitting, number, pk in rows}


def _store_changes(event: Event, games: list[Game], changes: Changes, last_line: int) -> None:
    places = {(game.table.sitting.number, game.table.number): game.table.pk for game in games}
    lines = [line for key, line in changes.history if key > last_line]
    parsing.check_history(lines)
    _refuse(_misfits(event, games, changes, lines, places))
    for game in games:
        game.table.revision = max(game.table.revision, event.revision + 1)
        game.table.save(force_update=True)
    Round.objects.filter(table__in=places.values()).delete()
    Seat.objects.filter(table__in=places.values()).delete()
    storing.store_sheets(games)
    storing.store_history(event, lines, places)
    if changes.adjustments != export.adjustments_of(event):
        event.adjustments.all().delete()
        storing.store_adjustments(event, changes.adjustments)


def _misfits(
    event: Event,
    games: list[Game],
    changes: Changes,
    lines: list[HistoryLine],
    places: dict[Place, int],
) -> Iterator[str]:
    if any(line.table not in places for line in lines):
        yield does_not_fit("history")
    keys = {game.table.key for game in games}
    same_key = Table.objects.filter(key__in=keys).exclude(pk__in=places.values())
    # A typed code opens the newest table that has it, which may then be this event's.
    same_code = Table.objects.filter(code__in={game.table.code for game in games})
    if len(keys) < len(games) or same_key.exists() or same_code.exclude(event=event).exists():
        yield does_not_fit("key")
    if rows := changes.adjustments:
        players = {row.player for row in rows}
        known = event.players.filter(number__in=players).count() == len(players)
        if not known or max(row.sitting for row in rows) > event.sittings.count():
            yield does_not_fit("adjustments")


def _take_the_place_of(old: Event, unpacked: Unpacked, *, same_home: bool, revision: int) -> None:
    event = unpacked.event
    own = columns(unpacked.archive.event).keys() - {"slug", "revision"}
    for field in Event._meta.concrete_fields:
        if field.name not in {*own, "copy", "generation", "home_secret", "silent_since"}:
            setattr(event, field.attname, getattr(old, field.attname))
    event._state.adding = False
    # The hall's screens fetch when it changes, and this may be what steered them.
    event.steerings += 1
    players = dict(old.players.values_list("number", "pk"))
    for number, player in unpacked.players.items():
        player.pk = players.get(number)
    sittings = dict(old.sittings.values_list("number", "pk"))
    for drawn in unpacked.sittings:
        drawn.pk = sittings.get(drawn.number)
    rows = old.tables.values_list("sitting__number", "number", "pk", "revision")
    tables = {(sitting, number): kept for sitting, number, *kept in rows}
    for table in (game.table for game in unpacked.games):
        table.pk, shown = tables.get((table.sitting.number, table.number), (None, 0))
        if not same_home or table.revision != shown:
            table.revision = min(max(table.revision, old.revision + 1), revision)
    anonymised = sum(player.anonymised for player in unpacked.players.values())
    if anonymised > old.players.filter(anonymised=True).count():
        transaction.on_commit(wipe_free_space, robust=True)
    cache.forget(old)


def _empty(event: Event, unpacked: Unpacked, kept: Collection[Place] | None) -> None:
    """Deletes what the sending replaces.

    Players, sittings and tables come back under the same primary keys, as kept rows need.
    """
    for model in (Draft, InvitationText, Logo, SharedCode, SignUpTerms):
        model.objects.filter(event=event).delete()
    for rows in (
        *(event.undos, event.protests, event.prizes, event.reserves, event.screens),
        *(event.sign_ups, event.programme_items, event.adjustments),
    ):
        rows.all().delete()
    if kept is None or unpacked.archive.public:
        event.changes.all().delete()
    going = {pk for place, pk in by_place(event.tables.all()).items() if place not in (kept or ())}
    for part in (Round, Seat):
        part.objects.filter(table__in=going).delete()
    event.tables.filter(pk__in=going - {game.table.pk for game in unpacked.games}).delete()
    Player.apart.through.objects.filter(from_player__event=event).delete()
    bulk.lift_out(event.tables.filter(pk__in=going))
    for named in (event.sittings, event.stages, event.players):
        bulk.lift_out(named.all())


def _refuse(causes: Iterable[str]) -> None:
    if shown := list(islice(causes, _CAUSES_SHOWN)):
        raise inconsistent(" ".join(shown))
