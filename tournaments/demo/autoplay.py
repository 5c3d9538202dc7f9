"""The demo championship's simulated tables, which play one entry at a time.

Each step follows from the stored sheets and history alone, and is taken under the event's lock.
So any process can take it, and a restart loses nothing.
"""

from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta

from django.db.models import Exists, OuterRef, QuerySet, Subquery
from django.utils import timezone
from django.utils.translation import gettext as _

from scoring.errors import Refusal
from scoring.sheet import Entry
from tournaments.common.exceptions import Gone, Refused
from tournaments.core import history
from tournaments.core.access import ANYONE, Actor
from tournaments.core.transactions import changes_event
from tournaments.demo import simulation
from tournaments.draws import drawing, publishing
from tournaments.draws.progress import progress
from tournaments.events import finishing
from tournaments.models import Action, Change, Draft, Event, Role, Sitting, Table
from tournaments.sheets import confirming, interruptions
from tournaments.sheets.rounds import record_round
from tournaments.sheets.table_sheet import TableSheet, sheets_of

ORGANISER = Actor("Demo", Role.ORGANISER)
SEED = 2010
PACE = timedelta(seconds=2)
BREAK = timedelta(seconds=20)
VISITOR_TIMEOUT = timedelta(minutes=5)
# An untouched demo takes about 350 changes. Past these, someone has made something else of it.
MOST_CHANGES = 2_000
MOST_PLAYERS = 60

_AT_ONCE = 3
_IN_PLAY = timedelta(minutes=15)


@changes_event
def skip_ahead(event: Event, number: int) -> None:
    """Plays that sitting out at once, and draws the next or finishes. A second click does nothing.

    A game that a person has begun is ended where it stands.
    """
    if not playing().filter(pk=event.pk).exists() or _is_outgrown(event):
        raise Refused(_("The simulated players have gone home"))
    if real_event_in_play(timezone.now()):
        raise Refused(
            _("The simulated tables wait while a real event is being played on this site.")
        )
    if number != sitting_to_skip(event):
        return
    for game in sheets_of(event.tables.filter(sitting__number=number, finished=False)):
        _play_out(game)
    if not (state := progress(event)).unfinished:
        _draw_or_finish(event, VISITOR_TIMEOUT, more=state.next_stage is not None)


def sitting_to_skip(event: Event) -> int:
    """The number of the one in play, or in a break of the last one. 0 before the first draw."""
    current = progress(event).current
    return current.number if current else 0


def _play_out(game: TableSheet) -> None:
    table = game.table
    if not _next_entry(game):
        interruptions.end_game(table, by=ORGANISER)
        return
    revisions = {number: row.revision for number, row in enumerate(game.rounds, 1)}
    for number, entry in enumerate(simulation.simulated_rounds(game, SEED), 1):
        if number > game.sheet.complete:
            base = revisions.get(number, 0)
            record_round(table, number, entry, base_revision=base, epoch=table.epoch, by=ANYONE)
    confirming.confirm(table, by=ANYONE)


def _is_outgrown(event: Event) -> bool:
    return event.revision >= MOST_CHANGES or event.players.count() > MOST_PLAYERS


def play_demos(now: datetime) -> None:
    """Moves a few demos one step each, unless a real event needs the server."""
    chosen = list(playing().order_by("?")[:_AT_ONCE])
    if chosen and not real_event_in_play(now):
        for event in chosen:
            with suppress(Gone):
                _step(event, now)


@changes_event
def _step(event: Event, now: datetime) -> None:
    # A clock that has been set back must not hold the demo up.
    quiet = abs(now - event.changes.latest("pk").at)
    if quiet < PACE or not playing().filter(pk=event.pk).exists():
        return
    if not _is_outgrown(event):
        with suppress(Refusal):
            state = progress(event)
            if state.unfinished:
                _play(state.unfinished[0], quiet)
            elif quiet >= BREAK:
                _draw_or_finish(event, quiet, more=state.next_stage is not None)
            return
    event.refresh_from_db()
    history.add(event, ORGANISER, Action.DEMO_STOPPED)


def _play(sitting: Sitting, quiet: timedelta) -> None:
    """Plays at the table that has waited longest. People's tables are only ever ended."""
    unfinished = sitting.tables.filter(finished=False)
    games = sheets_of(unfinished.exclude(pk__in=visitors_tables(sitting.event)))
    for game in sorted(games, key=lambda game: game.table.revision):
        if entry := _next_entry(game):
            table, number = game.table, game.sheet.complete + 1
            base = game.rounds[-1].revision if entry.tricks else 0
            record_round(table, number, entry, base_revision=base, epoch=table.epoch, by=ANYONE)
            if table.finished:
                confirming.confirm(table, by=ANYONE)
            return
    if quiet >= VISITOR_TIMEOUT:
        for table in unfinished:
            interruptions.end_game(table, by=ORGANISER)


def _next_entry(game: TableSheet) -> Entry | None:
    """The next bids, or their tricks. None where a person has taken the table over."""
    if game.table.on_paper:
        return None
    simulated = simulation.simulated_rounds(game, SEED)
    for stored in game.sheet.entries:
        entry = next(simulated)
        if stored == replace(entry, tricks=None):
            return entry
        if stored != entry:
            return None
    return replace(next(simulated), tricks=None)


def _draw_or_finish(event: Event, quiet: timedelta, *, more: bool) -> None:
    """Draws or finishes. A visitor who has made a draft gets time to publish it."""
    draft = Draft.objects.filter(event=event).first()
    if not more:
        finishing.finish(event, by=ORGANISER)
    elif draft is None or drawing.is_outdated(draft):
        drawing.draw_sitting(event, lot=True, by=ORGANISER)
    elif quiet >= VISITOR_TIMEOUT:
        publishing.publish(draft, by=ORGANISER)


def playing() -> QuerySet[Event]:
    """A demo that has been finished once is left alone, also when it is opened again.

    So are the nights that a visitor adds to the demo's season.
    """
    over = Change.objects.filter(
        event=OuterRef("pk"), action__in=(Action.FINISHED, Action.DEMO_STOPPED)
    )
    return Event.objects.filter(~Exists(over), demo=True, series=None, finished_at=None, copy="")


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
    """The first table of each qualifying sitting. The finals are there to be watched."""
    return event.tables.filter(number=1, sitting__stage__number=1).order_by("sitting__number")
