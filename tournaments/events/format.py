"""Changing the format during the day. Whatever has been played stays as it was."""

from collections.abc import Iterable, Mapping
from typing import Any

from django.db.models import Count, F
from django.utils.translation import gettext as _

from scoring import house_rules
from tournaments.common.exceptions import Conflict, Refused
from tournaments.core import history
from tournaments.core.access import Actor
from tournaments.core.transactions import changes_event
from tournaments.draws import publishing
from tournaments.draws.progress import begun, progress
from tournaments.events import details
from tournaments.models import Action, Event, Stage, facts

_EVENT_FORMAT = ("rules", "ranking", "table_size")


@changes_event
def change_event(
    event: Event, /, *, keep_published: bool = False, by: Actor, **fields: Any
) -> None:
    """Sets any of Event's fields but its slug. `rules` is a Rules.

    New rules also reach published sittings that have not begun, unless `keep_published`.
    """
    wanted = {name: fields.pop(name) for name in _EVENT_FORMAT if name in fields}
    details.change_details(event, by=by, **fields)
    state = progress(event)
    changed = _changes(event, wanted)
    if "ranking" in changed:
        closed = [
            stage.pk for stage in state.stages if state.is_closed(stage) and not stage.ranking
        ]
        event.stages.filter(pk__in=closed).update(ranking=event.ranking, ranking_held=True)
    _store(event, changed)
    _fit_table_sizes([*state.stages] if "table_size" in wanted else [event, *state.stages])
    renewed = []
    if "rules" in wanted and not keep_published:
        renewed = _renew_rules(event, [stage for stage in state.stages if stage.rules is None])
    if changed or renewed:
        _record(event, by, Action.CHANGED_FORMAT, facts.Format(after=changed, sittings=renewed))


@changes_event
def change_stage(
    stage: Stage, /, *, keep_published: bool = False, by: Actor, **fields: Any
) -> None:
    """Sets a stage's format. Published sittings that are dropped are taken back."""
    event = stage.event
    if fields.get("groups", stage.groups) != stage.groups:
        fields.setdefault("group_per_table", False)
    changed = _changes(stage, fields)
    _check_unplayed(stage, changed)
    drawn = list(stage.sittings.all())
    if dropped := drawn[changed.get("sitting_count", stage.sitting_count) :]:
        publishing.take_back(dropped[0], by=by)
    _store(stage, changed)
    _fit_table_sizes([] if "table_size" in fields else [stage])
    renewed = _renew_rules(event, [stage]) if "rules" in fields and not keep_published else []
    if changed or renewed:
        after = Stage.by_public_names(changed)
        recorded = facts.StageFormat(stage=stage.number, after=after, sittings=renewed)
        _record(event, by, Action.CHANGED_STAGE, recorded)


@changes_event
def add_stage(
    event: Event,
    /,
    *,
    number: int | None = None,
    stages_seen: int | None = None,
    by: Actor,
    **fields: Any,
) -> Stage:
    """Adds a stage as `number`, moving later ones along, or else at the end.

    `stages_seen` is how many the organiser's page showed, so that one stage is not added twice.
    """
    state = progress(event)
    if stages_seen not in (None, len(state.stages)):
        raise Conflict(
            _("No stage was added, since one has been added or dropped meanwhile. See Settings."),
            code="stages_changed",
        )
    last = len(state.stages) + 1
    first = state.sittings[-1].stage.number + 1 if state.sittings else 1
    number = number or last
    if not first <= number <= last:
        raise Refused(
            _("A new stage must come after those that have been drawn, and leave no gap."),
            attr="number",
        )
    _renumber(reversed(state.stages[number - 1 :]), +1)
    stage = details.new_stage(event, number, fields)
    stage.save()
    _record(event, by, Action.ADDED_STAGE, facts.OfStage(stage=number))
    return stage


@changes_event
def drop_stage(stage: Stage, *, by: Actor) -> None:
    """Removes a stage that has not begun. Its published sittings are taken back."""
    event = stage.event
    if event.stages.count() == 1:
        raise Conflict(_("An event needs at least one stage."), code="last_stage")
    if first := stage.sittings.first():
        publishing.take_back(first, by=by)
    stage.delete()
    _renumber(event.stages.filter(number__gt=stage.number), -1)
    event.stages.filter(number=1).update(
        cut=None, groups=[], group_per_table=False, carry_over=False
    )
    _record(event, by, Action.DROPPED_STAGE, facts.OfStage(stage=stage.number))


def _changes(part: Event | Stage, fields: Mapping[str, Any]) -> dict[str, Any]:
    """The fields that differ from what is stored, in the form that they are stored in."""
    wanted = dict(fields)
    if rules := wanted.get("rules"):
        wanted["rules"] = house_rules.to_data(rules)
    return {name: value for name, value in wanted.items() if getattr(part, name) != value}


def _store(part: Event | Stage, changed: Mapping[str, Any]) -> None:
    for name, value in changed.items():
        setattr(part, name, value)
    part.save(update_fields=list(changed))


def _fit_table_sizes(parts: Iterable[Event | Stage]) -> None:
    """Rules for smaller tables bring the preferred size down with them."""
    for part in parts:
        if part.table_size and part.table_size > part.game_rules.max_players:
            _store(part, {"table_size": part.game_rules.max_players})


def _check_unplayed(stage: Stage, changed: Mapping[str, Any]) -> None:
    state = progress(stage.event)
    drawn, closed = state.drawn(stage), state.is_closed(stage)
    playing = set(begun(stage.event))
    fewest = max((n for n, sitting in enumerate(drawn, 1) if sitting in playing), default=0)
    sittings = changed.get("sitting_count", stage.sitting_count)
    went_on = _("The next stage has been drawn from this one. Take that draw back first.")
    cut_made = _("The cut has been made. Take the stage's draw back first.")
    refusals = (
        (
            "sitting_count",
            sittings < fewest,
            _("Sitting %(number)d has begun, so it cannot be dropped.")
            % {"number": drawn[fewest - 1].number if fewest else 0},
        ),
        ("sitting_count", closed and sittings > stage.sitting_count, went_on),
        ("ranking", closed, went_on),
        ("cut", bool(drawn), cut_made),
        ("groups", bool(drawn and stage.cut), cut_made),
        ("group_per_table", bool(drawn and stage.cut), cut_made),
        ("carry_over", fewest > 0, _("The stage has begun, so this can no longer change.")),
    )
    for name, applies, sentence in refusals:
        if applies and name in changed:
            raise Conflict(sentence, code="already_played", attr=Stage.PUBLIC_NAMES.get(name, name))


def _renew_rules(event: Event, stages: Iterable[Stage]) -> list[int]:
    """Gives the stages' rules to their published sittings that have not begun."""
    rules = {stage.pk: stage.game_rules for stage in stages}
    waiting = event.sittings.filter(stage__in=rules).exclude(pk__in=begun(event))
    renewed = [sitting for sitting in waiting if sitting.game_rules != rules[sitting.stage_id]]
    for sitting in renewed:
        new = rules[sitting.stage_id]
        if sitting.tables.annotate(size=Count("seats")).filter(size__gt=new.max_players).exists():
            raise Conflict(
                _("Sitting %(number)d has a table of more than %(most)d. Take its draw back first.")
                % {"number": sitting.number, "most": new.max_players},
                code="invalid_tables",
                attr="rules",
            )
        sitting.rules = house_rules.to_data(new)
        sitting.save(update_fields=["rules"])
        # A phone may hold rounds played by the old rules, which must not be booked on the new.
        sitting.tables.update(reprint=True, epoch=F("epoch") + 1)
    if renewed:
        publishing.check_round_limit(renewed[0])
    return [sitting.number for sitting in renewed]


def _renumber(stages: Iterable[Stage], step: int) -> None:
    """One at a time and in the order given, since no two may share a number on the way."""
    for stage in stages:
        stage.number += step
        stage.save(update_fields=["number"])


def _record(event: Event, by: Actor, action: Action, recorded: history.Facts) -> None:
    """Checks the format as it now stands. A refusal undoes the whole change."""
    if event.finished_at:
        raise Conflict(
            _("The event is finished. Take it up again before changing its format."),
            code="event_finished",
        )
    details.check_format(event, list(event.stages.all()))
    # A dropped sitting leaves the programme. The others keep the times that were announced.
    event.programme_items.filter(position__gt=F("stage__sitting_count")).delete()
    history.add(event, by, action, recorded)
