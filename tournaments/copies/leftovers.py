"""What a former home had not sent, and how it offers all that it holds to the new one."""

from dataclasses import dataclass
from datetime import datetime

import msgspec
from django.db.models import Max, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.archiving import export
from tournaments.common.exceptions import Conflict
from tournaments.copies import format, line, links, packing
from tournaments.copies.line import LineFault
from tournaments.copies.offer import (
    EDITED_TICKS,
    NEW_HOME,
    LeftOut,
    Offer,
    Taken,
    name_of,
    players_in,
    ticks_in,
    tricks_cleared_in,
)
from tournaments.core.access import Actor
from tournaments.core.transactions import read_snapshot, write_transaction
from tournaments.models import Action, Change, CopyKind, Event, Follower, Table
from tournaments.sheets.removals import removed_rounds

# Nobody need do these again.
_PASSING = (
    *(Action.RESTORED, Action.TOOK_OVER, Action.PRINTED_CARDS, Action.STEERED, Action.PODIUM),
    *(Action.CALLED, Action.CALL_ENDED, Action.TIME_UP),
)
# They take something away from a sheet, which an offer never does.
_TAKING_BACK = (
    *(Action.RESET, Action.PUT_BACK, Action.REOPENED, Action.TOTALS_REMOVED, Action.STAYED),
    *(Action.GAME_RESUMED, Action.ADJUSTMENT_REMOVED, Action.KEY_REPLACED, Action.OFF_PAPER),
)


@dataclass(frozen=True)
class Leftovers:
    """Added rounds are in `tables` alone, and every other line is in one of the lists."""

    tables: QuerySet[Table]
    on_sheets: list[Change]
    of_players: list[Change]
    # A person must make these again.
    taken_back: list[Change]
    others: list[Change]


def leftovers(event: Event) -> Leftovers:
    """What had not been sent. A server gets no history and no hidden scores, so there it is all."""
    if event.copy == Event.Copy.RECALLED:
        lines = _since_loading(event)
        return _listed(event.tables.filter(pk__in=lines.values("table")), lines)
    revision, last_line = _sent(event)
    tables = event.tables.filter(revision__gt=revision)
    return _listed(tables, event.changes.filter(pk__gt=last_line))


def _sent(event: Event) -> tuple[int, int]:
    """The revision and the last line of the spare that had come least far."""
    spares = _spares(event)
    revision = min((spare.revision for spare in spares), default=0)
    return revision, min((spare.history_line for spare in spares), default=0)


def _since_loading(event: Event) -> QuerySet[Change]:
    """Every other computer has what was in the file."""
    loaded = event.changes.filter(action=Action.LOADED_ARCHIVE).last()
    return event.changes.filter(pk__gt=loaded.pk if loaded else 0)


def _listed(tables: QuerySet[Table], lines: QuerySet[Change]) -> Leftovers:
    lines = lines.exclude(action__in=_PASSING)
    left = Leftovers(tables.order_by("sitting__number", "number"), [], [], [], [])
    for one in lines.filter(table__in=tables):
        if _takes_back(one):
            left.taken_back.append(one)
        elif one.action != Action.ROUND:
            left.on_sheets.append(one)
    for one in lines.filter(table=None).exclude(action=Action.ROUND):
        only_ticks = ticks_in(one) and set(one.facts.get("fields", ())) <= set(EDITED_TICKS)
        is_sent = only_ticks or one.action in (Action.ENTERED, Action.ADJUSTED)
        (left.of_players if is_sent else left.others).append(one)
    return left


def _takes_back(line: Change) -> bool:
    before, after = line.facts.get("before"), line.facts.get("after")
    if line.action in (Action.CARD, Action.DECIDED) and before and after:
        gone = (before[k] is not None and after[k] is None for k in ("ended_after", "signed"))
        return any(gone) or bool(removed_rounds(before, after))
    return line.action in _TAKING_BACK or bool(tricks_cleared_in(line))


def offer_of(event: Event, by: Actor) -> Offer:
    """Holds what was sent too. The new home may be another computer, or may have lost it since."""
    since, players = _since_loading(event).exclude(action__in=_PASSING), export.players_of(event)
    lines = list(since.exclude(action=Action.ROUND))
    known = {player.number for player in players}
    ticks = {one: change.reason for change in lines for one in ticks_in(change) if one[0] in known}
    adjusted = {one.facts["player"] for one in lines if one.action == Action.ADJUSTED}
    changed = Q(pk__in=since.values("table")) | Q(started=True) | Q(finished=True)
    first_line = event.changes.earliest("pk").pk
    return Offer(
        by=by.name,
        homes=list(event.changes.filter(action__in=NEW_HOME).values_list("at", flat=True)),
        restores=[
            (one.at, event.changes.filter(pk__lt=one.pk).latest("pk").at)
            for one in event.changes.filter(action=Action.RESTORED).exclude(pk=first_line)
        ],
        tables=packing.pack_tables(event, event.tables.filter(changed)),
        players=players,
        entered=[n for one in lines if one.action == Action.ENTERED for n in players_in(one)],
        ticks=[(number, tick, reason) for (number, tick), reason in ticks.items()],
        adjustments=[row for row in export.adjustments_of(event) if row.player in adjusted],
        sent=_times_of_sent(event, lines),
    )


def _times_of_sent(event: Event, lines: list[Change]) -> dict[str, datetime]:
    on_sheets = event.changes.exclude(action__in=_PASSING).exclude(table=None).order_by()
    times = on_sheets.values_list("table__sitting__number", "table__number")
    last = {
        name_of("sheet", sitting, table): (pk, at)
        for sitting, table, pk, at in times.annotate(Max("pk"), Max("at"))
    }
    for one in lines:
        things = [name_of(tick, number) for number, tick in ticks_in(one)]
        if one.action in (Action.ENTERED, Action.ADJUSTED):
            things += [name_of(one.action, number) for number in players_in(one)]
        last |= dict.fromkeys(things, (one.pk, one.at))
    is_recalled, last_line = event.copy == Event.Copy.RECALLED, _sent(event)[1]
    return {thing: at for thing, (pk, at) in last.items() if is_recalled or pk <= last_line}


def send_on(event: Event, *, by: Actor) -> Taken:
    """Offers it to the spare or the server that has taken over. It stays here too."""
    if event.copy not in (Event.Copy.FORMER_HOME, Event.Copy.RECALLED):
        raise Conflict(_("No spare has taken over from this computer."), code="not_a_former_home")
    sending, fault = format.heading(event), LineFault("unreachable")
    with read_snapshot():
        sending.offer = offer_of(event, by)
    for home in new_homes(event):
        if home.paused == Follower.Pause.INHERITED:
            continue
        try:
            reply = line.ask(home, sending)
        except LineFault as failed:
            fault = failed
            continue
        if reply.generation > sending.generation and reply.taken:
            not_taken = msgspec.to_builtins(reply.taken.left_out)
            with write_transaction():
                event.followers.update(left_out=not_taken, offered_at=timezone.now())
            return reply.taken
        fault = LineFault("nonsense")
    raise fault


def left_out(event: Event) -> list[LeftOut]:
    """What the new home did not take the last time."""
    stored = event.followers.values_list("left_out", flat=True).first()
    return msgspec.convert(stored or [], list[LeftOut])


def offered_at(event: Event) -> datetime | None:
    return event.followers.values_list("offered_at", flat=True).first()


def new_homes(event: Event) -> list[Follower]:
    """The followers that may be the event's home now."""
    return [*([] if event.copy == Event.Copy.RECALLED else _spares(event)), *_origins(event)]


def _spares(event: Event) -> list[Follower]:
    return list(event.followers.filter(kind=CopyKind.SPARE))


def _origins(event: Event) -> list[Follower]:
    return [one for one in event.followers.all() if links.is_origin(one.link)]
