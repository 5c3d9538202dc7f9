import pytest

from tests.support.building import BY, TRICKS_COUNT, new_event, play_results, player
from tournaments.events import finishing
from tournaments.events.changed_winners import changed_winners
from tournaments.sheets.adjustments import adjust


@pytest.mark.parametrize(("winner", "former", "prizes"), [(1, [], []), (2, [2], [""])])
def test_a_tie_that_a_correction_ends_had_belonged_to_the_play_offs_winner(
    organiser, winner, former, prizes
):
    event = new_event(organiser, 3, rules=TRICKS_COUNT, stages=[{"sitting_count": 1}])
    (table,) = play_results(event, {1: 4, 2: 4, 3: 2})
    finishing.finish(event, **BY)
    finishing.settle_first_place(event, winner, **BY)
    adjust(table.sitting, player(event, 1), 1, "Miscount", **BY)
    event.refresh_from_db()

    changed = changed_winners(event)
    assert ([one.number for one in changed.former_leaders], changed.prizes) == (former, prizes)
