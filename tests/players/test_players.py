import pytest
from django.db.models.signals import post_init

from tests.support.building import ORGANISER, SHORT, draw, new_event, play, player
from tests.support.registering import entered
from tournaments.common import limits
from tournaments.common.exceptions import Conflict, Refused, TooLarge
from tournaments.core.access import Actor
from tournaments.draws import drafts, drawing, inputs
from tournaments.events.undo import undo
from tournaments.models import Draft, Player, Role
from tournaments.players.editing import edit, replace, set_for_all
from tournaments.players.entering import add_player
from tournaments.players.removing import remove


@pytest.fixture
def event(organiser):
    return new_event(organiser, 8, rules=SHORT)


def add(event, *details, **more):
    return add_player(event, *details, **more, by=ORGANISER)


def test_the_same_name_in_the_same_club_is_one_person(event):
    add(event, "Åse Vik", "Selbu")
    with pytest.raises(Refused, match="Åse Vik is already entered, with start number 9"):
        add(event, " åse  VIK", "selbu")


def test_namesakes_are_told_apart_for_as_long_as_there_are_two(event):
    add(event, "Åse Vik", "Selbu")
    add(event, "Åse Vik", "Tydal")
    add(event, "Åse Vik", "Tydal", number=20)
    assert entered(event, "label")[8:] == ["Åse Vik (Selbu)", "Åse Vik (#10)", "Åse Vik (#20)"]
    remove(event, [20], by=ORGANISER)
    assert entered(event, "label")[8:] == ["Åse Vik (Selbu)", "Åse Vik (Tydal)"]
    edit(player(event, 10), name="Åsa Vik", by=ORGANISER)
    assert entered(event, "label")[8:] == ["Åse Vik", "Åsa Vik"]


def test_numbers_start_again_in_the_gaps_after_the_highest_there_is(event):
    add(event, "Last", number=limits.START_NUMBER)
    assert add(event, "Next").number == 9


def test_a_full_event_names_its_limit(event, monkeypatch):
    monkeypatch.setattr(limits, "PLAYERS", 8)
    with pytest.raises(TooLarge, match="at most 8 players"):
        add(event, "One Too Many")


def test_adding_a_player_loads_none_of_the_others(event):
    loaded = set()

    def note(instance, **_):
        loaded.add(instance.name)

    post_init.connect(note, Player)
    try:
        add(event, "Åse Vik")
    finally:
        post_init.disconnect(note, Player)
    assert loaded == {"Åse Vik"}


def test_a_name_cannot_be_mended_into_someone_elses(event):
    with pytest.raises(Refused, match="start number 2"):
        edit(player(event, 1), name="player 2", by=ORGANISER)
    edit(player(event, 1), name="PLAYER 1", by=ORGANISER)
    assert player(event, 1).label == "PLAYER 1"


def test_an_edit_that_changes_nothing_leaves_no_history(event):
    before = event.changes.count()
    edit(player(event, 1), name="Player 1", paid=False, apart=[], by=ORGANISER)
    assert event.changes.count() == before


def test_the_draw_honours_the_three_wishes(event):
    edit(player(event, 1), apart=[2], fixed_table=2, keeps_score=True, by=ORGANISER)
    edit(player(event, 3), keeps_score=True, by=ORGANISER)
    first, second = inputs.seatings([draw(event, seed=1)[0].sitting])[0]
    assert 1 in second
    assert {2, 3} <= set(first)


def test_a_late_check_in_is_seated_in_sittings_published_ahead(organiser):
    event = new_event(organiser, 9)
    set_for_all(event, range(1, 9), "checked_in", True, by=ORGANISER)
    event.checked_in_only = True
    event.save()
    drafts.publish_draft(event, drawing.make_draft(event).stamp, whole_stage=True, by=ORGANISER)
    edit(player(event, 9), checked_in=True, by=ORGANISER)
    assert sorted(player(event, 9).seats.values_list("sitting__number", flat=True)) == [2, 3]


def test_undoing_a_bulk_change_gives_each_their_own_value_back(event):
    edit(player(event, 1), category="Junior", by=ORGANISER)
    edit(player(event, 2), category="Veteran", by=ORGANISER)
    step = set_for_all(event, [1, 2, 3], "category", "Veteran", by=ORGANISER)
    assert entered(event, "category")[:4] == ["Veteran"] * 3 + [""]
    undo(event, step.pk, by=ORGANISER)
    assert entered(event, "category")[:4] == ["Junior", "Veteran", "", ""]
    with pytest.raises(Conflict, match="already been undone"):
        undo(event, step.pk, by=ORGANISER)


def test_the_desk_cannot_undo_an_organisers_change(event):
    step = remove(event, [1], by=ORGANISER)
    with pytest.raises(Conflict):
        undo(event, step.pk, by=Actor("door", Role.DESK))
    assert event.players.count() == 7


def test_undoing_a_removal_brings_everything_back(event):
    edit(player(event, 1), apart=[2, 5], paid=True, note="Late", fixed_table=1, by=ORGANISER)
    before = list(event.players.values()), inputs.wishes_data(event)
    step = remove(event, [1, 2], by=ORGANISER)
    assert entered(event, "number") == [3, 4, 5, 6, 7, 8]
    undo(event, step.pk, by=ORGANISER)
    assert (list(event.players.values()), inputs.wishes_data(event)) == before


def test_undoing_a_removal_copes_with_what_was_entered_since(event):
    step = remove(event, [7, 8], by=ORGANISER)
    add(event, "Newcomer", number=7)
    add(event, "Player 8", number=8)
    undo(event, step.pk, by=ORGANISER)
    assert entered(event, "number", "name")[6:] == [
        (7, "Newcomer"),
        (8, "Player 8"),
        (9, "Player 7"),
    ]


def test_one_seated_player_stops_the_whole_removal(event):
    draw(event)
    add(event, "Latecomer")
    with pytest.raises(Conflict, match="Player 1 has been seated"):
        remove(event, [1, 9], by=ORGANISER)
    assert entered(event, "withdrawn") == [False] * 9


def test_a_player_who_is_only_in_sittings_published_ahead_can_be_removed(event):
    drafts.publish_draft(event, drawing.make_draft(event).stamp, whole_stage=True, by=ORGANISER)
    assert add(event, "Mistake").seats.count() == 2
    remove(event, [9], by=ORGANISER)
    assert [sitting.seats.count() for sitting in event.sittings.all()] == [8, 8, 8]


def test_a_draft_goes_with_a_player_who_was_in_it(event):
    drawing.make_draft(event)
    remove(event, [1], by=ORGANISER)
    assert not Draft.objects.exists()


def test_a_replacement_takes_the_seat_and_payment_but_not_the_wishes(event):
    edit(player(event, 1), paid=True, apart=[5], note="Deaf", category="Junior", by=ORGANISER)
    draw(event, tables=[[1, 2, 3, 4], [5, 6, 7, 8]])
    before = list(event.players.values()), inputs.wishes_data(event)
    step = replace(player(event, 1), "Åse Vik", "Selbu", by=ORGANISER)
    new = player(event, 1)
    assert (new.label, new.paid, new.checked_in) == ("Åse Vik", True, True)
    assert (new.note, new.category, new.apart.count(), new.seats.count()) == ("", "", 0, 1)
    assert [table.reprint for table in event.tables.all()] == [True, False]
    undo(event, step.pk, by=ORGANISER)
    assert (list(event.players.values()), inputs.wishes_data(event)) == before


def test_scores_never_change_hands(event):
    tables = draw(event, tables=[[1, 2, 3, 4], [5, 6, 7, 8]])
    step = replace(player(event, 1), "Åse Vik", by=ORGANISER)
    play(tables[0], 1)
    with pytest.raises(Conflict, match="Åse Vik has begun to play"):
        undo(event, step.pk, by=ORGANISER)
    with pytest.raises(Conflict, match="Player 2 has begun to play"):
        replace(player(event, 2), "Ola Li", by=ORGANISER)
