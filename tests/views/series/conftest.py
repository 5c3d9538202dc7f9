import pytest

from tests.support.seasons import ANNE, BERIT, VIGDIS, held_night
from tournaments.series.details import create_series


@pytest.fixture
def series(organiser):
    """With one night played. Anne, Vigdis and Berit are persons 1, 2 and 3."""
    made = create_series(organiser, "Selbu", best=1)
    held_night(organiser, made, 6, {ANNE: 5, VIGDIS: 3, BERIT: 2})
    return made
