"""Who may do what. To an outsider, an event's private side does not exist."""

from dataclasses import dataclass
from enum import Enum

from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.auth.models import AnonymousUser
from django.db.models import Q, QuerySet
from django.shortcuts import get_object_or_404

from tournaments.models import Event, Member, Role, Series, Table

Visitor = AbstractBaseUser | AnonymousUser


@dataclass(frozen=True)
class Actor:
    """Who makes a change. Table hosts and the public have neither a name nor a role."""

    name: str = ""
    role: Role | None = None

    def may(self, role: Role) -> bool:
        return self.role is not None and self.role >= role

    @property
    def organises(self) -> bool:
        return self.may(Role.ORGANISER)


ANYONE = Actor()


class VisibleScores(Enum):
    """How much of an event's scores a visitor may see."""

    ALL = "all"
    CONFIRMED = "confirmed"
    NONE = "none"

    def shows(self, confirmed: bool) -> bool:
        return self is VisibleScores.ALL or (self is VisibleScores.CONFIRMED and confirmed)


def actor(user: Visitor, event: Event) -> Actor:
    if not user.is_authenticated:
        return ANYONE
    member = Member.objects.filter(event=event, user_id=user.pk).first()
    role = Role(member.role) if member else None
    if event.series_id and role in (None, Role.DESK) and organises_series(user, event.series_id):
        role = Role.ORGANISER
    return Actor(user.get_username(), role) if role else ANYONE


def events_of(user: Visitor, role: Role = Role.DESK) -> QuerySet[Event]:
    if not user.is_authenticated:
        return Event.objects.none()
    own = Q(pk__in=Member.objects.filter(user_id=user.pk, role__gte=role).values("event"))
    return Event.objects.filter(own if role is Role.OWNER else own | Q(series__in=series_of(user)))


def series_of(user: Visitor, role: Role = Role.ORGANISER) -> QuerySet[Series]:
    if not user.is_authenticated:
        return Series.objects.none()
    owning = {"members__owner": True} if role is Role.OWNER else {}
    return Series.objects.filter(members__user_id=user.pk, **owning)


def series_actor(user: Visitor, series: Series) -> Actor:
    """For one of the series' organisers."""
    owns = series_of(user, Role.OWNER).filter(pk=series.pk).exists()
    return Actor(user.get_username(), Role.OWNER if owns else Role.ORGANISER)


def organises_series(user: Visitor, series_id: int | None) -> bool:
    return series_id is not None and series_of(user).filter(pk=series_id).exists()


def event_for(user: Visitor, slug: str, role: Role = Role.ORGANISER) -> Event:
    return get_object_or_404(events_of(user, role), slug=slug)


def table_for(key: str) -> Table:
    tables = Table.objects.select_related("event", "sitting").defer("sitting__basis")
    return get_object_or_404(tables, key=key)


def table_at(event: Event, sitting: int, table: int) -> Table:
    tables = event.tables.select_related("sitting")
    return get_object_or_404(tables, sitting__number=sitting, number=table)


def scores_for(user: Visitor, event: Event) -> VisibleScores:
    if event.visibility != Event.Visibility.LIVE and actor(user, event).organises:
        return VisibleScores.ALL
    return public_scores(event)


def public_scores(event: Event) -> VisibleScores:
    return {
        "live": VisibleScores.ALL,
        "confirmed": VisibleScores.CONFIRMED,
        "hidden": VisibleScores.NONE,
    }[event.visibility]
