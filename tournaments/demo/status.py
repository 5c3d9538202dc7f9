"""Which demos are playing, and the table that waits for the visitor."""

from datetime import datetime, timedelta

from django.db.models import Exists, OuterRef, QuerySet, Subquery

from tournaments.models import Action, Change, Event, Table

_IN_PLAY = timedelta(minutes=15)


def playing() -> QuerySet[Event]:
    """A demo that has been finished once is left alone, also when it is opened again."""
    over = Change.objects.filter(
        event=OuterRef("pk"), action__in=(Action.FINISHED, Action.DEMO_STOPPED)
    )
    return Event.objects.filter(~Exists(over), demo=True, finished_at=None)


def real_event_in_play(now: datetime) -> bool:
    """Whether any other event has tables, is unfinished, and has changed lately."""
    last = Change.objects.filter(event=OuterRef("pk")).order_by("-pk").values("at")[:1]
    return (
        Event.objects.filter(Exists(Table.objects.filter(event=OuterRef("pk"))))
        .filter(demo=False, finished_at=None)
        .annotate(changed=Subquery(last))
        .filter(changed__gt=now - _IN_PLAY)
        .exists()
    )


def visitors_tables(event: Event) -> QuerySet[Table]:
    """The first table of each qualifying sitting. The final is there to be watched."""
    return event.tables.filter(number=1, sitting__stage__number=1).order_by("sitting__number")
