import pytest

from tests.support.building import BY, SHORT, draw, new_event, player, save
from tests.support.registering import entered, open_form, sign_up
from tests.support.storage import everything_stored
from tournaments.players import privacy
from tournaments.players.editing import edit
from tournaments.players.entering import add_player
from tournaments.players.removing import remove
from tournaments.sheets import adjustments


@pytest.fixture
def event(organiser):
    event = new_event(organiser, 1, rules=SHORT)
    add_player(event, "Ola Hansen", **BY)
    open_form(event)
    sign_up(event, "Nina Hansen", contact="nina.hansen@example.no")
    return event


def anonymise(event, number):
    return [mention.text for mention in privacy.anonymise(player(event, number), **BY)]


def test_other_peoples_names_and_contacts_stay_and_are_listed(event):
    edit(player(event, 1), note="Ola Nilsen og Per Hansen", **BY)
    sign_up(event, "Eva Moe", contact="Ring Ola Hansen")
    edit(player(event, 4), note="Kjører med ola hansen", **BY)
    left = ["Ola Nilsen og Per Hansen", "nina.hansen@example.no", "Ring Ola Hansen"]
    assert anonymise(event, 2) == left
    assert entered(event, "name", "note") == [
        ("Player 1", left[0]),
        ("Anonym 2", ""),
        ("Nina Hansen", ""),
        ("Eva Moe", "Kjører med Anonym 2"),
    ]
    assert [row.contact for row in event.sign_ups.all()] == left[1:]


@pytest.mark.parametrize("name", ["None", "Paid", "Kari"])
def test_a_fact_of_the_history_is_no_mention(event, name):
    edit(player(event, 2), name=name, paid=True, **BY)
    save(draw(event)[0], 1, [1, 1, 0], [1, 0, 0])
    before = list(event.changes.values())
    anonymise(event, 2)
    assert list(event.changes.values())[:-1] == before


def test_the_list_is_kept_without_the_name(event):
    anonymise(event, 2)
    assert [one.text for one in privacy.mentions(player(event, 2))] == ["nina.hansen@example.no"]
    assert "olahansen" not in everything_stored().lower().replace(" ", "")


def test_a_text_stays_listed_when_another_name_in_it_is_replaced(event):
    edit(player(event, 1), note="Ola kjører Nina Hansen", **BY)
    anonymise(event, 2)
    anonymise(event, 3)
    assert [one.text for one in privacy.mentions(player(event, 2))] == ["Ola kjører Anonym 3"]


def test_the_reason_for_the_players_own_adjustment_loses_their_first_name(event):
    sitting = draw(event)[0].sitting
    adjustments.adjust(sitting, player(event, 2), -5, "Ola revoked", **BY)
    assert anonymise(event, 2) == ["nina.hansen@example.no"]
    assert event.adjustments.get().reason == "Anonym 2 revoked"


def test_an_edited_text_is_not_kept_for_undo(event):
    for number in (1, 3):
        edit(player(event, number), note="Olas nabo", **BY)
    note, _contact = privacy.anonymise(player(event, 2), **BY)
    remove(event, [1], **BY)
    privacy.reword(player(event, 2), {note.key: "En nabo"}, **BY)
    assert "Olas" not in everything_stored()
