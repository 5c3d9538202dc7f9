"""The next in line: listing them, calling one in, and striking one off."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from tournaments.common import names
from tournaments.common.exceptions import Conflict, Gone
from tournaments.common.formatting import some_names
from tournaments.core import history
from tournaments.core.access import Actor
from tournaments.core.transactions import changes_event
from tournaments.models import Action, Event, Player, Reserve, Undo
from tournaments.models.players import IN_PLAY
from tournaments.players import entering, entry_list_undo
from tournaments.players.search import namesakes
from tournaments.qualifiers import taking


class Queue(NamedTuple):
    """The reserves from one source, and those who came from it and are out."""

    source: str
    reserves: Sequence[Reserve]
    out: Sequence[Player]


def waiting(event: Event) -> list[Reserve]:
    """Without those who have been entered in some other way."""
    rows = list(event.reserves.all())
    entered = namesakes(event, [row.name for row in rows]) if rows else ()
    known = {names.identity(player.name, player.club) for player in entered}
    return [row for row in rows if row.person not in known]


def queues(event: Event) -> list[Queue]:
    rows, out = defaultdict(list), defaultdict(list)
    for row in waiting(event):
        rows[row.qualified_from].append(row)
    for player in event.players.filter(qualified_from__in=rows).exclude(IN_PLAY):
        out[player.qualified_from].append(player)
    return [Queue(source, rows[source], out[source]) for source in rows]


def newest_qualifier(event: Event) -> int:
    return _qualifiers(event).order_by("pk").values_list("pk", flat=True).last() or 0


@changes_event
def call_in(event: Event, pk: int, *, seen: int | None = None, by: Actor) -> tuple[Player, Undo]:
    """They get a new start number, and are no longer a reserve from any source.

    `seen` is `newest_qualifier` as the page had it, since a vacancy may have been filled since.
    """
    row = _reserve(event, pk)
    entering.check_not_entered(event, row.name, row.club)
    if seen is not None and (since := _qualifiers(event).filter(IN_PLAY, pk__gt=seen)):
        sentence = _(
            "%(name)s was not called in, because the page was old and did not show that "
            "%(names)s had got a place. Press “Call in” again if you want one more player."
        )
        facts = {"name": row.name, "names": some_names([player.label for player in since])}
        raise Conflict(sentence % facts, code="stale_revision")
    fields = ("name", "club", "category", "qualified_from", "qualified_rank")
    newcomer = Player(number=0, **{name: getattr(row, name) for name in fields})
    (player,) = taking.enter(event, [newcomer], by)
    own = event.reserves.filter(
        pk__in=[r.pk for r in event.reserves.all() if r.person == row.person]
    )
    before = list(own.values())
    own.delete()
    return player, entry_list_undo.remember(event, added=[player.pk], reserves=before)


@changes_event
def strike_off(event: Event, pk: int, *, by: Actor) -> tuple[Reserve, Undo]:
    row, own = _reserve(event, pk), event.reserves.filter(pk=pk)
    before = list(own.values())
    own.delete()
    history.add(event, by, Action.CHANGED_RESERVES, private=True)
    return row, entry_list_undo.remember(event, reserves=before)


def _qualifiers(event: Event) -> QuerySet[Player]:
    return event.players.exclude(qualified_from="")


def _reserve(event: Event, pk: int) -> Reserve:
    if row := event.reserves.filter(pk=pk).first():
        return row
    raise Gone(_("Someone has just called in or removed this reserve."))
