"""Remembers how to take back an event's last few actions."""

from tournaments.core.transactions import changes_event
from tournaments.models import Event, Role, Undo

_MOST_KEPT = 50


@changes_event
def remember(event: Event, kind: Undo.Kind, data: object, role: Role = Role.ORGANISER) -> Undo:
    old = event.undos.order_by("-pk").values_list("pk", flat=True)[_MOST_KEPT - 1 :]
    event.undos.filter(pk__in=list(old)).delete()
    return Undo.objects.create(event=event, role=role, kind=kind, data=data)
