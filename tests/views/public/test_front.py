import re
from datetime import timedelta

from django.utils import timezone

from tests.support.storage import queries
from tournaments.models import Event


def past_events(numbers):
    """Two by two, they finished at the same moment."""
    start = timezone.now() - timedelta(days=1000)
    same = {"rules": {}, "ranking": [], "listed": True, "visibility": "hidden"}
    Event.objects.bulk_create(
        Event(slug=f"cup-{n}", name=f"Cup {n}", finished_at=start + timedelta(n // 2), **same)
        for n in numbers
    )


def test_every_past_event_is_reached_once_with_the_latest_first(visitor):
    past_events(range(45))
    found, link = [], "?page=1"
    while link:
        text = visitor.get(f"/{link}").text
        found.append([int(number) for number in re.findall(r">Cup (\d+)<", text)])
        link = "".join(re.findall(r'href="([^"]+)">Next page', text))
    assert found == [[*range(44, 24, -1)], [*range(24, 4, -1)], [4, 3, 2, 1, 0]]
    assert "Cup 44" in visitor.get("/?page=x").text
    assert "Cup 0" in visitor.get("/?page=99").text


def test_few_events_have_no_pager_and_many_take_no_more_queries(visitor):
    past_events(range(20))
    assert "Next page" not in visitor.get("/").text
    few = queries(visitor.get, "/")
    past_events(range(20, 200))
    assert queries(visitor.get, "/") == few
