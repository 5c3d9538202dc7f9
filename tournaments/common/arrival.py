"""When a request came, which for one that has queued is long before Django sees it."""

import time
from typing import Any

from django.http import HttpRequest

_ARRIVED = "bondebridge.arrived"


def note_arrival(scope: dict[str, Any]) -> None:
    scope[_ARRIVED] = time.perf_counter()


def arrived_at(request: HttpRequest) -> float:
    """By `time.perf_counter`. A request that has not queued arrives when this is first asked."""
    scope = request.META.setdefault("asgi.scope", {})
    if _ARRIVED not in scope:
        note_arrival(scope)
    return float(scope[_ARRIVED])
