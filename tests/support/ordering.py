"""Long files first, so that the workers have only short ones left to share at the end."""

import pytest

_LONGEST_FIRST = (
    "journeys/",
    "guards/",
    "events/random_day",
    "benchmarks/",
    "test_",
    "printing/",
    "site/",
    "",
)


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    def turn(item):
        name = item.nodeid.removeprefix("tests/")
        return [name.startswith(start) for start in _LONGEST_FIRST].index(True), item.path

    items.sort(key=turn)
