"""Creating an event, and changing its details."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any

from django.contrib.auth.base_user import AbstractBaseUser
from django.db import IntegrityError, transaction
from django.utils.text import slugify
from django.utils.translation import gettext as _

from scoring import house_rules
from scoring.rules import V1, Rules
from tournaments.accounts.users import check_may_create_events
from tournaments.common import limits, names
from tournaments.common.exceptions import Refused
from tournaments.core import history
from tournaments.core.access import Actor
from tournaments.core.transactions import changes_event, site_transaction
from tournaments.draws import reseating
from tournaments.events import scheduling
from tournaments.models import Action, Event, Member, Role, Stage, facts

USUAL_TABLE = 4
_NORWEGIAN_LETTERS = str.maketrans({"æ": "ae", "ø": "o", "å": "a"})


def usual_size(rules: Rules) -> int:
    return min(USUAL_TABLE, rules.max_players)


def create_event(
    owner: AbstractBaseUser,
    name: str,
    *,
    slug: str = "",
    rules: Rules = V1,
    ranking: str | Sequence[str] = "points",
    table_size: int | None = None,
    stages: Sequence[Mapping[str, Any]] = ({"sitting_count": 3},),
    **details: Any,
) -> Event:
    """`stages` hold Stage's fields, with any `rules` as a Rules. `details` are Event's others."""
    check_may_create_events(owner)
    event = Event(
        name=_checked_name(name),
        rules=house_rules.to_data(rules),
        ranking=ranking,
        table_size=table_size or usual_size(rules),
        **details,
    )
    event.venue = names.tidy(event.venue)
    event.end_date = _checked_last_day(event.date, event.end_date)
    event.classes = names.tidy(event.classes)
    rows = [new_stage(event, number, fields) for number, fields in enumerate(stages, 1)]
    check_format(event, rows)
    with site_transaction():
        save_with_slug(event, slug)
        Member.objects.create(event=event, user_id=owner.pk, role=Role.OWNER)
        Stage.objects.bulk_create(rows)
        history.add(event, Actor(owner.get_username(), Role.OWNER), Action.CREATED)
    return event


@changes_event
def change_details(event: Event, /, *, by: Actor, **details: Any) -> None:
    """Sets those of Event's fields that are no part of the format."""
    if "name" in details:
        details["name"] = _checked_name(details["name"])
    if "venue" in details:
        details["venue"] = names.tidy(details["venue"])
    old_days = event.date, event.end_date
    if details.keys() & {"date", "end_date"}:
        details["end_date"] = _new_last_day(event, details)
    if "classes" in details:
        details["classes"] = names.tidy(details["classes"])
    changed = [field for field, value in details.items() if getattr(event, field) != value]
    if not changed:
        return
    for field in changed:
        setattr(event, field, details[field])
    event.save(update_fields=changed)
    if (event.date, event.end_date) != old_days:
        scheduling.follow_days(event, *old_days)
    history.add(event, by, Action.CHANGED_DETAILS, facts.Fields(fields=changed))
    if "checked_in_only" in changed:
        reseating.reseat_ahead(event, by=by)


def last_day_from(event: Event, first: date | None) -> date | None:
    """The last day of an event as long as this one that begins on `first`."""
    if not (first and event.date and event.end_date):
        return None
    return first + min(event.end_date - event.date, date.max - first)


def _new_last_day(event: Event, details: Mapping[str, Any]) -> date | None:
    """It moves with the first day where it is left out, or is left as it was and is passed."""
    first, last = details.get("date", event.date), details.get("end_date")
    passed = last and last == event.end_date and (not first or last <= first)
    if passed or "end_date" not in details:
        last = last_day_from(event, first)
    return _checked_last_day(first, last)


def _checked_last_day(first: date | None, last: date | None) -> date | None:
    if last and not first:
        raise Refused(_("Give the first day too."), attr="date")
    if first and last and last < first:
        raise Refused(_("The last day cannot come before the first."), attr="end_date")
    return None if last == first else last


def _checked_name(name: str) -> str:
    if not (tidied := names.tidy(name)):
        raise Refused(_("The event needs a name."), code="blank", attr="name")
    return tidied


def new_stage(event: Event, number: int, fields: Mapping[str, Any]) -> Stage:
    rules = fields.get("rules")
    return Stage(
        event=event, number=number, **{**fields, "rules": rules and house_rules.to_data(rules)}
    )


def check_format(event: Event, stages: Sequence[Stage]) -> None:
    if not 1 <= sum(stage.sitting_count for stage in stages) <= limits.SITTINGS:
        raise Refused(
            _("An event has 1 to %(most)d sittings.") % {"most": limits.SITTINGS}, attr="stages"
        )
    if stages[0].cut is not None:
        raise Refused(_("Everyone plays the first stage, so it cannot have a cut."), attr="stages")
    if any(stage.groups and stage.cut is None for stage in stages):
        raise Refused(
            _("Groups are for those below a cut, so say how many go on to the stage."),
            attr="groups",
        )
    if any(stage.group_per_table and stage.groups[-1:] != [None] for stage in stages):
        raise Refused(
            _("A group for each table needs a last group that is all the rest."), attr="groups"
        )
    parts: list[Event | Stage] = [event, *stages]
    for part in parts:
        if part.table_size and part.table_size > (most := part.game_rules.max_players):
            raise Refused(
                _("These rules allow at most %(most)d players at a table.") % {"most": most},
                attr="table_size",
            )


def slug_for(name: str) -> str:
    return slugify(name.lower().translate(_NORWEGIAN_LETTERS))[:50].strip("-_")


def save_with_slug(event: Event, slug: str = "", *, like: str = "") -> None:
    """Stores a new event under `slug`, or else the first free one like `like` or its name."""
    stem = like or slug_for(event.name)
    event.slug, tries = slug or stem or "turnering", 1
    while True:
        try:
            with transaction.atomic():
                return event.save()
        except IntegrityError:
            if not Event.objects.filter(slug=event.slug).exists():
                raise
            if slug:
                raise Refused(
                    _("Another event has this address."), code="unique", attr="slug"
                ) from None
            tries += 1
            event.slug = f"{stem[:50] or 'turnering'}-{tries}"
