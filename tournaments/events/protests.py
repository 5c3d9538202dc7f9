"""Protests: a call or a complaint that is kept as a case until it has a decision."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.common import names
from tournaments.common.exceptions import Conflict, Refused
from tournaments.core import history
from tournaments.core.access import Actor
from tournaments.core.transactions import changes_event
from tournaments.models import Action, Event, Player, Protest, Seat, Table, facts
from tournaments.players import stamps
from tournaments.players.stamps import Stamps
from tournaments.sheets import hosting


@dataclass(frozen=True)
class Case:
    """A protest with whom it is about. In `players`, None is one who was removed or replaced."""

    protest: Protest
    players: Sequence[Player | None]
    # The start numbers at its table now. Empty if the table is gone, or the case has none.
    seated_now: Sequence[int]

    @property
    def labels(self) -> list[str]:
        gone = _("No. %(number)d, who is no longer entered")
        pairs = zip(self.protest.players, self.players, strict=True)
        return [player.label if player else gone % {"number": number} for number, player in pairs]

    @property
    def subject(self) -> str:
        if self.protest.table is None:
            return self.labels[0]
        place = {"sitting": self.protest.sitting, "table": self.protest.table}
        return _("Sitting %(sitting)s, table %(table)s") % place

    @property
    def is_reseated(self) -> bool:
        """Its table has other players now, or is gone."""
        return self.protest.table is not None and {*self.seated_now} != {*self.protest.players}


def cases(event: Event, protests: QuerySet[Protest]) -> list[Case]:
    if not (rows := list(protests)):
        return []
    named = event.players.filter(number__in={number for row in rows for number in row.players})
    players = {(player.number, player.stamp): player for player in named}
    seats = Seat.objects.filter(
        sitting__event=event,
        sitting__number__in={row.sitting for row in rows if row.sitting},
        table__number__in={row.table for row in rows if row.table},
    )
    seated = defaultdict[tuple[int | None, int | None], list[int]](list)
    for sitting, table, number in seats.values_list(
        "sitting__number", "table__number", "player__number"
    ):
        seated[sitting, table].append(number)
    return [
        Case(
            row,
            [players.get(one) for one in zip(row.players, row.stamps, strict=True)],
            seated[row.sitting, row.table],
        )
        for row in rows
    ]


def open_cases(event: Event) -> list[Case]:
    return cases(event, event.protests.filter(closed_at=None))


@changes_event
def open_on_table(table: Table, text: str, *, from_call: bool = False, by: Actor) -> Protest:
    """`from_call` says that the table's call is kept as this case, and so is answered."""
    seated = [seat.player for seat in table.seats.select_related("player")]
    protest = Protest(sitting=table.sitting.number, table=table.number, from_call=from_call)
    protest = _open(table.event, protest, seated, text, by)
    if from_call:
        hosting.end_call(table, by=by)
    return protest


@changes_event
def open_on_player(
    player: Player, text: str, *, made_for: Stamps | None = None, by: Actor
) -> Protest:
    stamps.check(player.event, made_for)
    return _open(player.event, Protest(), [player], text, by)


def _open(event: Event, new: Protest, about: Sequence[Player], text: str, by: Actor) -> Protest:
    """A case that is sent twice is opened once."""
    if not (text := names.tidy(text)):
        raise Refused(_("Say what the case is about."), code="blank", attr="text")
    new.event, new.text = event, text
    new.players, new.stamps = [one.number for one in about], [one.stamp for one in about]
    alike = event.protests.filter(closed_at=None, sitting=new.sitting, table=new.table, text=text)
    if same := next((one for one in alike if one.stamps == new.stamps), None):
        return same
    new.number = event.protests.count() + 1
    new.save()
    _record(new, Action.PROTEST_OPENED, by)
    return new


@changes_event
def close(protest: Protest, decision: str, *, by: Actor) -> None:
    if not (decision := names.tidy(decision)):
        raise Refused(_("A case is closed with a decision."), code="blank", attr="decision")
    if not protest.is_open:
        if decision == protest.decision:
            return
        raise Conflict(
            _("This case is already closed, with another decision. Reopen it to change that."),
            code="protest_closed",
        )
    protest.decision, protest.closed_at = decision, timezone.now()
    protest.save(update_fields=["decision", "closed_at"])
    _record(protest, Action.PROTEST_CLOSED, by, decision)


@changes_event
def reopen(protest: Protest, *, by: Actor) -> None:
    if not protest.is_open:
        protest.closed_at = None
        protest.save(update_fields=["closed_at"])
        _record(protest, Action.PROTEST_REOPENED, by)


def _record(protest: Protest, action: Action, by: Actor, reason: str = "") -> None:
    about = facts.OfProtest(protest=protest.number)
    history.add(protest.event, by, action, about, reason=reason, private=True)
