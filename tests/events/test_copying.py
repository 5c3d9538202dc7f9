import pytest

from tests.support.building import BY, SHORT, draw, new_event, player
from tests.support.registering import entered
from tests.support.replies import text, words
from tournaments.events.copying import notes_on_copy
from tournaments.events.format import change_event, change_stage
from tournaments.models import Event
from tournaments.players import privacy
from tournaments.players.editing import edit

NOTES = [
    "The format was changed after the first draw, and the copy has it as it is now: 2 sittings "
    "of 3 rounds, then 1 sitting of 3 rounds. Look it over in the copy's settings.",
    "1 anonymised player is left out of the copy.",
]


@pytest.fixture
def event(organiser):
    return new_event(organiser, 4, stages=[{"sitting_count": 3}, {"sitting_count": 1, "cut": 2}])


@pytest.fixture
def shortened(event):
    edit(player(event, 1), apart=[2, 3], **BY)
    draw(event)
    change_event(event, rules=SHORT, **BY)
    change_stage(event.stages.first(), sitting_count=2, **BY)
    privacy.anonymise(player(event, 2), **BY)


def test_the_page_says_before_and_after_what_the_copy_gets(pages, shortened):
    address = "/o/selbu-open/settings/copy/"
    before = text(pages, address)
    after = words(pages.post(address, {"name": "Next", "with_players": "on"}, follow=True).text)
    assert all(note in before and note in after for note in NOTES)
    copy = Event.objects.get(slug="next")
    assert entered(copy, "number") == [1, 3, 4]
    assert list(player(copy, 1).apart.all()) == [player(copy, 3)]


@pytest.mark.parametrize(("with_players", "notes"), [(True, NOTES), (False, NOTES[:1])])
def test_the_api_says_it_too(api, shortened, with_players, notes):
    sent = {"name": "Next", "with_players": with_players}
    assert api.post("/api/v1/events/selbu-open/copy/", sent).json()["notes"] == notes


def test_a_format_that_was_settled_before_the_draw_needs_no_word(event):
    change_event(event, rules=SHORT, **BY)
    draw(event)
    assert notes_on_copy(event, with_players=True) == []
