"""The form of an archive that can be handed out: the games and results, and nothing private."""

from functools import cache
from typing import Any, TypeVar

from msgspec.structs import fields, replace

from tournaments.archiving.format import Archive, Player, Record, Sitting, Table
from tournaments.models import values

_Record = TypeVar("_Record", bound=Record)
_GROUPS = ("groups", "group_per_table", "group_entrants", "border_ties")


def made_public(archive: Archive) -> Archive:
    """A field with a default is private unless it is named here, so new fields are private."""
    played = {row.number for row in archive.results.final}
    played.update(adjustment.player for adjustment in archive.adjustments)
    return _with_only(
        archive,
        "logo",
        "programme",
        "prizes",
        public=True,
        event=_with_only(archive.event, "end_date", "first_place", "club_size", "one_prize_each"),
        players=[_player(one, archive) for one in archive.players if one.number in played],
        stages=[_with_only(stage, "tie", *_GROUPS) for stage in archive.stages],
        sittings=[_sitting(sitting) for sitting in archive.sittings],
    )


def _player(player: Player, archive: Archive) -> Player:
    # Where only those checked in play, the standings already show who they are.
    checked_in = player.checked_in and archive.event.checked_in_only
    shown = ("disqualified_in", "home_after", "anonymised", "qualified_from", "qualified_rank")
    return _with_only(player, *shown, checked_in=checked_in)


def _sitting(sitting: Sitting) -> Sitting:
    # A wish may tell of a wheelchair, or of who is whose partner.
    no_wishes = values.Wishes(apart=[], fixed_tables=[], scorers=[], clubs=[])
    tables = [public_table(table) for table in sitting.tables]
    basis = sitting.basis | {"wishes": no_wishes}
    # Held against another night's seating, it would name a player who is anonymised in only one.
    basis.pop("season", None)
    return replace(sitting, basis=basis, tables=tables)


def public_table(table: Table) -> Table:
    return _with_only(table, "group", "confirmed_at", "ended_after", "on_paper", "unchecked")


def _with_only(record: _Record, *optional: str, **given: Any) -> _Record:
    kept = {name: getattr(record, name) for name in (*_required(type(record)), *optional)}
    return type(record)(**kept | given)


@cache
def _required(kind: type[Record]) -> list[str]:
    return [field.name for field in fields(kind) if field.required]
