"""Diplomas: for the prize list, or for the best of everyone or of one class."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from tournaments.common.exceptions import Conflict
from tournaments.core.access import VisibleScores
from tournaments.models import Event, Prize
from tournaments.printing.builder import Builder, DocumentBuilder, with_builder
from tournaments.printing.document import Document, Page
from tournaments.printing.fitting import fitted
from tournaments.printing.results import has_games_left
from tournaments.standings.prizes import Award, Place, awards, awards_of
from tournaments.standings.ranking import standings


class Diploma(NamedTuple):
    name: str
    club: str
    title: str
    place: int
    shared: bool


def for_the_best(event: Event, places: int, category: str = "") -> Document:
    """All who share a place get one."""
    among = Prize.Among.CLASS if category else Prize.Among.EVERYONE
    prize = Prize(title=category, among=among, name=category, places=places)
    (award,) = awards_of(event, standings(event), [prize])
    return _for_places(event, [(award, place) for place in award.places])


def for_the_prizes(event: Event) -> Document:
    """In the order that they are handed out."""
    listed = reversed(awards(event, VisibleScores.ALL))
    return _for_places(event, [(one, place) for one in listed for place in reversed(one.places)])


def _for_places(event: Event, places: Sequence[tuple[Award, Place]]) -> Document:
    if not places:
        raise no_results()
    return _diplomas(event, places)


@with_builder
def _diplomas(builder: DocumentBuilder, places: Sequence[tuple[Award, Place]]) -> Document:
    awarded = [
        Diploma(
            one.player.name if one.player else one.label,
            one.player.club if one.player else one.detail,
            award.prize.title,
            one.place,
            shared=len(place.winners) > 1,
        )
        for award, place in places
        for one in place.winners
    ]
    return diplomas(builder, awarded, provisional=has_games_left(builder.event))


def no_results() -> Conflict:
    return Conflict(_("There are no results to give diplomas for yet."), code="no_results")


def diplomas(builder: Builder, awarded: Sequence[Diploma], *, provisional: bool) -> Document:
    frame = builder.render(
        "diploma_frame",
        event_name=fitted(builder.name, 150, 18, 22),
        when_and_where=fitted(builder.when_and_where, 150, 11, 12),
        provisional=provisional,
    )
    pages = [Page(_front(builder, diploma), frame) for diploma in awarded]
    return builder.document(_("Diplomas"), "diplomas", pages)


def _front(builder: Builder, diploma: Diploma) -> str:
    return builder.render(
        "diploma",
        name=fitted(diploma.name, 150, 27, 36),
        club=fitted(diploma.club, 150, 12, 14),
        category=diploma.title and fitted(diploma.title, 110, 10, 22),
        rank=_ordinal(diploma.place),
        shared=diploma.shared,
    )


def _ordinal(number: int) -> str:
    if get_language() != "en":
        return f"{number}."
    endings = {} if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}
    return f"{number}{endings.get(number % 10, 'th')}"
