"""Changing who sits where after a draw is published. A table that has started is never touched."""

from collections.abc import Collection, Mapping, Sequence
from itertools import zip_longest

from django.db.models import F
from django.utils.translation import gettext as _

from scoring import seating
from scoring.errors import CannotSeat
from tournaments.common import limits
from tournaments.common.exceptions import Conflict, Refused
from tournaments.core import history
from tournaments.core.access import Actor
from tournaments.core.transactions import changes_event
from tournaments.draws import earlier_seatings, inputs, parts, publishing, regrouping
from tournaments.draws.progress import maybe_reached, not_begun, progress
from tournaments.models import Action, Change, Event, Player, Seat, Sitting, Stage, Table, facts
from tournaments.models.players import IN_PLAY


@changes_event
def move(
    sitting: Sitting, player: Player, to: int | None, *, regroup: bool = False, by: Actor
) -> Change | None:
    """Moves a player to a table, adds one who has no seat, or with `to` None removes one."""
    tables = [
        [n for n in table if n != player.number or number == to]
        for number, table in enumerate(inputs.seatings([sitting])[0], 1)
    ]
    if to is not None:
        if not 1 <= to <= len(tables):
            raise Refused(_("There is no table %(table)d.") % {"table": to}, attr="table")
        if player.number not in tables[to - 1]:
            tables[to - 1].append(player.number)
    return reseat(sitting, tables, regroup=regroup, by=by)


@changes_event
def swap(
    sitting: Sitting, one: Player, other: Player, *, regroup: bool = False, by: Actor
) -> Change | None:
    """Two players change places. If one has no seat, they take the other's."""
    swapped = {one.number: other.number, other.number: one.number}
    tables = [[swapped.get(n, n) for n in table] for table in inputs.seatings([sitting])[0]]
    return reseat(sitting, tables, regroup=regroup, by=by)


@changes_event
def reseat(
    sitting: Sitting,
    tables: Sequence[Sequence[int]],
    *,
    regroup: bool = False,
    groups: Sequence[str] | None = None,
    may_be_out: Collection[int] = (),
    by: Actor,
) -> Change | None:
    """Gives the sitting these tables. Keys stay, and changed cards are marked for reprinting.

    A latecomer or a reserve who gets a chair is seated in the sittings published ahead too.
    Of those who are out of the event, only the `may_be_out` can get one. Only with `regroup` can a
    player move to another group. `groups` are the tables' own, where those are known.
    """
    event, stage = sitting.event, sitting.stage
    _check_newcomers(sitting, inputs.seatings([sitting])[0], tables, may_be_out)
    groups = groups or regrouping.groups_for(sitting, tables)
    if not regroup:
        regrouping.check_unchanged(stage, tables, groups)
    field = inputs.groups_to_seat(event, stage)
    change = _reseat(sitting, tables, groups, automatic=False, by=by)
    if inputs.groups_to_seat(event, stage) != field:
        reached = maybe_reached(event, progress(event))
        reseat_ahead(event, first=max(sitting.number, reached) + 1, by=by)
    if stage.groups:
        regrouping.check_one_group_each(stage)
    return change


def _reseat(
    sitting: Sitting,
    tables: Sequence[Sequence[int]],
    groups: Sequence[str],
    *,
    automatic: bool,
    by: Actor,
) -> Change | None:
    before = inputs.seatings([sitting])[0]
    if inputs.as_seating(tables) == before:
        return None
    most = sitting.game_rules.max_players
    changed, kept, dropped = {}, [], []
    stored = list(sitting.tables.all())
    reseated = facts.Reseated(
        sitting=sitting.number,
        before=inputs.as_lists(before),
        after=inputs.as_lists(tables),
        automatic=automatic,
        reprints=[table.number for table in stored if table.reprint],
        first_dealers=[table.first_dealer for table in stored],
        by_hand=sitting.by_hand,
    )
    if sitting.stage.groups:
        reseated["groups"] = [table.group for table in stored]
    rows = zip_longest(stored, before, tables, fillvalue=None)
    for number, (row, old, new) in enumerate(rows, 1):
        if old == (new and tuple(new)):
            continue
        table = row or Table(event=sitting.event, sitting=sitting, number=number)
        if table.has_begun:
            raise Conflict(
                _("Table %(table)d has started, so its players cannot change.") % {"table": number},
                code="table_started",
            )
        if new is None:
            dropped.append(table.pk)
            continue
        if not 2 <= len(new) <= most:
            raise Refused(
                _("That would leave %(players)d at table %(table)d. A table takes 2 to %(most)d.")
                % {"players": len(new), "table": number, "most": most},
                code="invalid_tables",
            )
        if row is None:
            table.group, table.reprint = groups[number - 1], True
            table.save()
        else:
            kept.append(table.pk)
        changed[table] = new
    # A phone may hold rounds for the old players, which must not be booked on the new.
    Table.objects.filter(pk__in=kept).update(epoch=F("epoch") + 1, first_dealer=1, reprint=True)
    Table.objects.filter(pk__in=dropped).delete()
    _give_groups(stored, groups)
    seats = Seat.objects.filter(table__in=changed)
    leavers = list(seats.exclude(left_after=None).values("player", "left_after", "kept_points"))
    had_stand_ins = seats.filter(left_after=0).values_list("player__number", flat=True)
    if unseated := set(had_stand_ins).difference(*tables):
        reseated["had_stand_ins"] = sorted(unseated)
    seats.delete()
    publishing.fill_seats(sitting, changed)
    for leaver in leavers:
        sitting.seats.filter(player=leaver["player"]).update(**leaver)
    publishing.check_round_limit(sitting)
    sitting.by_hand = True
    sitting.save(update_fields=["by_hand"])
    if sitting.stage.number > 1:
        _update_entrants(
            sitting, set(_players_at(before)), set(_players_at(inputs.as_seating(tables)))
        )
    if sitting.stage.groups:
        regrouping.follow_tables(sitting.stage, tables, groups)
    if automatic:
        earlier_seatings.restore_stand_ins(sitting, set[int]().union(*tables).difference(*before))
    reseated["restored"] = earlier_seatings.restore_tables(sitting, reseated["after"])
    return history.add(sitting.event, by, Action.RESEATED, reseated)


def _give_groups(tables: Sequence[Table], groups: Sequence[str]) -> None:
    moved = [(row, group) for row, group in zip(tables, groups, strict=False) if row.group != group]
    for table, group in moved:
        table.group = group
    Table.objects.bulk_update([table for table, _group in moved], ["group"])


def _update_entrants(sitting: Sitting, before: set[int], after: set[int]) -> None:
    """To miss a sitting is not to leave the stage, but to give the only seat to a reserve is.

    A reserve stays only with a seat. One who has withdrawn may yet be taken back.
    """
    event, stage = sitting.event, sitting.stage
    entrants, came = set(stage.entrants), after - before
    in_play = event.players.filter(IN_PLAY).exclude(home_after__lt=stage.number)
    leaving = (before - after).intersection(in_play.values_list("number", flat=True))
    if came <= entrants:
        drawn = stage.sittings.values_list("basis", flat=True)
        leaving = leaving.difference(*(basis["players"] for basis in drawn))
    if leaving:
        # The sittings published ahead follow the field, so a seat there does not count.
        reached = max(sitting.number, maybe_reached(event, progress(event)))
        seats = Seat.objects.filter(sitting__stage=stage, sitting__number__lte=reached)
        leaving -= set(seats.values_list("player__number", flat=True))
    stage.entrants = sorted((entrants - leaving) | came)
    stage.save(update_fields=["entrants"])


@changes_event
def undo_reseating(change: Change, *, by: Actor) -> None:
    reseated: facts.Reseated = change.facts
    sitting = change.event.sittings.filter(number=reseated["sitting"]).first()
    if not sitting or inputs.seatings([sitting])[0] != inputs.as_seating(reseated["after"]):
        raise Conflict(_("The seating has changed again since then."), code="seating_changed")
    # One who was out already gets the empty chair back, but not one who has left since.
    since = change.event.changes.filter(
        pk__gt=change.pk, action__in=(Action.WITHDREW, Action.DISQUALIFIED, Action.GOES_HOME)
    )
    seated = {number for table in reseated["before"] for number in table}
    left = {said.get("player") for said in since.values_list("facts", flat=True)}
    groups = reseated.get("groups")
    reseat(
        sitting, reseated["before"], regroup=True, groups=groups, may_be_out=seated - left, by=by
    )
    earlier_seatings.restore_stand_ins(sitting, set(reseated.get("had_stand_ins", ())))


@changes_event
def reseat_ahead(event: Event, *, first: int | None = None, by: Actor) -> None:
    """After someone joins or leaves, mends the sittings published ahead with the fewest moves.

    Those that the hall may have reached are left alone, unless the organiser names the `first`
    that has not begun.
    """
    state = progress(event)
    first = first or maybe_reached(event, state) + 1
    waiting = [sitting for sitting in not_begun(event, state) if sitting.number >= first]
    for stage in state.stages:
        if not (ahead := [sitting for sitting in waiting if sitting.stage == stage]):
            continue
        field, published = inputs.groups_to_seat(event, stage), inputs.seatings(ahead)
        if not field or all(regrouping.fits(tables, field) for tables in published):
            continue
        wanted = [
            inputs.as_seating(earlier_seatings.seating_for(sitting, field) or tables)
            for sitting, tables in zip(ahead, published, strict=True)
        ]
        if not all(regrouping.fits(tables, field) for tables in wanted):
            played = inputs.seatings([s for s in state.drawn(stage) if s not in ahead])
            try:
                wanted = _amended(stage, ahead, wanted, field, played)
            except CannotSeat:
                continue
        for sitting, tables in zip(ahead, wanted, strict=True):
            groups = [stage.group_of.get(table[0], "") for table in tables]
            _reseat(sitting, tables, groups, automatic=True, by=by)


def _amended(
    stage: Stage,
    ahead: Sequence[Sitting],
    published: Sequence[seating.Seating],
    field: Mapping[str, Sequence[int]],
    played: Sequence[seating.Seating],
) -> list[seating.Seating]:
    """Group by group. One whose players are the same keeps its tables."""
    most = min(sitting.game_rules.max_players for sitting in ahead)
    wishes = inputs.wishes(inputs.wishes_data(stage.event))
    by_group = [regrouping.by_group(stage, tables) for tables in published]
    amended: list[Sequence[seating.Seating]] = []
    for group, players in field.items():
        own: Sequence[seating.Seating] = [tuple(tables[group]) for tables in by_group]
        if any(_players_at(tables) != players for tables in own):
            sizes = _sizes_near(len(own[0]), len(players), stage.preferred_size, most)
            part = parts.Part(group, players, sizes, sum(len(above[0]) for above in amended))
            own = seating.amend(own, **part.arguments(ahead[0].seed, played, wishes))
        amended.append(own)
    return parts.joined(amended)


def _players_at(tables: seating.Seating) -> list[int]:
    return sorted(number for table in tables for number in table)


def _sizes_near(count: int, players: int, preferred: int, most: int) -> tuple[int, ...]:
    """Keeping the number of tables moves the fewest players."""
    possible = seating.possible_counts(players, preferred, most)
    nearest = min(possible, key=lambda other: abs(other - count), default=None)
    return seating.table_sizes(players, preferred, most, nearest)


def _check_newcomers(
    sitting: Sitting,
    before: Sequence[Sequence[int]],
    after: Sequence[Sequence[int]],
    may_be_out: Collection[int],
) -> None:
    numbers = [number for table in after for number in table]
    newcomers = set(numbers).difference(*before)
    players = sitting.event.players.filter(
        number__in=[number for number in newcomers if 0 < number <= limits.START_NUMBER]
    )
    if len(set(numbers)) < len(numbers) or len(players) < len(newcomers):
        raise Refused(_("Each seat needs a player of its own."), code="invalid_tables")
    cut = inputs.last_cut(sitting.event, sitting.stage)
    for player in players:
        if player.misses(cut.number if cut else 1) and player.number not in may_be_out:
            sentence = (
                _("%(name)s is out of the event. Undo that first.")
                if player.out
                else _("%(name)s has gone home. Undo that first.")
            )
            raise Conflict(sentence % {"name": player.label}, code="player_out")
