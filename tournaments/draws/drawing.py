"""Drawing the next sitting: first a draft, which is then published."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple, cast

from django.utils.translation import gettext as _

from scoring.seating import Method, Seating
from tournaments.common.exceptions import Conflict, Refused
from tournaments.core import history
from tournaments.core.access import ANYONE, Actor
from tournaments.core.transactions import changes_event
from tournaments.draws import (
    borders,
    inputs,
    next_draw,
    parts,
    publishing,
    regrouping,
    searching,
    season,
    ties,
)
from tournaments.draws.progress import Progress, progress
from tournaments.draws.searching import searches_unlocked
from tournaments.models import Action, Draft, Event, Sitting, Stage, facts
from tournaments.models.values import Basis, BorderTie, Plan, Tie
from tournaments.standings.ranking import standings


class _Field(NamedTuple):
    """Who is to be seated, the best first where that matters, and how any ties were settled."""

    # A stage without groups has one, with no letter.
    groups: dict[str, list[int]]
    tie: Tie | None
    border_ties: list[BorderTie]


@searches_unlocked
@changes_event
def draw_sitting(event: Event, /, *, by: Actor, **choices: Any) -> Sitting:
    """Drafts and publishes in one go. `choices` are those of `make_draft`."""
    return publishing.publish(make_draft(event, by=by, **choices), by=by)


@searches_unlocked
@changes_event
def draw_stage(stage: Stage, /, *, by: Actor, **choices: Any) -> list[Sitting]:
    """Draws and publishes all that is left of a spread stage. `choices` are for the first draw."""
    event = stage.event
    if stage.seating != Stage.Seating.SPREAD:
        raise Refused(_("Only a stage with new opponents each time can be published ahead."))
    left = stage.sitting_count - stage.sittings.count()
    if not left:
        raise Conflict(_("Every sitting of this stage is drawn."), code="no_more_sittings")
    if progress(event).next_stage != stage:
        raise Conflict(_("An earlier stage has sittings left to draw."), code="stage_out_of_order")
    first = draw_sitting(event, force=True, by=by, **choices)
    return [first, *(draw_sitting(event, force=True, by=by) for _later in range(left - 1))]


@searches_unlocked
@changes_event
def make_draft(
    event: Event,
    *,
    number: int | None = None,
    seed: int | None = None,
    tables: Sequence[Sequence[int]] | None = None,
    table_count: int | None = None,
    advance: Sequence[int] | None = None,
    lot: bool = False,
    force: bool = False,
    by: Actor = ANYONE,
) -> Draft:
    """Draws the next sitting, in place of any earlier draft.

    `number` is the sitting that the caller means to draw. `advance` or `lot` settles a tie at the
    cut. `force` draws while games are unfinished, where the seating does not depend on results.
    """
    state = progress(event)
    if number not in (None, state.next_number):
        raise Conflict(
            _("Sitting %(number)d is not the next to be drawn.") % {"number": number},
            code="not_next_sitting",
        )
    stage = next_draw.stage_to_draw(event, state, force=force)
    old = Draft.objects.filter(event=event, stage=stage, number=state.next_number).first()
    spread = stage.seating == Stage.Seating.SPREAD
    plan = ((old.plan if old else None) or stage.plan) if spread else None
    if seed is None:
        seed = plan["seed"] if plan else searching.new_seed()
    by_hand = [player for table in tables or () for player in table]
    if tables is not None and advance is None:
        advance = by_hand[: stage.cut] if stage.groups else by_hand

    field = _field(event, stage, state, seed, advance, lot, old.tie if old else None, by_hand)
    tie, counts = field.tie, [len(players) for players in field.groups.values()]
    before = state.drawn(stage)
    last = old or (before[-1] if before else None)
    count = table_count or next_draw.chosen_count(stage, counts, last.basis if last else None)
    if tables is None:
        sizes = list(next_draw.sizes(stage, counts, count))
    else:
        _check_tables(tables, field.groups, stage.game_rules.max_players)
        sizes = [len(table) for table in tables]
    basis = _basis(event, stage, field.groups, sizes)
    played = inputs.seatings(before)
    drawn = tables
    if drawn is None and spread:
        goes_on = bool(played and plan and plan["seed"] == seed)
        basis = _with_season(event, stage, basis, plan, goes_on=goes_on)
        plan = plan_for(plan, basis, seed, played, stage.sitting_count)
        drawn = plan["sittings"][len(played)]
    elif drawn is None:
        if stage.seating == Stage.Seating.SWISS and not played:
            basis = _with_season(event, stage, basis, None, goes_on=False)
        drawn = parts.draw(basis, seed, played)

    if tie and tie["how"] == "lot" and tie != (old and old.tie):
        history.add(event, by, Action.DREW_LOT, facts.Lot(sitting=state.next_number, tie=tie))
    if field.border_ties and not by_hand and field.border_ties != (old and old.border_ties):
        lots = facts.BorderLots(sitting=state.next_number, ties=field.border_ties)
        history.add(event, by, Action.DREW_BORDERS, lots)
    Draft.objects.filter(event=event).delete()
    return Draft.objects.create(
        event=event,
        stage=stage,
        number=state.next_number,
        seed=seed,
        tables=inputs.as_lists(drawn),
        by_hand=tables is not None,
        basis=basis | {"table_count": count},
        tie=tie,
        border_ties=field.border_ties,
        plan=plan,
    )


def is_outdated(draft: Draft) -> bool:
    """Whether a result, a player, a wish or the format has changed under the draft."""
    event, state = draft.event, progress(draft.event)
    try:
        stage = next_draw.stage_to_draw(event, state, force=True)
        field = _field(event, stage, state, draft.seed, None, False, draft.tie)
    except Conflict:
        return True
    return (
        (stage.pk, state.next_number) != (draft.stage_id, draft.number)
        or field != (parts.field_of(draft.basis), draft.tie, draft.border_ties)
        or max(draft.basis["sizes"]) > stage.game_rules.max_players
        or (draft.plan is not None and len(draft.plan["sittings"]) < stage.sitting_count)
        or draft.basis != draft.basis | _basis(event, stage, field.groups, draft.basis["sizes"])
    )


def _field(
    event: Event,
    stage: Stage,
    state: Progress,
    seed: int,
    advance: Sequence[int] | None,
    lot: bool,
    earlier_tie: Tie | None,
    by_hand: Sequence[int] = (),
) -> _Field:
    tie, border_ties = None, list[BorderTie]()
    if cut := next_draw.cut_into(event, stage, state):
        if cut.tied:
            drawn = ties.standing_lot(event, state.next_number, cut, asked=lot)
            tie = ties.settle(cut, seed, advance, lot, earlier_tie, drawn)
        through = sorted([*cut.safe, *(tie["advance"] if tie else ())])
        groups = {"": through}
        if stage.groups:
            lower, border_ties = borders.lower_groups(
                event, stage, through, sitting=state.next_number, seed=seed, by_hand=by_hand
            )
            groups = {"A": through} | lower
    else:
        groups = inputs.groups_to_seat(event, stage)
    if stage.seats_by_results:
        order = {row.player: index for index, row in enumerate(standings(event).result)}
        for players in groups.values():
            players.sort(key=lambda number: order.get(number, len(order)))
    return _Field(groups, tie, border_ties)


def _basis(event: Event, stage: Stage, groups: dict[str, list[int]], sizes: list[int]) -> Basis:
    basis: Basis = {
        "method": cast(Method, stage.seating),
        "players": [number for players in groups.values() for number in players],
        "preferred": stage.preferred_size,
        "sizes": sizes,
        "wishes": inputs.wishes_data(event),
    }
    if stage.groups:
        # Pairs are lists, as they are when they have been stored.
        counts: Any = [[group, len(players)] for group, players in groups.items()]
        basis["groups"] = counts
    return basis


def _with_season(
    event: Event, stage: Stage, basis: Basis, old: Plan | None, *, goes_on: bool
) -> Basis:
    """A plan that `goes_on` keeps the season it was made from, whatever happens to other nights.

    So does one that has come with an archive to a site that lacks its series.
    """
    is_away = event.series_key and not event.series_id
    if old and (is_away or (goes_on and old["basis"] | {"season": []} == basis | {"season": []})):
        so_far = old["basis"].get("season", [])
    else:
        so_far = season.so_far(event, stage, basis["players"])
    return basis | {"season": so_far} if so_far else basis


def plan_for(
    old: Plan | None, basis: Basis, seed: int, played: Sequence[Seating], sittings: int
) -> Plan:
    """The stage's plan, made again from here on if it no longer fits."""
    planned = [inputs.as_seating(tables) for tables in old["sittings"]] if old else []
    if (
        old
        and (old["seed"], old["basis"]) == (seed, basis)
        and len(planned) >= sittings
        and planned[: len(played)] == played
    ):
        return old
    wishes, so_far = inputs.wishes(basis["wishes"]), parts.season_of(basis)
    previous = planned[len(played) : sittings] if played and old and old["seed"] == seed else ()
    searches = [
        part.arguments(seed, played, wishes)
        | {"sittings": sittings - len(played), "previous": part.tables_in(previous)}
        | {"season": so_far}
        for part in parts.parts_of(basis)
    ]
    rest = parts.joined(searching.plans(searches))
    return Plan(seed=seed, basis=basis, sittings=[inputs.as_lists(one) for one in (*played, *rest)])


def _check_tables(tables: Sequence[Sequence[int]], groups: dict[str, list[int]], most: int) -> None:
    players = {number for group in groups.values() for number in group}
    given = Counter(number for table in tables for number in table)
    faults = {
        _("These start numbers are seated twice: %s."): [n for n in given if given[n] > 1],
        _("These start numbers cannot play in this sitting: %s."): given.keys() - players,
        _("These start numbers have no seat: %s."): players - given.keys(),
    }
    for sentence, numbers in faults.items():
        if numbers:
            listed = ", ".join(map(str, sorted(numbers)))
            raise Refused(sentence % listed, code="invalid_tables", attr="tables")
    if not tables or not all(2 <= len(table) <= most for table in tables):
        raise Refused(
            _("Each table must have 2 to %(most)d players.") % {"most": most},
            code="invalid_tables",
            attr="tables",
        )
    if not regrouping.fits(tables, groups):
        raise Refused(
            _("Each group sits by itself, with A at the first tables, then B, and so on."),
            code="invalid_tables",
            attr="tables",
        )
