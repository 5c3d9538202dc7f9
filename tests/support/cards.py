"""A short paper card with its totals worked out by hand, and tables to type it for."""

from scoring.sheet import Entry
from tests.support.building import SHORT, draw, new_event
from tournaments.core.access import Actor
from tournaments.models import Member, Role, Table
from tournaments.sheets import paper
from tournaments.sheets.state import state_of, version_of
from tournaments.sheets.table_sheet import sheet_of

HELPER = Actor("ola", Role.DESK)
# Three players under SHORT.
CARD = [
    Entry((1, 1, 0), (1, 0, 0)),  # 11, 0, 10
    Entry((0, 2, 1), (0, 2, 0)),  # 10, 12, 0
    Entry((1, 1, 0), (1, 1, 1)),  # 11, 11, 0
]
POINTS, MADE = [32, 23, 10], [3, 2, 1]
# Round 2 with bids that add up to the cards: 10, 12, 10.
ADDS_UP = Entry((0, 2, 0), (0, 2, 0), ruling=True)


def one_table(owner, rules=SHORT, players=3):
    event = new_event(owner, players, rules=rules)
    return draw(event, tables=[list(range(1, players + 1))])[0]


def make_helper(user, event):
    Member.objects.filter(event=event, user=user).update(role=Role.DESK)


def now(table):
    return sheet_of(Table.objects.get(pk=table.pk))


def state(table):
    return state_of(now(table))


def version(table):
    return version_of(now(table))


def type_card(table, entries=CARD, *, by=HELPER, **options):
    return paper.save_card(table, entries, version=version(table), by=by, **options)
