import pytest
from django.db import connection
from django.urls import reverse

from scoring import seating
from tests.support.building import BY, draw, new_event, player
from tournaments.common.exceptions import Conflict
from tournaments.draws import drafts, drawing, inputs
from tournaments.players import entering, withdrawals

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def event(organiser):
    return new_event(organiser, 40, stages=[{"sitting_count": 3}])


@pytest.fixture
def searches(monkeypatch):
    """`locked` tells of each search whether it held the lock. `meanwhile` is done during them."""
    search = seating.plan

    def plan(*arguments, **options):
        plan.locked.append(connection.in_atomic_block)
        if plan.meanwhile and not connection.in_atomic_block:
            plan.meanwhile.pop(0)()
        return search(*arguments, **options)

    plan.locked, plan.meanwhile = [], []
    monkeypatch.setattr(seating, "plan", plan)
    return plan


def published(event):
    return tuple(inputs.seatings(list(event.sittings.all())))


def test_a_stage_is_searched_once_without_the_lock_and_follows_its_seed(event, searches):
    first, *_ = drawing.draw_stage(event.stages.get(), **BY)
    assert searches.locked == [False]
    assert published(event) == seating.plan(range(1, 41), [4] * 10, 3, seed=first.seed)


def test_the_pages_search_without_the_lock_also_after_a_swap(pages, event, searches):
    event.players.filter(number__lte=36).update(checked_in=True)
    pages.post(reverse("draw", args=[event.slug]), {"number": 1, "turnout": "present"})
    (one, *_), (other, *_), *_ = event.draft.tables
    drafts.swap_players(event, event.draft.stamp, [one, other])
    event.refresh_from_db()

    drafts.publish_draft(event, event.draft.stamp, whole_stage=True, **BY)

    assert searches.locked == [False, False]
    assert [len(tables) for tables in published(event)] == [9, 9, 9]
    assert published(event)[0][0][0] == other


def test_a_player_who_withdraws_during_the_search_gets_no_seat(event, searches):
    searches.meanwhile = [lambda: withdrawals.set_withdrawn(player(event, 40), True, **BY)]
    drawing.draw_stage(event.stages.get(), seed=7, **BY)
    assert searches.locked == [False, False]
    assert published(event) == seating.plan(range(1, 40), seating.table_sizes(39, 4, 5), 3, seed=7)


def test_a_sitting_that_is_drawn_during_the_search_is_not_drawn_again(event, searches):
    searches.meanwhile = [lambda: draw(event, seed=1)]
    with pytest.raises(Conflict, match="not the next"):
        drawing.draw_sitting(event, number=1, seed=2, **BY)
    assert [sitting.seed for sitting in event.sittings.all()] == [1]


def test_changes_cannot_put_a_draw_off_for_ever(event, searches):
    searches.meanwhile = [
        lambda name=name: entering.add_player(event, name=name, **BY) for name in "ABCD"
    ]
    assert drawing.draw_sitting(event, **BY).seats.count() == 43
    assert searches.locked == [False, False, False, True]
