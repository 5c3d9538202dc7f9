from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

_Ranked = TypeVar("_Ranked")


def shared_ranks(
    ordered: Iterable[_Ranked], key: Callable[[_Ranked], object]
) -> Iterator[tuple[int, _Ranked]]:
    """Each item with its rank. Those with equal keys share one: 1, 2, 2, 4."""
    rank, last = 0, object()
    for position, item in enumerate(ordered, 1):
        if key(item) != last:
            rank, last = position, key(item)
        yield rank, item
