"""What a former home took after its last sending to the spare, and how the new home gets it."""

from contextlib import suppress
from dataclasses import dataclass

import msgspec
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from scoring.cards import Trump
from scoring.errors import Refusal
from scoring.sheet import Entry
from tournaments.archiving import export
from tournaments.archiving import format as archive
from tournaments.common.exceptions import Conflict
from tournaments.copies import applying, format, line, links, packing
from tournaments.copies.format import Reply, Tables
from tournaments.copies.line import LineFault
from tournaments.core.access import ANYONE, VisibleScores, public_scores
from tournaments.core.transactions import changes_event, read_snapshot
from tournaments.models import Action, Change, CopyKind, Event, Follower, Table
from tournaments.sheets.rounds import record_round

# Nobody need do these again.
_PASSING = (
    *(Action.RESTORED, Action.TOOK_OVER, Action.PRINTED_CARDS, Action.STEERED, Action.PODIUM),
    *(Action.CALLED, Action.CALL_ENDED),
)


@dataclass(frozen=True)
class Leftovers:
    tables: QuerySet[Table]
    # Only rounds are sent on. A person must make the other changes to sheets again, and the rest.
    on_sheets: QuerySet[Change]
    others: QuerySet[Change]


def leftovers(event: Event) -> Leftovers:
    """Counted from the spare that had come least far, since any of them may be the new home."""
    if event.copy == Event.Copy.RECALLED:
        return _left_in_the_hall(event)
    spares = _spares(event)
    revision = min((spare.revision for spare in spares), default=0)
    lines = event.changes.filter(pk__gt=min((spare.history_line for spare in spares), default=0))
    return _listed(event.tables.filter(revision__gt=revision), lines)


def _left_in_the_hall(event: Event) -> Leftovers:
    """The server got no history, and no scores that the public could not see."""
    loaded = event.changes.filter(action=Action.LOADED_ARCHIVE).last()
    lines = event.changes.filter(pk__gt=loaded.pk if loaded else 0)
    sent = min((origin.revision for origin in _origins(event)), default=0)
    after = sent if public_scores(event) is VisibleScores.ALL else 0
    return _listed(event.tables.filter(revision__gt=after, pk__in=lines.values("table")), lines)


def _listed(tables: QuerySet[Table], lines: QuerySet[Change]) -> Leftovers:
    lines = lines.exclude(action__in=[*_PASSING, Action.ROUND])
    return Leftovers(
        tables.order_by("sitting__number", "number"),
        lines.filter(table__in=tables),
        lines.filter(table=None),
    )


def send_on(event: Event) -> Reply:
    """Offers the sheets to the spare or the server that has taken over. They stay here too."""
    if event.copy not in (Event.Copy.FORMER_HOME, Event.Copy.RECALLED):
        raise Conflict(_("No spare has taken over from this computer."), code="not_a_former_home")
    spares, sending, fault = _spares(event), format.heading(event), LineFault("unreachable")
    if event.copy == Event.Copy.RECALLED:
        spares = []
    with read_snapshot():
        after = min((spare.revision for spare in spares), default=0)
        sending.offer = packing.changed_tables(event, after)
    for spare in (*spares, *_origins(event)):
        if spare.paused == Follower.Pause.INHERITED:
            continue
        try:
            if (reply := line.ask(spare, sending)).generation > sending.generation:
                return reply
            fault = LineFault("nonsense")
        except LineFault as failed:
            fault = failed
    raise fault


def take_offer(event: Event, tables: Tables) -> tuple[int, list[tuple[int, int]]]:
    """On the new home, a table at a time. Gives the rounds added, and the tables that differ."""
    added, differing = 0, []
    for sitting, offered in tables:
        count, is_held = _fill_in(event, sitting, offered)
        added += count
        if not is_held:
            differing.append((sitting, offered.number))
    return added, differing


@changes_event
def _fill_in(event: Event, sitting: int, offered: archive.Table) -> tuple[int, bool]:
    """Adds what is missing, as the table's phone would, and stops at the first disagreement."""
    if not _fits(event, sitting, offered):
        return 0, False
    place = event.tables.filter(sitting__number=sitting, number=offered.number)
    table, added = place.get(), 0
    stored = {row.number: row for row in table.rounds.all()}
    with suppress(Refusal):
        for row in offered.rounds:
            entry, here = Entry(row.bids, row.tricks, Trump(row.trump)), stored.get(row.number)
            if here and (here.entry.bids, here.trump) != (row.bids, row.trump):
                break
            if here and row.tricks in (None, here.entry.tricks):
                continue
            if (here and here.tricks is not None) or table.first_dealer != offered.first_dealer:
                break
            base = here.revision if here else 0
            record_round(
                table, row.number, entry, base_revision=base, epoch=offered.epoch, by=ANYONE
            )
            added += 1
    ((now,),) = export.tables_by_sitting(place).values()
    # The database gives lists, where an archive that is read has tuples.
    return added, _holds(msgspec.convert(msgspec.to_builtins(now), archive.Table), offered)


def _fits(event: Event, sitting: int, offered: archive.Table) -> bool:
    """Whether the same players sit there, under rules that allow the offered rounds."""
    try:
        return applying.checked_games(event, [(sitting, offered)]) is not None
    except Refusal:
        return False


def _holds(now: archive.Table, offered: archive.Table) -> bool:
    """Whether the sheet here says all that the offered one does."""
    rounds = len(now.rounds) >= len(offered.rounds) and all(
        (one.bids, one.trump) == (other.bids, other.trump) and other.tricks in (None, one.tricks)
        for one, other in zip(now.rounds, offered.rounds, strict=False)
    )
    seats = all(
        getattr(other, name) in (None, getattr(one, name))
        for one, other in zip(now.seats, offered.seats, strict=True)
        for name in ("left_after", "signed_points", "signed_made")
    )
    ending = offered.ended_after in (None, now.ended_after) and now.epoch >= offered.epoch
    return rounds and seats and ending


def _spares(event: Event) -> list[Follower]:
    return list(event.followers.filter(kind=CopyKind.SPARE))


def _origins(event: Event) -> list[Follower]:
    return [one for one in event.followers.all() if links.is_origin(one.link)]
