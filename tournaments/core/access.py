"""Who may do what. To an outsider, an event's private side does not exist."""

from dataclasses import dataclass
from enum import Enum

from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.auth.models import AnonymousUser
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from tournaments.models import Event, Member, Role, Table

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
    return Actor(user.get_username(), Role(member.role)) if member else ANYONE


def events_of(user: Visitor, role: Role = Role.DESK) -> QuerySet[Event]:
    if not user.is_authenticated:
        return Event.objects.none()
    return Event.objects.filter(members__user_id=user.pk, members__role__gte=role)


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
