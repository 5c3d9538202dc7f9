"""Events and games for tests, built through the services."""

import random

from scoring import house_rules
from scoring.play import play_game
from scoring.sheet import Entry
from tournaments.core import history
from tournaments.core.access import ANYONE, Actor
from tournaments.core.transactions import changes_event
from tournaments.draws import drawing
from tournaments.events import details
from tournaments.models import Action, Player, Role, facts
from tournaments.players import entering
from tournaments.sheets.rounds import record_round
from tournaments.sheets.table_sheet import sheet_of

PASSWORD = "a long test password"
ORGANISER = Actor("kari", Role.OWNER)
BY = {"by": ORGANISER}
# Three rounds without trump, of 1, 2 and 3 cards.
SHORT = house_rules.from_data({"cards": [1, 2, 3]})


def new_event(owner, count=8, *, name="Selbu Open", **options):
    """An event with `count` players, named Player 1, Player 2 and so on."""
    event = details.create_event(owner, name, **options)
    newcomers = [Player(name=f"Player {number}", number=0) for number in range(1, count + 1)]
    entering.enter(event, newcomers, by=ORGANISER)
    return event


@changes_event
def change(event, **fields):
    """Sets any fields, as a change that caches and live pages hear of."""
    for name, value in fields.items():
        setattr(event, name, value)
    event.save()
    history.add(event, ORGANISER, Action.CHANGED_DETAILS, facts.Fields(fields=list(fields)))


def player(event, number):
    return event.players.get(number=number)


def draw(event, **choices):
    """Draws the next sitting and returns its tables."""
    return list(drawing.draw_sitting(event, by=ORGANISER, **choices).tables.all())


def save(table, number, bids, tricks=None, *, trump=None, by=ANYONE, reason=""):
    """Enters or corrects a round."""
    stored = table.rounds.filter(number=number).first()
    table.refresh_from_db()
    return record_round(
        table,
        number,
        Entry(tuple(bids), tricks and tuple(tricks), trump),
        base_revision=stored.revision if stored else 0,
        epoch=table.epoch,
        reason=reason,
        by=by,
    )


def play(table, rounds=None, *, seed=0):
    """Plays a table's game with real cards, from where it stands to round `rounds` or the end."""
    table.refresh_from_db()
    sheet = sheet_of(table).sheet
    rng = random.Random(f"{seed} {table.sitting.number} {table.number}")
    game = list(play_game(sheet.rules, sheet.players, rng, sheet.first_dealer))
    for number, entry in list(enumerate(game, 1))[sheet.complete : rounds]:
        save(table, number, entry.bids, entry.tricks, trump=entry.trump)


def play_sitting(event, **choices):
    """Draws the next sitting, plays it out and returns its tables."""
    tables = draw(event, **choices)
    for table in tables:
        play(table)
    event.refresh_from_db()
    return tables


# One round in which each trick is a point, so that a test can say what a game's totals are.
TRICKS_COUNT = house_rules.from_data(
    {"cards": [10], "changer": "nobody", "made": {"base": 0}, "missed": {"per_trick_taken": 1}}
)


def play_results(event, *games, **choices):
    """Seats and plays a sitting of TRICKS_COUNT. Each game maps start numbers to points."""
    tables = draw(event, tables=[list(game) for game in games], **choices)
    for table, game in zip(tables, games, strict=True):
        save(table, 1, [10] * len(game), game.values())
    event.refresh_from_db()
    return tables
