"""People last from night to night, and two become one only when someone says so."""

import pytest

from tests.support.building import BY, draw, player
from tests.support.registering import open_form, sign_up
from tests.support.seasons import (
    ANNE,
    BERIT,
    CATO,
    VIGDIS,
    day,
    held_night,
    import_night,
    new_night,
    number_of,
    people_of,
    play_night,
    roster,
    scores,
)
from tournaments.common.exceptions import Conflict, Gone, Refused
from tournaments.events.copying import copy_event
from tournaments.events.undo import undo
from tournaments.models import Likeness
from tournaments.players import editing, entering, removing
from tournaments.players.roster import Roster
from tournaments.players.spelling import CloseNames
from tournaments.series import people, questions
from tournaments.series.events import next_night, set_series

WOLD = "Vigdis Wold"


def asked(series):
    return [(str(one.newcomer), str(one.known)) for one in questions.open_questions(series.pk)]


@pytest.mark.parametrize(
    ("name", "close"),
    [
        *((one, True) for one in (WOLD, "Vold, Vigdis", "Vigdis Marie Vold", "V. Vold", "Vigdis")),
        *((one, True) for one in ("Vigids Vold", "VigdisVold", "Vigdis Volde")),
        *((one, False) for one in ("Vigdis Lien", "Vidar Vold", "Vigdis Vold 2", "Vold", "?")),
    ],
)
def test_which_names_are_close(name, close):
    assert any(CloseNames([(VIGDIS, True)]).to(name)) is close
    assert any(CloseNames([(name, True)]).to(VIGDIS)) is close


def test_the_next_night_has_the_last_format_and_the_roster_with_its_wishes(organiser, series):
    import_night(series, 1, {"Åse Vik": 1, "Zara Ek": 2})
    last = held_night(organiser, series, 6, {BERIT: 7, ANNE: 3}, venue="Selbu", table_size=3)
    editing.edit(player(last, 1), fixed_table=1, category="Senior", apart=[2], paid=True, **BY)
    people.edit_person(series, number_of(series, "Zara Ek"), active=False)

    event = next_night(series, day(20), **BY)

    assert (event.name, event.date, event.series) == ("Selbu BK 20. januar 2026", day(20), series)
    assert (event.venue, event.table_size, event.rules) == ("Selbu", 3, last.rules)
    assert list(event.players.values_list("name", "checked_in", "paid", "fixed_table")) == [
        (ANNE, False, False, None),
        (BERIT, False, False, 1),
        ("Åse Vik", False, False, None),
    ]
    assert [one.name for one in player(event, 1).apart.all()] == [BERIT]
    play_night(event, {ANNE: 6, "Åse Vik": 4})
    assert [row[1:] for row in scores(series)][:2] == [(ANNE, 100), (BERIT, 100)]
    assert copy_event(event, organiser, "Rehearsal", with_players=True).series is None


def test_a_close_name_is_another_person_until_merged_and_can_be_parted(organiser, series):
    held_night(organiser, series, 6, {VIGDIS: 7, ANNE: 3})
    held_night(organiser, series, 13, {WOLD: 7, "ANNE  LIEN": 3})
    apart = [(1, VIGDIS, 100), (1, WOLD, 100), (3, ANNE, 0)]
    assert (scores(series), asked(series)) == (apart, [(WOLD, VIGDIS)])

    questions.answer(series, questions.open_questions(series.pk)[0].pk, same=True, **BY)
    assert (scores(series), asked(series)) == ([(1, VIGDIS, 200), (2, ANNE, 0)], [])
    import_night(series, 20, {WOLD: 1})
    assert (scores(series)[0], asked(series)) == ((1, VIGDIS, 300), [])

    people.part(series, number_of(series, WOLD), **BY)
    assert scores(series) == [(1, WOLD, 200), (2, VIGDIS, 100), (3, ANNE, 0)]


def test_two_who_have_played_on_one_night_are_two_people(organiser, series):
    event = new_night(organiser, series, 6, [VIGDIS, WOLD])
    assert asked(series) == [(WOLD, VIGDIS)]
    play_night(event, {VIGDIS: 7, WOLD: 3})
    assert asked(series) == []
    with pytest.raises(Conflict, match=r"both played on Jan\. 6, 2026"):
        people.merge(series, 1, 2, **BY)
    with pytest.raises(Refused, match="two different people"):
        people.merge(series, 1, 1, **BY)


def test_a_merge_leaves_one_entry_in_tonights_list_with_the_ticks(organiser, series):
    held_night(organiser, series, 6, {VIGDIS: 7, ANNE: 3})
    event = next_night(series, day(13), **BY)
    entering.add_player(event, WOLD, paid=True, note="Came late", **BY)

    people.merge(series, number_of(series, WOLD), number_of(series, VIGDIS), **BY)

    assert list(event.players.values_list("name", "checked_in", "paid", "note")) == [
        (ANNE, False, False, ""),
        (VIGDIS, True, True, "Came late"),
    ]


def test_the_roster_follows_the_entry_list_and_its_undos(organiser, series, data_folder):
    import_night(series, 1, {WOLD: 1, ANNE: 2})
    event = next_night(series, day(6), **BY)
    entering.add_player(event, BERIT, **BY)
    before = [ANNE, BERIT, WOLD]
    for change, after in (
        (lambda: editing.edit(player(event, 2), name=VIGDIS, **BY), [ANNE, BERIT, VIGDIS]),
        (lambda: editing.edit(player(event, 2), name=CATO, **BY), [ANNE, BERIT, CATO, WOLD]),
        (lambda: editing.replace(player(event, 2), VIGDIS, **BY), [ANNE, BERIT, VIGDIS, WOLD]),
        (lambda: editing.replace(player(event, 3), CATO, **BY), [ANNE, CATO, WOLD]),
        (lambda: removing.remove(event, [2, 3], **BY), [ANNE, WOLD]),
    ):
        remembered = change()
        assert roster(series) == after
        assert undo(event, remembered.pk, **BY) == []
        assert roster(series) == before
        assert people_of(event)[2].number == 1


def test_namesakes_stay_apart_from_night_to_night(organiser, series):
    event = new_night(organiser, None, 6, [ANNE, ANNE])
    set_series(event, series, **BY)
    following = next_night(series, day(13), **BY)
    assert [one.number for one in people_of(following).values()] == [1, 2]
    entering.add_player(following, ANNE, "Tydal", **BY)
    assert (f"{ANNE} (Tydal)", ANNE) in asked(series)


def test_a_change_in_an_old_night_brings_back_no_name_that_the_roster_has_replaced(
    organiser, series
):
    old = new_night(organiser, series, 6, [BERIT])
    people.edit_person(series, number_of(series, BERIT), name="Berit Nygård")
    editing.edit(old.players.get(), club="Selbu", **BY)
    assert [str(person) for person in series.people.all()] == ["Berit Nygård (Selbu)"]


def test_parting_puts_back_the_entry_that_the_merge_took_off_tonights_list(series):
    import_night(series, 6, {ANNE: 1, BERIT: 2})
    import_night(series, 13, {CATO: 1, BERIT: 2})
    tonight = next_night(series, day(20), **BY)
    editing.edit(tonight.players.get(name=ANNE), checked_in=True, **BY)
    people.merge(series, number_of(series, CATO), number_of(series, ANNE), **BY)
    assert tonight.players.count() == 2
    people.part(series, number_of(series, CATO), **BY)
    listed = tonight.players.values_list("name", "checked_in")
    assert list(listed) == [(ANNE, True), (BERIT, False), (CATO, False)]
    assert roster(series) == [ANNE, BERIT, CATO]


@pytest.mark.parametrize("both_signed_up", [False, True])
def test_parting_gives_each_their_own_ticks_and_sign_up_back(organiser, series, both_signed_up):
    event = new_night(organiser, series, 6, [] if both_signed_up else [VIGDIS])
    open_form(event, cap=2)
    for name in [VIGDIS] * both_signed_up + [WOLD, ANNE]:
        sign_up(event, name)
    editing.edit(player(event, 2), checked_in=True, paid=True, note="Cash", **BY)

    def entries():
        fields = ("number", "name", "checked_in", "paid", "note", "sign_up__name")
        return list(event.players.values_list(*fields))

    before = entries()
    people.merge(series, number_of(series, WOLD), number_of(series, VIGDIS), **BY)
    assert [row[:4] for row in entries()] == [(1, VIGDIS, True, True), (3, ANNE, False, False)]
    people.part(series, number_of(series, WOLD), **BY)
    assert entries() == before
    assert [row.state for row in event.sign_ups.filter(name=ANNE)] == ["waiting"]
    assert not event.sign_ups.filter(cancelled=True)


def test_a_merge_keeps_the_entry_that_is_not_withdrawn(organiser, series):
    event = new_night(organiser, series, 6, [VIGDIS, WOLD])
    editing.edit(player(event, 1), withdrawn=True, **BY)
    people.merge(series, number_of(series, WOLD), number_of(series, VIGDIS), **BY)
    assert list(event.players.values_list("number", "withdrawn")) == [(2, False)]


def test_a_regular_who_was_not_ticked_can_stand_in_and_that_can_be_undone(series):
    import_night(series, 6, {ANNE: 1, BERIT: 2, CATO: 3, VIGDIS: 4})
    tonight = next_night(series, day(20), **BY)
    editing.set_for_all(tonight, [1, 2, 3], "checked_in", True, **BY)
    (table,) = draw(tonight)
    listed = tonight.players.values_list("number", "name", "checked_in", "person_key")
    before = list(listed.all())
    with pytest.raises(Refused, match="start number 2"):
        editing.replace(player(tonight, 1), BERIT, **BY)

    replaced = editing.replace(player(tonight, 1), "vigdis vold", **BY)

    assert {seat.player.name for seat in table.seats.all()} == {VIGDIS, BERIT, CATO}
    assert list(listed.all()) == [(1, VIGDIS, True, before[3][3]), *before[1:3]]
    undo(tonight, replaced.pk, **BY)
    assert list(listed.all()) == before
    assert roster(series) == [ANNE, BERIT, CATO, VIGDIS]


def test_a_page_from_before_a_merge_does_not_reach_the_other_person(organiser, series, client):
    for number, name in enumerate([VIGDIS, WOLD, ANNE], 6):
        import_night(series, number, {name: 1})
    people.merge(series, 2, 1, **BY)
    client.force_login(organiser)
    forms = ("", {"into": 3}), ("", {"name": CATO}), ("anonymise/", {"sure": "on"})
    for path, sent in forms:
        address = f"/series/{series.slug}/roster/2/{path}"
        page = client.post(address, sent, follow=True, headers={"Accept-Language": "en"})
        assert f"has been merged with {VIGDIS}." in page.text
    assert roster(series) == [ANNE, VIGDIS]
    assert series.people.get(number=2).name == WOLD


@pytest.mark.parametrize("is_listed", [True, False])
def test_a_no_at_the_door_holds_for_a_spelling_that_was_once_merged(
    organiser, series, client, is_listed
):
    import_night(series, 6, {VIGDIS: 2, ANNE: 1})
    held_night(organiser, series, 13, {WOLD: 7, ANNE: 3})
    people.merge(series, number_of(series, WOLD), number_of(series, VIGDIS), **BY)
    people.edit_person(series, number_of(series, VIGDIS), active=is_listed)
    tonight = next_night(series, day(20), **BY)
    client.force_login(organiser)
    answer = {"name": WOLD, "asked": WOLD, "same": "no"}
    client.post(f"/o/{tonight.slug}/check-in/walk-in/", answer)
    play_night(tonight, {WOLD: 7, ANNE: 3})
    assert (scores(series), asked(series)) == ([(1, VIGDIS, 200), (2, WOLD, 100), (3, ANNE, 0)], [])
    assert questions.candidates(Roster(series.pk), WOLD, "") == []


def test_two_who_met_in_an_added_event_are_two_though_their_names_were_merged(organiser, series):
    import_night(series, 6, {VIGDIS: 1})
    import_night(series, 13, {WOLD: 1})
    people.merge(series, number_of(series, WOLD), number_of(series, VIGDIS), **BY)
    set_series(held_night(organiser, None, 20, {WOLD: 5, ANNE: 3, VIGDIS: 2}), series, **BY)
    assert scores(series) == [(1, VIGDIS, 200), (2, WOLD, 100), (3, ANNE, 50)]


def test_a_night_is_not_put_back_while_two_of_its_players_are_merged(organiser, series):
    night = held_night(organiser, series, 6, {ANNE: 5, BERIT: 3, CATO: 2})
    import_night(series, 13, {ANNE: 1})
    import_night(series, 20, {BERIT: 1})
    set_series(night, None, **BY)
    people.merge(series, number_of(series, BERIT), number_of(series, ANNE), **BY)
    with pytest.raises(Conflict, match=f"{BERIT} and {ANNE} both played in Night 6"):
        set_series(night, series, **BY)
    assert not series.events.exists()
    people.part(series, number_of(series, BERIT), **BY)
    set_series(night, series, **BY)
    assert scores(series) == [(1, ANNE, 200), (2, BERIT, 150), (3, CATO, 0)]


def test_a_yes_closes_the_newcomers_other_questions_until_it_is_undone(series):
    for number, name in enumerate((VIGDIS, "Vigdis Vald", WOLD), 1):
        import_night(series, number, {name: 1})
    Likeness.objects.all().delete()
    vold, vald, wold = series.people.all()
    first, second = (Likeness.objects.create(newcomer=wold, known=one) for one in (vold, vald))
    questions.answer(series, first.pk, same=True, **BY)
    assert asked(series) == []
    with pytest.raises(Gone):
        questions.answer(series, second.pk, same=True, **BY)
    people.part(series, wold.number, **BY)
    assert asked(series) == [(WOLD, "Vigdis Vald")]


def test_classes_and_wishes_outlast_a_night_that_lacks_the_person(organiser, series):
    first = new_night(organiser, series, 6, [ANNE, BERIT, CATO])
    editing.edit(player(first, 1), category="Junior", fixed_table=1, apart=[2], **BY)
    editing.edit(player(first, 3), category="Junior", **BY)
    final = new_night(organiser, series, 13, [BERIT, CATO])
    editing.edit(player(final, 2), category="Veteran", **BY)

    night = next_night(series, day(20), **BY)

    rows = night.players.values_list("name", "category", "fixed_table", "apart__name")
    assert list(rows) == [
        (ANNE, "Junior", 1, BERIT),
        (BERIT, "", None, ANNE),
        (CATO, "Veteran", None, None),
    ]


def test_a_hidden_night_does_not_hide_the_next(organiser, series):
    new_night(organiser, series, 6, [ANNE], visibility="hidden")
    assert next_night(series, day(13), **BY).visibility == "live"
    new_night(organiser, series, 14, [ANNE], visibility="confirmed")
    new_night(organiser, series, 15, [ANNE], visibility="hidden")
    assert next_night(series, day(20), **BY).visibility == "confirmed"


def wishes_in(event):
    return list(event.players.values_list("name", "keeps_score", "fixed_table", "apart__name"))


@pytest.fixture
def wishing(organiser, series):
    """A night that lists Anne, Berit and Vigdis, who has wishes."""
    first = new_night(organiser, series, 6, [ANNE, BERIT, VIGDIS])
    editing.edit(player(first, 3), keeps_score=True, fixed_table=1, apart=[1], **BY)
    return next_night(series, day(13), **BY)


@pytest.mark.parametrize("finished", [False, True])
def test_wishes_outlast_a_night_that_was_played_under_another_spelling(series, wishing, finished):
    expected = wishes_in(wishing)
    entering.add_player(wishing, WOLD, **BY)
    if finished:
        play_night(wishing, {ANNE: 5, BERIT: 3, WOLD: 2})
    else:
        editing.set_for_all(wishing, [1, 2], "checked_in", True, **BY)
        draw(wishing)
    before = wishes_in(wishing)
    people.merge(series, number_of(series, WOLD), number_of(series, VIGDIS), **BY)
    assert wishes_in(next_night(series, day(20), **BY)) == expected
    people.part(series, number_of(series, WOLD), **BY)
    assert wishes_in(wishing) == before


def test_a_regular_who_takes_anothers_place_brings_their_wishes(wishing):
    before = wishes_in(wishing)
    handed_over = editing.replace(player(wishing, 2), VIGDIS, **BY)
    assert wishes_in(wishing) == [(ANNE, False, None, VIGDIS), (VIGDIS, True, 1, ANNE)]
    undo(wishing, handed_over.pk, **BY)
    assert wishes_in(wishing) == before
