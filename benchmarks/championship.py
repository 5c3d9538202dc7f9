"""A large event with seven sittings played and the eighth under way, written in bulk."""

import json
import random
from collections.abc import Sequence
from functools import cache
from typing import Any

from django.db import connection
from django.db.models import Model
from django.utils import timezone

from scoring.play import play_game
from scoring.rules import V1
from scoring.sheet import Entry, Sheet
from tournaments.accounts import users
from tournaments.common import bulk
from tournaments.core.access import ANYONE
from tournaments.core.transactions import site_transaction
from tournaments.demo import simulation
from tournaments.draws import drawing
from tournaments.events import details
from tournaments.models import Change, Event, Round, Seat, Sitting, Table
from tournaments.models.events import new_stamp
from tournaments.sheets import recount
from tournaments.sheets.state import round_state
from tournaments.sheets.table_sheet import sheets_of

SITTINGS = 8
ORGANISER = "kari"
# Playing the cards is slow, so tables share this many games.
_GAMES = 97


def build(players: int) -> Event:
    """Version 1 at tables of four. In the last sitting, 7 to 11 rounds are complete."""
    owner = users.get_or_create_organiser(ORGANISER)
    final = {"sitting_count": 1, "seating": "standing", "cut": 4}
    stages: list[dict[str, Any]] = [{"sitting_count": SITTINGS}, final]
    event = details.create_event(owner, f"Championship {players}", stages=stages)
    simulation.enter_invented_players(event, players, seed=1, by=ANYONE)
    for _ in range(SITTINGS):
        sitting = drawing.draw_sitting(event, seed=1, by=ANYONE)
        with site_transaction():
            _play(sitting)
    event.refresh_from_db()
    return event


def game_at(table: Table) -> Sequence[Entry]:
    """All twenty rounds, also those that are still to be entered."""
    return _game(table.pk % _GAMES)


@cache
def _game(seed: int) -> Sequence[Entry]:
    return tuple(play_game(V1, 4, random.Random(seed)))


def _play(sitting: Sitting) -> None:
    games, last = sheets_of(sitting.tables.all()), sitting.number == SITTINGS
    rounds, changes = [], []
    now = timezone.now()
    at = connection.ops.adapt_datetimefield_value(now)
    for game in games:
        table = game.table
        entries = tuple(game_at(table)[: 7 + table.number % 5 if last else None])
        table.confirmed_at = table.heard_at = now
        recount.set_totals(table, game.seats, Sheet(V1, len(game.seats), entries=entries))
        for number, entry in enumerate(entries, 1):
            *columns, facts = _as_stored(number, entry)
            rounds.append((table.pk, number, *columns, "", 1, at))
            changes.append((sitting.event_id, table.pk, at, "", "round", facts, ""))
    bulk.insert(
        Round,
        ["table_id", "number", "bids", "tricks", "trump", "ruling", "revision", "entered_at"],
        rounds,
    )
    bulk.insert(
        Change, ["event_id", "table_id", "at", "actor", "action", "facts", "reason"], changes
    )
    state = ["complete", "finished", "started", "confirmed_at", "heard_at"]
    _update(Table, [game.table for game in games], state)
    _update(Seat, [seat for game in games for seat in game.seats], ["points", "made"])
    Event.objects.filter(pk=sitting.event_id).update(stamp=new_stamp())


@cache
def _as_stored(number: int, entry: Entry) -> tuple[str, str, str, str]:
    """A round's bids, tricks and trump, and the facts of its history line."""
    row = Round(bids=entry.bids, tricks=entry.tricks, trump=str(entry.trump))
    facts = {"round": number, "before": None, "after": round_state(row)}
    return json.dumps(row.bids), json.dumps(row.tricks), row.trump, json.dumps(facts)


def _update(model: type[Model], rows: Sequence[Model], fields: Sequence[str]) -> None:
    """Many times quicker than `bulk_update`."""
    model._default_manager.bulk_create(
        rows, update_conflicts=True, unique_fields=["id"], update_fields=fields
    )
