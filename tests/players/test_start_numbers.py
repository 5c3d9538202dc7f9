import pytest

from tests.support.building import BY, new_event
from tests.support.registering import open_form, sign_up
from tournaments.archiving.export import export_event
from tournaments.archiving.loading import load
from tournaments.common import limits
from tournaments.common.exceptions import Refused
from tournaments.players import sign_ups
from tournaments.players.entering import add_player
from tournaments.players.removing import remove


@pytest.fixture
def event(organiser):
    return new_event(organiser, 3)


def test_a_waiter_does_not_get_the_number_of_one_who_cancels(event):
    open_form(event, cap=4)
    last, _waiter = sign_up(event, "Åse Vik"), sign_up(event, "Ola Li")
    sign_ups.cancel(last)
    assert event.players.get(name="Ola Li").number == 5


def test_an_archive_remembers_the_numbers_that_are_used_up(event, organiser):
    remove(event, [2, 3], **BY)
    assert add_player(load(export_event(event), organiser).event, "Åse Vik", **BY).number == 4


def test_a_public_archive_remembers_them_too_and_passes_them_on(event, organiser):
    remove(event, [3], **BY)
    for public in (True, False, True):
        event = load(export_event(event, public=public), organiser).event
    assert add_player(event, "Åse Vik", **BY).number == 4


def test_a_gap_that_someone_has_had_is_passed_over(event, monkeypatch):
    monkeypatch.setattr(limits, "START_NUMBER", 5)
    add_player(event, "Åse Vik", number=5, **BY)
    remove(event, [2], **BY)
    assert add_player(event, "Ola Li", **BY).number == 4
    with pytest.raises(Refused, match="Every start number has been used"):
        add_player(event, "Eva Moe", **BY)
    assert add_player(event, "Eva Moe", number=2, **BY).number == 2
