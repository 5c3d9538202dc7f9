"""Writes that arrive together, each on a connection of its own."""

import pytest
from django.contrib.auth.models import User
from django.test import Client

from scoring.sheet import Entry
from tests.support.building import PASSWORD, draw, new_event, save
from tests.support.registering import open_form, sign_up, states
from tests.support.threads import together
from tournaments.accounts import invitations
from tournaments.core.access import ANYONE
from tournaments.core.cache import until_changed
from tournaments.events import details
from tournaments.models import Event, Table
from tournaments.players import sign_ups
from tournaments.sheets.rounds import record_round
from tournaments.views.host import codes

pytestmark = pytest.mark.usefixtures("transactional_db")


def test_of_rival_saves_of_a_round_one_wins(organiser):
    (table,) = draw(new_event(organiser, 4))

    def enter(seat):
        tricks = tuple(int(other == seat) for other in range(4))
        own = Table.objects.get(pk=table.pk)
        return record_round(own, 1, Entry((1, 1, 1, 1), tricks), base_revision=0, by=ANYONE)

    (winner,) = together(enter, 4)
    assert [seat.points for seat in table.seats.all()] == winner.totals
    assert sorted(winner.totals) == [0, 0, 0, 11]


def test_no_revision_is_lost_when_tables_save_together(organiser):
    event = new_event(organiser, 32)
    tables, before = [table.pk for table in draw(event)], Event.objects.get().revision
    together(lambda n: save(Table.objects.get(pk=tables[n]), 1, [0, 0, 0, 0]))
    assert sorted(table.revision - before for table in event.tables.all()) == [*range(1, 9)]


def test_events_of_one_name_get_a_slug_each(organiser):
    slugs = together(lambda _: details.create_event(organiser, "Cup").slug, 4)
    assert sorted(slugs) == ["cup", "cup-2", "cup-3", "cup-4"]


def test_a_link_lets_one_person_in():
    link = invitations.invite(None)
    (user,) = together(lambda n: invitations.join(link, f"user {n}", PASSWORD))
    assert list(User.objects.all()) == [user]


def test_a_user_name_is_taken_once_whatever_its_capitals():
    links = [invitations.invite(None) for _ in range(4)]
    spellings = ["åse", "Åse", "ÅSE", "åse"]
    assert len(together(lambda n: invitations.join(links[n], spellings[n], PASSWORD), 4)) == 1


def test_only_one_of_the_first_accounts_runs_the_site():
    links = [invitations.invite(None) for _ in range(8)]
    users = together(lambda n: invitations.join(links[n], f"user {n}", PASSWORD))
    assert sorted(user.is_superuser for user in users) == [False] * 7 + [True]


def test_a_rush_passes_neither_the_cap_nor_the_rate_limit(organiser, monkeypatch):
    monkeypatch.setattr(sign_ups, "MOST_AN_HOUR", 5)
    event = new_event(organiser, 0)
    open_form(event, cap=3)
    together(lambda n: sign_up(Event.objects.get(), f"Player {n}"))
    waiting = [*states(event).values()].count("waiting")
    assert (event.players.count(), waiting) == (3, 2)


def test_guesses_at_a_code_sent_together_share_one_allowance(monkeypatch):
    monkeypatch.setattr(codes, "WRONG_A_PHONE", 3)
    statuses = together(lambda _: Client().post("/t/", {"code": "x"}).status_code)
    assert sorted(statuses) == [200] * 3 + [429] * 5


def test_a_cached_reading_sees_a_save_whole_or_not_at_all(organiser):
    event = new_event(organiser, 4)
    (table,) = draw(event)

    @until_changed
    def rounds_twice(event):
        first = table.rounds.count()
        together(lambda _: save(Table.objects.get(), 1, [0, 0, 0, 0]), 1)
        return first, table.rounds.count()

    assert rounds_twice(Event.objects.get()) == (0, 0)
    assert rounds_twice(Event.objects.get()) == (1, 1)
