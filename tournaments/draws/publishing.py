"""Turning a draft into a sitting, and taking that back."""

from collections.abc import Mapping, Sequence

from django.db import connection
from django.db.models import Count
from django.utils.translation import gettext as _

from scoring import house_rules
from tournaments.common import bulk, limits
from tournaments.common.exceptions import Conflict
from tournaments.core import history
from tournaments.core.access import Actor
from tournaments.core.transactions import changes_event
from tournaments.draws import parts
from tournaments.draws.progress import begun
from tournaments.models import Action, Draft, Seat, Sitting, Table, facts
from tournaments.models.tables import new_code, new_key


@changes_event
def publish(draft: Draft, *, by: Actor) -> Sitting:
    event, stage = draft.event, draft.stage
    if event.printed_address and not event.tables.filter(finished=False).exists():
        # Every printed card is used up, so it no longer matters where they lead.
        event.printed_address = ""
        event.save(update_fields=["printed_address"])
    sitting = Sitting.objects.create(
        event=event,
        stage=stage,
        number=draft.number,
        rules=house_rules.to_data(stage.game_rules),
        seed=draft.seed,
        basis=draft.basis,
        by_hand=draft.by_hand,
    )
    tables = _new_tables(sitting, parts.table_groups(parts.parts_of(draft.basis)))
    fill_seats(sitting, dict(zip(tables, draft.tables, strict=True)))
    check_round_limit(sitting)
    if stage.number > 1:
        stage.entrants = sorted({*stage.entrants, *draft.basis["players"]})
    if stage.groups and not stage.group_entrants:
        stage.group_entrants = [sorted(own) for own in parts.field_of(draft.basis).values()]
        stage.border_ties = draft.border_ties
    stage.tie, stage.plan = draft.tie or stage.tie, draft.plan
    stage.save()
    history.add(
        event,
        by,
        Action.DREW,
        facts.Drew(sitting=draft.number, seed=draft.seed, tables=draft.tables, tie=draft.tie),
    )
    draft.delete()
    return sitting


@changes_event
def take_back(sitting: Sitting, *, by: Actor) -> None:
    """Unpublishes a sitting that nobody has begun, and any that were published after it."""
    event = sitting.event
    dropped = event.sittings.filter(number__gte=sitting.number)
    if any(later.number >= sitting.number for later in begun(event)):
        raise Conflict(
            _("A round has been entered, so the draw can no longer be taken back."),
            code="sitting_started",
        )
    if event.adjustments.filter(sitting__in=dropped).exists():
        raise Conflict(
            _("The sitting has an adjustment. Remove that first."), code="sitting_started"
        )
    dropped.delete()
    Draft.objects.filter(event=event).delete()
    event.stages.filter(sittings=None).update(
        entrants=[], group_entrants=[], tie=None, border_ties=[], plan=None
    )
    last_stage = event.stages.exclude(sittings=None).last()
    reached = last_stage.number if last_stage else 1
    open_again = event.stages.filter(number__gte=reached, ranking_held=True)
    open_again.update(ranking=None, ranking_held=False)
    event.players.filter(disqualified_in__gt=reached).update(disqualified_in=reached)
    event.players.filter(home_after__gt=reached).update(home_after=reached)
    history.add(event, by, Action.TOOK_BACK, facts.OfSitting(sitting=sitting.number))


def _new_tables(sitting: Sitting, groups: Sequence[str]) -> list[Table]:
    """Saves wait meanwhile, so what all the tables share is prepared only once."""
    own = ["number", "group", "key", "code"]
    blank = Table(event=sitting.event, sitting=sitting)
    shared = {
        str(field.column): field.get_db_prep_save(getattr(blank, field.attname), connection)
        for field in Table._meta.concrete_fields
        if field.name not in ("id", *own)
    }
    rows = [
        (number, group, new_key(), new_code(), *shared.values())
        for number, group in enumerate(groups, 1)
    ]
    bulk.insert(Table, [*own, *shared], rows)
    return list(Table.objects.filter(sitting=sitting))


def fill_seats(sitting: Sitting, tables: Mapping[Table, Sequence[int]]) -> None:
    """Seats start numbers at empty tables."""
    ids = dict(sitting.event.players.values_list("number", "pk"))
    seats = [
        (table.pk, sitting.pk, ids[number], position, 0, 0)
        for table, numbers in tables.items()
        for position, number in enumerate(numbers, 1)
    ]
    bulk.insert(Seat, ["table_id", "sitting_id", "player_id", "position", "points", "made"], seats)


def check_round_limit(changed: Sitting) -> None:
    """Refuses when the event's tables could come to hold more rounds than an event may."""
    rules = {sitting.pk: sitting.game_rules for sitting in changed.event.sittings.all()}
    tables = changed.event.tables.annotate(size=Count("seats")).values_list("pk", "sitting", "size")
    limits.check_rounds(sum(len(rules[sitting].ladder(size)) for _pk, sitting, size in tables))
