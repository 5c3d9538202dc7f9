"""Whole events played by simulated players, through the same services as people use."""

import random
from collections.abc import Iterator
from itertools import chain, islice, product, zip_longest

from scoring.play import play_game
from scoring.sheet import Entry
from tournaments.core.access import ANYONE, Actor
from tournaments.draws import drawing
from tournaments.draws.progress import progress
from tournaments.events import finishing
from tournaments.models import Event, Player, Table
from tournaments.players import entering
from tournaments.sheets import confirming
from tournaments.sheets.rounds import record_round
from tournaments.sheets.table_sheet import TableSheet, sheet_of

_GIVEN = (
    "Aud Bjørn Dagny Eirik Frida Geir Hedda Ivar Jorunn Knut Liv Magne Nora Odd Petra Randi "
    "Sverre Tuva Unni Vidar Wenche Yngve Øyvind Åse"
)
_FARMS = "Alm Bjørk Dal Eng Fjell Gran Hegg Kvern Lind Myr Nord Rogn Sol Tind Ul Øst Ås"
_ENDINGS = "bakken berg bø dal haug heim li mo nes rud stad sæter tun vik voll"
_CLUBS = ("Fjordstikk", "Grand Nord", "Kløverenga", "Ruterdamene", "Trumf og Tull", "")


def enter_invented_players(event: Event, count: int, seed: int, *, by: Actor) -> None:
    entering.enter(event, invented_players(count, seed), by=by)


def invented_players(count: int, seed: int) -> list[Player]:
    rng = random.Random(seed)
    surnames = [farm + ending for farm, ending in product(_FARMS.split(), _ENDINGS.split())]
    # Every given name is used before any comes again, so a small field has no namesakes.
    namesakes = [
        [f"{given} {surname}" for surname in rng.sample(surnames, len(surnames))]
        for given in _GIVEN.split()
    ]
    everyone = chain.from_iterable(zip(*namesakes, strict=True))
    return [
        Player(name=name, club=rng.choice(_CLUBS), number=0) for name in islice(everyone, count)
    ]


def play_event(event: Event, seed: int, *, by: Actor) -> Iterator[None]:
    """Draws and plays every sitting, then finishes. Yields when each table has played a round."""
    while progress(event).next_stage:
        sitting = drawing.draw_sitting(event, seed=seed, lot=True, by=by)
        for _round in zip_longest(*(play_table(table, seed) for table in sitting.tables.all())):
            yield
    finishing.finish(event, by=by)


def play_table(table: Table, seed: int) -> Iterator[None]:
    """Plays a new game with real cards and confirms it. Yields after each round."""
    for number, entry in enumerate(simulated_rounds(sheet_of(table), seed), 1):
        record_round(table, number, entry, base_revision=0, epoch=table.epoch, by=ANYONE)
        yield
    confirming.confirm(table, by=ANYONE)


def simulated_rounds(game: TableSheet, seed: int) -> Iterator[Entry]:
    """The whole game as simulated players play it. The same seed always deals the same cards."""
    rng = random.Random(f"{seed} {game.table.sitting.number} {game.table.number}")
    return play_game(game.sheet.rules, game.sheet.players, rng, game.sheet.first_dealer)
