"""Draws and lots are the same in every run. Keys, codes and stamps stay random."""

import secrets
from functools import wraps
from random import Random

import pytest
from hypothesis import HealthCheck, settings

from scoring import seating

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _same_seeds(monkeypatch):
    """The site picks its seeds, and nothing else, with `randbelow`."""
    monkeypatch.setattr(secrets, "randbelow", Random(0).randrange)


@pytest.fixture(scope="session", autouse=True)
def _each_plan_searched_once():
    """Hundreds of tests draw the same few players, and the search is slowest for so few."""
    search, plans = seating.plan, {}

    @wraps(search)
    def plan(*arguments, **options):
        if (key := repr((arguments, options))) not in plans:
            plans[key] = search(*arguments, **options)
        return plans[key]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(seating, "plan", plan)
        yield
