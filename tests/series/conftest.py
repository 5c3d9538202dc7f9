import pytest

from tournaments.series.details import create_series


@pytest.fixture
def series(organiser):
    return create_series(organiser, "Selbu BK")
