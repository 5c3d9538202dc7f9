"""Diplomas: for the prize list, or for the best of everyone or of one class."""

from collections.abc import Sequence

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from tournaments.common.exceptions import Conflict
from tournaments.core.access import VisibleScores
from tournaments.models import Prize
from tournaments.printing.builder import DocumentBuilder, with_builder
from tournaments.printing.document import Document, Page
from tournaments.printing.fitting import fitted
from tournaments.printing.results import has_games_left
from tournaments.standings.prizes import Award, Place, Winner, awards, awards_of
from tournaments.standings.ranking import standings


@with_builder
def for_the_best(builder: DocumentBuilder, places: int, category: str = "") -> Document:
    """All who share a place get one."""
    among = Prize.Among.CLASS if category else Prize.Among.EVERYONE
    prize = Prize(title=category, among=among, name=category, places=places)
    (award,) = awards_of(builder.event, standings(builder.event), [prize])
    return _diplomas(builder, [(award, place) for place in award.places])


@with_builder
def for_the_prizes(builder: DocumentBuilder) -> Document:
    """In the order that they are handed out."""
    listed = reversed(awards(builder.event, VisibleScores.ALL))
    return _diplomas(builder, [(one, place) for one in listed for place in reversed(one.places)])


def _diplomas(builder: DocumentBuilder, places: Sequence[tuple[Award, Place]]) -> Document:
    if not places:
        raise Conflict(_("There are no results to give diplomas for yet."), code="no_results")
    frame = builder.render(
        "diploma_frame",
        event_name=fitted(builder.event.title, 150, 18, 22),
        when_and_where=fitted(builder.when_and_where, 150, 11, 12),
        provisional=has_games_left(builder.event),
    )
    pages = [
        Page(_front(builder, award.prize.title, winner, len(place.winners) > 1), frame)
        for award, place in places
        for winner in place.winners
    ]
    return builder.document(_("Diplomas"), "diplomas", pages)


def _front(builder: DocumentBuilder, title: str, winner: Winner, shared: bool) -> str:
    player = winner.player
    return builder.render(
        "diploma",
        name=fitted(player.name if player else winner.label, 150, 27, 36),
        club=fitted(player.club if player else winner.detail, 150, 12, 14),
        category=title and fitted(title, 110, 10, 22),
        rank=_ordinal(winner.place),
        shared=shared,
    )


def _ordinal(number: int) -> str:
    if get_language() != "en":
        return f"{number}."
    endings = {} if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}
    return f"{number}{endings.get(number % 10, 'th')}"
