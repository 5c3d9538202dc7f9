"""The list for whoever hands the prizes out, and the club table."""

from collections.abc import Iterator, Sequence
from typing import Any

from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from tournaments.common.exceptions import Conflict
from tournaments.core.access import VisibleScores
from tournaments.models import Event
from tournaments.printing.builder import DocumentBuilder, with_builder
from tournaments.printing.document import Document
from tournaments.printing.fitting import fitted
from tournaments.printing.results import has_games_left
from tournaments.standings.clubs import club_table
from tournaments.standings.prizes import Award, awards, passed_over_in_words, terms_in_words

# What a page has room for, at the row height in prizes.css.
_ROWS_A_PAGE = 21


def hand_out_list(event: Event) -> Document:
    """In the order of the ceremony, and in type that can be read aloud from."""
    if not (listed := awards(event, VisibleScores.ALL)):
        raise Conflict(_("This event has no prize list."), code="no_prizes")
    return _hand_out_list(event, listed)


@with_builder
def _hand_out_list(builder: DocumentBuilder, listed: Sequence[Award]) -> Document:
    lines: list[dict[str, Any] | None] = []
    for award in reversed(listed):
        own, room = list(_lines(award)), -len(lines) % _ROWS_A_PAGE
        # A prize begins on a new page rather than be split, unless it is longer than a page.
        lines += [None] * room * (room < len(own) <= _ROWS_A_PAGE or room == 1) + own
    note = _("In the order of the ceremony.")
    return _document(builder, "prizes", _("Prize list"), lines, note)


def _lines(award: Award) -> Iterator[dict[str, Any]]:
    yield {
        "title": fitted(award.prize.title, 120, 8, 14),
        "terms": fitted(terms_in_words(award.prize), 66, 8, 10),
    }
    if award.passed_over:
        # It names the winners of prizes that are still to come.
        note = _("Not to be read out: %(note)s") % {"note": passed_over_in_words(award)}
        yield {"note": fitted(note, 170, 10, 10)}
    if not award.winners:
        yield {"note": _("Nobody has won this prize.")}
    for place in reversed(award.places):
        for winner in place.winners:
            yield {
                "place": place.rank,
                "shared": len(place.winners) > 1,
                "name": fitted(winner.label, 66, 10, 14),
                "detail": fitted(winner.detail, 50, 5.5 if place.ahead else 10, 11),
                "score": fitted(f"{winner.score} {winner.unit}", 42, 5, 11),
                "remark": winner.remark and fitted(winner.remark, 42, 4.5, 9),
                "ahead": place.ahead and fitted(place.ahead, 50, 4.5, 9),
            }


@with_builder
def clubs(builder: DocumentBuilder) -> Document:
    lines = [
        {
            "row": row,
            "club": fitted(row.club, 58, 10, 12),
            "players": fitted(
                ", ".join(f"{player.name} ({rank})" for player, rank in row.counting), 96, 10, 10
            ),
        }
        for row in club_table(builder.event, VisibleScores.ALL)
    ]
    rule = render_to_string("partials/club_rule.html", {"event": builder.event})
    return _document(builder, "clubs", _("Club table"), lines, rule)


def _document(
    builder: DocumentBuilder, template: str, title: str, lines: list[Any], note: str
) -> Document:
    pages = builder.numbered(
        template,
        lines,
        _ROWS_A_PAGE,
        title=title,
        note=fitted(note, 160, 6, 8),
        provisional=has_games_left(builder.event),
    )
    return builder.document(title, "prizes", pages)
