"""Creating a series, changing its name and rules, and deleting it."""

from itertools import count
from typing import Any

from django.contrib.auth.base_user import AbstractBaseUser
from django.db import transaction
from django.utils.translation import gettext as _

from tournaments.accounts.users import check_may_create_events
from tournaments.backups.folder import Trigger
from tournaments.backups.local import backed_up_first
from tournaments.common import names
from tournaments.common.exceptions import Conflict, Forbidden, Refused
from tournaments.core import cache, history
from tournaments.core.access import Actor
from tournaments.core.transactions import site_transaction, wipe_free_space
from tournaments.events.details import slug_for
from tournaments.models import Action, Role, Season, Series, SeriesMember
from tournaments.players import roster
from tournaments.series.nights import current_season
from tournaments.series.transactions import changes_series


def create_series(owner: AbstractBaseUser, name: str, *, slug: str = "", **rules: Any) -> Series:
    """`rules` are the first season's `measure`, `best` and `minimum`."""
    check_may_create_events(owner)
    name = _checked_name(name)
    with site_transaction():
        if slug and Series.objects.filter(slug=slug).exists():
            raise Refused(_("Another series has this address."), code="unique", attr="slug")
        series = Series.objects.create(name=name, slug=slug or _free_slug(name))
        SeriesMember.objects.create(series=series, user_id=owner.pk, owner=True)
        Season.objects.create(series=series, **rules)
    return series


@changes_series
def change_series(series: Series, /, *, name: str | None = None, **rules: Any) -> None:
    """New `rules` hold from the current season on. Past seasons keep theirs."""
    if name is not None:
        series.name = _checked_name(name)
        series.save(update_fields=["name"])
    if rules:
        series.seasons.filter(starts_on__gte=current_season(series).starts_on).update(**rules)


@changes_series
def remove_organiser(series: Series, member: SeriesMember) -> None:
    """They keep the events that they own, or were invited to one by one."""
    series.members.filter(pk=member.pk, owner=False).delete()


@backed_up_first(Trigger.DELETION)
@changes_series
def delete_series(series: Series, *, by: Actor) -> None:
    """The roster, the seasons and the imported nights go. The events stay."""
    if not by.may(Role.OWNER):
        raise Forbidden(_("Only the series' owner can delete it."), code="permission_denied")
    events = list(series.events.all())
    if away := next((event for event in events if event.copy), None):
        sentence = _("%(name)s is in the hall. Wait until it is handed back, or unlock it.")
        raise Conflict(sentence % {"name": away.name}, code="read_only_copy")
    for event in events:
        roster.detach(event)
        history.add(event, by, Action.LEFT_SERIES)
    cache.forget(series)
    Series.objects.filter(pk=series.pk).delete()
    transaction.on_commit(wipe_free_space)


def _checked_name(name: str) -> str:
    if not (tidied := names.tidy(name)):
        raise Refused(_("The series needs a name."), code="blank", attr="name")
    return tidied


def _free_slug(name: str) -> str:
    stem = slug_for(name) or "serie"
    taken = set(Series.objects.filter(slug__startswith=stem).values_list("slug", flat=True))
    slugs = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    return next(slug for slug in slugs if slug not in taken)
