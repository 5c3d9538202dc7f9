"""Whether an archive's parts fit together. Its rounds are checked as they are unpacked."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from itertools import accumulate
from typing import Any

from django.utils.translation import gettext as _

from scoring import house_rules
from scoring.errors import InvalidRules
from scoring.rules import FEWEST_PLAYERS, Rules
from tournaments.archiving.errors import does_not_fit
from tournaments.archiving.format import Archive, Sitting, Table
from tournaments.common import limits, names
from tournaments.common.error_messages import explain
from tournaments.common.exceptions import Refused
from tournaments.common.group_letters import group_index, group_letter
from tournaments.models import Prize
from tournaments.models.values import Basis


def check_consistency(archive: Archive) -> None:
    players = {row.number for row in archive.players}
    _each_once("players", [row.number for row in archive.players])
    _require(bool(names.tidy(archive.event.name)), "event.name")
    for index, player in enumerate(archive.players):
        _require(bool(names.tidy(player.name)), f"players[{index}].name")
        _known(f"players[{index}].apart_from", player.apart, players)
        _require(player.number not in player.apart, f"players[{index}].apart_from")
    _check_stages(archive)
    _require(len(archive.prizes) <= limits.PRIZES, "prizes")
    for index, prize in enumerate(archive.prizes):
        named = Prize(among=prize.among, name=prize.name).is_named_rightly
        _require(named and bool(names.tidy(prize.title)), f"prizes[{index}]")
    _check_programme(archive)
    _check_screens(archive)
    rounds = sum(_check_sitting(sitting, players) for sitting in archive.sittings)
    limits.check_rounds(rounds)
    _check_references(archive, players)
    _check_protests(archive, players)
    _check_groups(archive)


def inconsistent(causes: str) -> Refused:
    sentence = _("The archive contradicts itself, so it may have been edited. %(causes)s")
    return Refused(sentence % {"causes": causes}, code="archive_inconsistent")


def _check_stages(archive: Archive) -> None:
    _numbered("stages", archive.stages)
    _numbered("sittings", archive.sittings)
    _require(bool(archive.stages) and archive.stages[0].cut is None, "stages[0]")
    for rules in (archive.event.rules, *(stage.rules or {} for stage in archive.stages)):
        _rules(rules)
    reached, drawn = 0, Counter[int]()
    for index, sitting in enumerate(archive.sittings):
        drawn[sitting.stage] += 1
        _require(
            reached <= sitting.stage <= min(reached + 1, len(archive.stages))
            and drawn[sitting.stage] <= archive.stages[sitting.stage - 1].sitting_count,
            f"sittings[{index}].stage",
        )
        reached = sitting.stage


def _check_programme(archive: Archive) -> None:
    first, last, items = archive.event.date, archive.event.end_date, archive.programme
    _require(last is None or (first is not None and first < last), "event.end_date")
    _require(len({row.uid for row in items}) == len(items) <= limits.PROGRAMME_ITEMS, "programme")
    _require(first is not None or not items, "event.date")
    free = {(s.number, n) for s in archive.stages for n in range(1, s.sitting_count + 1)}
    for index, row in enumerate(items):
        place, named = (row.stage, row.position), bool(names.tidy(row.name))
        fits = place == (None, None) if named else place in free
        _require(fits and row.starts_at.year in limits.YEARS, f"programme[{index}]")
        free -= {place}


def _check_screens(archive: Archive) -> None:
    numbers = [screen.number for screen in archive.screens]
    _require(len({n for n in numbers if n <= limits.SCREENS}) == len(numbers), "screens")
    _require(all((row.view == "table") == bool(row.table) for row in archive.screens), "screens")


def _check_sitting(sitting: Sitting, players: set[int]) -> int:
    """Returns how many rounds its tables can come to hold."""
    where, rules = f"sittings[{sitting.number - 1}]", _rules(sitting.rules)
    _check_basis(f"{where}.drawn_from", sitting.basis)
    _require(bool(sitting.tables), f"{where}.tables")
    _numbered(f"{where}.tables", sitting.tables)
    seated = [seat.player for table in sitting.tables for seat in table.seats]
    _each_once(f"{where}.tables", seated)
    _known(f"{where}.tables", seated, players)
    for index, table in enumerate(sitting.tables):
        check_table(f"{where}.tables[{index}]", table, rules)
    return sum(len(rules.ladder(len(table.seats))) for table in sitting.tables)


def check_table(where: str, table: Table, rules: Rules) -> None:
    _require(FEWEST_PLAYERS <= len(table.seats) <= rules.max_players, f"{where}.seats")
    _require(table.first_dealer <= len(table.seats), f"{where}.first_dealer")
    _numbered(f"{where}.rounds", table.rounds)
    signed = {seat.signed_points is not None for seat in table.seats}
    signed.update(True for seat in table.seats if seat.signed_made is not None)
    _require(signed == {True} or (signed == {False} and not table.unchecked), f"{where}.seats")


def _check_references(archive: Archive, players: set[int]) -> None:
    tables = {(s.number, table.number): table for s in archive.sittings for table in s.tables}
    _known("adjustments", [row.player for row in archive.adjustments], players)
    _known("adjustments", [row.sitting for row in archive.adjustments], {s for s, _t in tables})
    entered = [row.player for row in archive.sign_ups if row.player]
    _known("sign_ups", entered, players)
    _each_once("sign_ups", entered)
    _known("history", {line.table for line in archive.history if line.table}, tables)
    keys = [table.key for table in tables.values() if table.key]
    keys += [row.key for row in archive.sign_ups]
    _require(len(set(keys)) == len(keys), "key")
    _require(all(t.revision <= archive.event.revision for t in tables.values()), "event.revision")
    if first := archive.event.first_place:
        _known("event.first_place", [first["winner"]], first["among"])
    if draft := archive.draft:
        _require(draft.stage <= len(archive.stages), "draft.stage")
        _check_basis("draft.drawn_from", draft.basis)
        seated = [number for table in draft.tables for number in table]
        _known("draft.tables", seated, players)
        _require(sorted(seated) == sorted(draft.basis["players"]), "draft.tables")


def _check_protests(archive: Archive, players: set[int]) -> None:
    _numbered("protests", archive.protests)
    for index, row in enumerate(archive.protests):
        where = f"protests[{index}]"
        _known(f"{where}.players", set(row.players) - set(row.gone), players)
        on_a_player = row.sitting is None and row.table is None and len(row.players) == 1
        _require(on_a_player or bool(row.sitting and row.table), where)
        _require(bool(row.decision) or row.closed_at is None, f"{where}.decision")


def _check_basis(where: str, basis: Basis) -> None:
    _each_once(where, basis["players"])
    _require(sum(basis["sizes"]) == len(basis["players"]), where)
    earlier = (table for sitting in basis.get("season", ()) for table in sitting)
    _require(sum(map(len, earlier)) <= limits.SEASON_SEATS, f"{where}.season")
    if "groups" in basis:
        ends = list(accumulate(count for _group, count in basis["groups"]))
        order = [group_index(group) for group, _count in basis["groups"] if group]
        _require(ends[-1:] == [len(basis["players"])], where)
        _require(set(ends) <= set(accumulate(basis["sizes"])), where)
        _require(len(order) == len(ends) and order == sorted(set(order)), where)


def _check_groups(archive: Archive) -> None:
    """Everyone in a stage with groups is in one of them, and sits only at its tables."""
    groups_by_stage = []
    for index, stage in enumerate(archive.stages):
        where = f"stages[{index}].group"
        _require(None not in stage.groups[:-1] and bool(stage.cut or not stage.groups), f"{where}s")
        members = [(n, group_letter(i)) for i, own in enumerate(stage.group_entrants) for n in own]
        _each_once(f"{where}_entrants", (number for number, _group in members))
        groups_by_stage.append(group_of := dict(members))
        drawn = any(sitting.stage == stage.number for sitting in archive.sittings)
        _require(bool(stage.group_entrants) == bool(stage.groups and drawn), f"{where}_entrants")
        _require(not stage.groups or group_of.keys() >= set(stage.entrants), f"{where}_entrants")
    for sitting in archive.sittings:
        group_of = groups_by_stage[sitting.stage - 1]
        grouped = bool(archive.stages[sitting.stage - 1].groups)
        for index, table in enumerate(sitting.tables):
            theirs = {group_of.get(seat.player, "") for seat in table.seats}
            where = f"sittings[{sitting.number - 1}].tables[{index}].group"
            _require(theirs == {table.group} and bool(table.group) == grouped, where)


def _rules(data: object) -> Rules:
    try:
        return house_rules.from_data(data)
    except InvalidRules as fault:
        raise inconsistent(explain(fault)[:1000]) from fault


def _numbered(where: str, rows: Sequence[Any]) -> None:
    if [row.number for row in rows] != list(range(1, len(rows) + 1)):
        sentence = _("“%(where)s” must be numbered from 1, without gaps.")
        raise inconsistent(sentence % {"where": where})


def _each_once(where: str, numbers: Iterable[int]) -> None:
    for number, times in Counter(numbers).most_common(1):
        if times > 1:
            sentence = _("“%(where)s” has start number %(number)d twice.")
            raise inconsistent(sentence % {"where": where, "number": number})


def _known(where: str, named: Iterable[object], existing: Collection[object]) -> None:
    for one in named:
        if one not in existing:
            sentence = _("“%(where)s” names %(one)s, which is not in the archive.")
            raise inconsistent(sentence % {"where": where, "one": one})


def _require(holds: bool, where: str) -> None:
    if not holds:
        raise inconsistent(does_not_fit(where))
