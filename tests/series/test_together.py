"""Several people write to a series and its nights at once."""

import pytest

from tests.support.building import BY
from tests.support.seasons import ANNE, BERIT, CATO, VIGDIS, day, import_night, new_night, roster
from tests.support.threads import together
from tournaments.models import Event, Series
from tournaments.players import entering
from tournaments.series import people, shared_code
from tournaments.series.events import next_night, set_series
from tournaments.series.privacy import anonymise_person

pytestmark = pytest.mark.usefixtures("transactional_db")


def test_nobody_deadlocks_and_a_name_entered_everywhere_is_one_person(organiser, series):
    for number in (1, 2, 3):
        new_night(organiser, series, number, [ANNE, BERIT, VIGDIS])
    new_night(organiser, None, 4, [CATO])

    def night(number):
        return Event.objects.get(date=day(number))

    writes = [
        lambda _series: entering.add_player(night(1), CATO, **BY),
        lambda _series: entering.add_player(night(2), CATO, **BY),
        lambda _series: set_series(night(3), None, **BY),
        lambda _series: shared_code.turn_on(night(2), **BY),
        lambda own: set_series(night(4), own, **BY),
        lambda own: import_night(own, 5, {CATO: 1}),
        lambda own: next_night(own, day(6), **BY),
        lambda own: people.edit_person(own, 2, name="Berit Nygård"),
        lambda own: anonymise_person(own, 3, user=organiser, **BY),
    ]
    done = together(lambda n: writes[n](Series.objects.get()), len(writes))

    assert len(done) == len(writes)
    assert roster(series) == [ANNE, "Anonym 3", "Berit Nygård", CATO]
    assert not Event.objects.filter(players__name=VIGDIS).exists()
