"""The demo's club season: some past nights, and so a table."""

import random
from collections.abc import Sequence
from datetime import timedelta

from django.contrib.auth.base_user import AbstractBaseUser
from django.utils import timezone
from django.utils.translation import gettext as _

from scoring.play import play_game
from scoring.rules import V1
from scoring.sheet import Sheet
from tournaments.core import access, cache, history
from tournaments.core.access import Visitor
from tournaments.models import Event, Player, Role, Series
from tournaments.series.details import create_series
from tournaments.series.imported import Result, store_nights
from tournaments.series.transactions import changes_series

PEOPLE = 14
_NIGHTS = 6
_NIGHTS_THAT_COUNT = 4
_TABLES = 3
_AT_A_TABLE = 4


def season_of(user: Visitor) -> Series | None:
    return access.series_of(user, Role.OWNER).filter(demo=True).first()


def season_with(event: Event, owner: Visitor) -> Series | None:
    """The season that belongs with the event, if that is the demo's championship."""
    return season_of(owner) if event.demo and not event.series_id else None


def start_season(owner: AbstractBaseUser, players: Sequence[Player], seed: int) -> None:
    """One night a week until last week, to which not everyone came."""
    series = create_series(owner, _("Demo club"), best=_NIGHTS_THAT_COUNT)
    Series.objects.filter(pk=series.pk).update(demo=True)
    rng, today = random.Random(seed), timezone.localdate()
    nights = {}
    for weeks in range(_NIGHTS, 0, -1):
        came = rng.sample(players[:PEOPLE], _TABLES * _AT_A_TABLE)
        points = [total for _table in range(_TABLES) for total in _game(rng)]
        nights[today - timedelta(weeks=weeks)] = [
            Result(one.name, one.club, total) for one, total in zip(came, points, strict=True)
        ]
    store_nights(series, nights)


def _game(rng: random.Random) -> Sequence[int]:
    return Sheet(V1, _AT_A_TABLE, entries=tuple(play_game(V1, _AT_A_TABLE, rng, 1))).totals()


@changes_series
def delete_season(series: Series) -> bool:
    """With its nights. One that has been given more people may hold real names, and is kept."""
    if series.people.count() > PEOPLE or series.events.exclude(copy="").exists():
        return False
    for night in series.events.all():
        history.delete_with_event(night)
    cache.forget(series)
    series.delete()
    return True
