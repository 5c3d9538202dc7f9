"""What a backup holds, and what the site has that it lacks."""

from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

from django.contrib.auth.models import User
from django.db import DEFAULT_DB_ALIAS
from django.db.models import Max, QuerySet

from tournaments.backups import databases
from tournaments.core.transactions import read_snapshot
from tournaments.models import Action, Change, Event, Person, Player, Round, Series, SignUp, Sitting


@dataclass(frozen=True)
class Loss:
    """Of one event. Rounds and players count if they are new or have been changed."""

    event: str
    whole: bool
    rounds: int
    sittings: int
    players: int
    sign_ups: int
    # Lines of the history, which tell of the above and of all else.
    changes: int


@dataclass(frozen=True)
class Comparison:
    events: list[str]
    last_change: datetime | None
    losses: list[Loss]
    # Those that are new, or whose roster, rules or imported results have changed.
    changed_series: list[str]
    lost_accounts: list[str]
    older_passwords: list[str]
    # Whether someone who has been anonymised since may be named in it.
    brings_names_back: bool

    @property
    def loses_nothing(self) -> bool:
        return not (
            self.losses or self.changed_series or self.lost_accounts or self.older_passwords
        )


def compare(copy: Path) -> Comparison:
    """`copy` must be of this release."""
    with databases.opened(copy) as backup, read_snapshot():
        events = dict(Event.objects.using(backup.alias).order_by("-pk").values_list("slug", "name"))
        now, then = (
            dict(User.objects.using(alias).order_by("pk").values_list("username", "password"))
            for alias in (DEFAULT_DB_ALIAS, backup.alias)
        )
        losses = (
            _loss(event, backup.alias, whole=event.slug not in events)
            for event in Event.objects.order_by("-pk")
        )
        stamps = set(Series.objects.using(backup.alias).values_list("stamp", flat=True))
        forgotten = Person.objects.filter(anonymised=True)
        anonymised = Change.objects.filter(action=Action.ANONYMISED, event__slug__in=events)
        return Comparison(
            events=list(events.values()),
            last_change=Change.objects.using(backup.alias).aggregate(at=Max("at"))["at"],
            losses=[loss for loss in losses if loss],
            changed_series=[one.name for one in Series.objects.all() if one.stamp not in stamps],
            lost_accounts=[name for name in now if name not in then],
            older_passwords=[name for name in now if then.get(name, now[name]) != now[name]],
            brings_names_back=bool(
                _lacking(anonymised, backup.alias, "at") or _lacking(forgotten, backup.alias, "key")
            ),
        )


def _loss(event: Event, backup: str, *, whole: bool) -> Loss | None:
    own = {"event__slug": event.slug}
    lines = Change.objects.filter(**own).exclude(action=Action.RESTORED)
    changes = _lacking(lines, backup, "at", "action", "table__number")
    sign_ups = _lacking(SignUp.objects.filter(**own), backup, "key")
    if not (whole or changes or sign_ups):
        return None
    rounds = Round.objects.filter(table__event__slug=event.slug)
    played = "table__sitting__number", "table__number", "number", "bids", "tricks"
    return Loss(
        event=event.name,
        whole=whole,
        rounds=_lacking(rounds, backup, *played),
        sittings=_lacking(Sitting.objects.filter(**own), backup, "number", "seed"),
        players=_lacking(Player.objects.filter(**own), backup, "number", "name", "club"),
        sign_ups=sign_ups,
        changes=changes,
    )


def _lacking(rows: QuerySet[Any], backup: str, *columns: str) -> int:
    """How many of the site's rows have no equal in the backup. Their ids cannot be compared."""
    values = rows.order_by().values_list(*columns)
    kept = set(map(repr, values.using(backup)))
    return sum(repr(row) not in kept for row in values)
