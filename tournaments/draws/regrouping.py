"""Keeping each player at their own group's tables when a published seating changes."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from django.utils.translation import gettext as _

from scoring.seating import Seating
from tournaments.common.exceptions import Conflict, Refused
from tournaments.common.group_letters import group_index
from tournaments.models import Seat, Sitting, Stage

_Tables = Sequence[Sequence[int]]


def fits(tables: _Tables, field: Mapping[str, Sequence[int]]) -> bool:
    """Whether the tables seat just these players, each group by itself and in their order."""
    group_of = {player: group for group, players in field.items() for player in players}
    if sorted(player for table in tables for player in table) != sorted(group_of):
        return False
    groups = [{group_index(group_of[player]) for player in table} for table in tables]
    return all(len(own) == 1 for own in groups) and groups == sorted(groups, key=min)


def by_group(stage: Stage, tables: Seating) -> Mapping[str, list[tuple[int, ...]]]:
    """Each table with the group that most of its players are in."""
    groups = defaultdict(list)
    for table in tables:
        theirs = [stage.group_of.get(player, "") for player in table]
        groups[max(theirs, key=theirs.count)].append(table)
    return groups


def groups_for(sitting: Sitting, tables: _Tables) -> list[str]:
    """The group of each table. It keeps its own, unless it is given wholly to another."""
    group_of = sitting.stage.group_of
    if not group_of:
        return [""] * len(tables)
    stored = list(sitting.tables.values_list("group", flat=True))
    groups = []
    for index, table in enumerate(tables):
        own = stored[min(index, len(stored) - 1)]
        theirs = [group_of[player] for player in table if player in group_of]
        groups.append(own if own in theirs or not theirs else max(theirs, key=theirs.count))
    if groups != sorted(groups, key=group_index):
        raise Refused(_("The tables must be in the order of their groups."), code="invalid_tables")
    return groups


def changing_group(stage: Stage, tables: _Tables, groups: Sequence[str]) -> dict[int, str]:
    """The entrants who would sit with another group than their own, each with that one."""
    entrants = set(stage.entrants)
    return {
        player: group
        for table, group in zip(tables, groups, strict=True)
        for player in table
        if player in entrants and stage.group_of.get(player, group) != group
    }


def check_unchanged(stage: Stage, tables: _Tables, groups: Sequence[str]) -> None:
    if changing := changing_group(stage, tables, groups):
        players = stage.event.players.filter(number__in=changing)
        sentence = _("%(name)s would move from group %(old)s to group %(new)s.")
        moves = (
            sentence % {"name": p, "old": stage.group_of[p.number], "new": changing[p.number]}
            for p in players
        )
        raise Conflict(" ".join(moves), code="other_group")


def follow_tables(stage: Stage, tables: _Tables, groups: Sequence[str]) -> None:
    """Each player is in the group of their table, for as long as they are in the stage."""
    seated = Seat.objects.filter(sitting__stage=stage).values_list("player__number", flat=True)
    staying = {*stage.entrants, *seated}
    group_of = {player: group for player, group in stage.group_of.items() if player in staying}
    for table, group in zip(tables, groups, strict=True):
        group_of |= dict.fromkeys(table, group)
    members: list[list[int]] = [[] for _group in stage.group_entrants]
    for player, group in sorted(group_of.items()):
        members[group_index(group)].append(player)
    stage.group_entrants = members
    stage.save(update_fields=["group_entrants"])


def check_one_group_each(stage: Stage) -> None:
    """Refuses where someone has a seat in another group in a sitting that cannot follow."""
    stage.refresh_from_db(fields=["group_entrants"])
    seats = Seat.objects.filter(sitting__stage=stage).order_by("sitting__number")
    group_of = stage.group_of
    for number, name, group, sitting in seats.values_list(
        "player__number", "player__label", "table__group", "sitting__number"
    ):
        if group_of[number] != group:
            sentence = _(
                "%(name)s has a seat in group %(group)s in sitting %(sitting)d, so the group can "
                "no longer change."
            )
            raise Conflict(
                sentence % {"name": name, "group": group, "sitting": sitting}, code="group_fixed"
            )
