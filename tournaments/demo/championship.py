"""A demo championship, whose simulated tables play one entry at a time.

Each step follows from the stored sheets and history alone, and is taken under the event's lock.
So any process can take it, and a restart loses nothing.
"""

from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta

from django.contrib.auth.base_user import AbstractBaseUser
from django.db.models import Exists, OuterRef, QuerySet, Subquery
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from scoring import house_rules
from scoring.errors import Refusal
from scoring.sheet import Entry
from tournaments.common.exceptions import Gone
from tournaments.core import access, history
from tournaments.core.access import ANYONE, Actor
from tournaments.core.transactions import changes_event, even_on_a_copy, site_transaction
from tournaments.demo import simulation
from tournaments.draws import drawing, publishing
from tournaments.draws.progress import progress
from tournaments.events import details, finishing
from tournaments.models import Action, Change, Draft, Event, Role, Sitting, Table
from tournaments.sheets import confirming, interruptions
from tournaments.sheets.rounds import record_round
from tournaments.sheets.table_sheet import TableSheet, sheets_of

PLAYERS = 24
PACE = timedelta(seconds=2)
BREAK = timedelta(seconds=20)
VISITOR_TIMEOUT = timedelta(minutes=5)
# An untouched demo takes about 350 changes. Past these, someone has made something else of it.
MOST_CHANGES = 2_000
MOST_PLAYERS = 60

_RULES = house_rules.from_data({"cards": [1, 2, 3, 4, 5, 5, 4, 3, 2, 1]})
_STAGES = ({"sitting_count": 3}, {"sitting_count": 1, "seating": "standing", "cut": 4})
_ORGANISER = Actor("Demo", Role.ORGANISER)
_SEED = 2010
_AT_ONCE = 3


def start_demo(owner: AbstractBaseUser) -> Event:
    """An organiser has one demo at most, so a second click gives the same one."""
    with site_transaction():
        if existing := access.events_of(owner, Role.OWNER).filter(demo=True, copy="").first():
            return existing
        event = details.create_event(
            owner,
            _("Demo championship"),
            rules=_RULES,
            ranking="placement",
            stages=_STAGES,
            date=timezone.localdate(),
            language=translation.get_language(),
            demo=True,
        )
        simulation.enter_invented_players(event, PLAYERS, _SEED, by=_ORGANISER)
        drawing.draw_sitting(event, by=_ORGANISER)
    return event


@even_on_a_copy()
@changes_event
def delete_demo(event: Event) -> None:
    """Without a real event's backup and wipe, which invented players do not need."""
    if event.demo:
        history.delete_with_event(event)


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
    if event.revision < MOST_CHANGES and event.players.count() <= MOST_PLAYERS:
        with suppress(Refusal):
            state = progress(event)
            if state.unfinished:
                _play(state.unfinished[0], quiet)
            elif quiet >= BREAK:
                _draw_or_finish(event, quiet, more=state.next_stage is not None)
            return
    event.refresh_from_db()
    history.add(event, _ORGANISER, Action.DEMO_STOPPED)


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
            interruptions.end_game(table, by=_ORGANISER)


def _next_entry(game: TableSheet) -> Entry | None:
    """The next bids, or their tricks. None where a person has taken the table over."""
    if game.table.on_paper:
        return None
    simulated = simulation.simulated_rounds(game, _SEED)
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
        finishing.finish(event, by=_ORGANISER)
    elif draft is None or drawing.is_outdated(draft):
        drawing.draw_sitting(event, lot=True, by=_ORGANISER)
    elif quiet >= VISITOR_TIMEOUT:
        publishing.publish(draft, by=_ORGANISER)


_IN_PLAY = timedelta(minutes=15)


def playing() -> QuerySet[Event]:
    """A demo that has been finished once is left alone, also when it is opened again."""
    over = Change.objects.filter(
        event=OuterRef("pk"), action__in=(Action.FINISHED, Action.DEMO_STOPPED)
    )
    return Event.objects.filter(~Exists(over), demo=True, finished_at=None, copy="")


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
