"""A page of the players that a request searches for."""

from dataclasses import dataclass

from django.core.paginator import Page, Paginator
from django.db.models import Count, Q
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from tournaments.common import limits
from tournaments.models import Event, Player
from tournaments.models.players import IN_PLAY
from tournaments.players.search import in_order, search

_FILTERS = {
    "": (_("Everyone"), Q()),
    "missing": (_("Not checked in"), IN_PLAY & Q(checked_in=False)),
    "unpaid": (_("Not paid"), IN_PLAY & Q(paid=False)),
}


@dataclass(frozen=True)
class Listing:
    query: str
    show: str
    page: Page[int]
    players: list[Player]
    filters = {key: label for key, (label, _filter) in _FILTERS.items()}


def matches(event: Event, asked: QueryDict) -> list[int]:
    _label, wanted = _FILTERS.get(asked.get("show", ""), _FILTERS[""])
    return search(event.players.filter(wanted), asked.get("q", "")[: limits.NAME_LENGTH])


def listing(event: Event, asked: QueryDict, per_page: int) -> Listing:
    page = Paginator(matches(event, asked), per_page).get_page(asked.get("page"))
    return Listing(asked.get("q", ""), asked.get("show", ""), page, in_order(event, list(page)))


def counts(event: Event) -> dict[str, int]:
    return event.players.aggregate(
        entered=Count("pk"),
        playing=Count("pk", filter=IN_PLAY),
        present=Count("pk", filter=IN_PLAY & Q(checked_in=True)),
    )
