"""How the game's values, sheets and rules are shown."""

import re
from collections.abc import Iterable
from typing import Any

from django import template
from django.conf import settings
from django.utils import timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from scoring.cards import Trump
from scoring.rules import FEWEST_PLAYERS, Rules
from tournaments.common.formatting import (
    day_name,
    figure,
    milliseconds,
    stage_name,
    trump_name,
    with_sign,
)
from tournaments.draws.progress import Progress, is_drawn
from tournaments.events.invitation import invitation_of
from tournaments.events.letterhead import date_and_venue, dates
from tournaments.events.programme import programme_of
from tournaments.models import Player, Sitting
from tournaments.players.stamps import as_text
from tournaments.sheets.table_sheet import TableSheet, sheet_lines
from tournaments.standings.group_wording import groups_in_words
from tournaments.standings.prizes import passed_over_in_words, terms_in_words

register = template.Library()
register.filter(date_and_venue)
register.filter(dates)
register.filter(day_name)
register.filter(invitation_of)
register.filter(is_drawn)
register.filter(programme_of)
register.filter(figure)
register.filter(groups_in_words)
register.filter(milliseconds)
register.filter(passed_over_in_words)
register.filter(terms_in_words)
register.filter(trump_name)
register.filter(with_sign)


@register.filter
def suit(trump: str | None) -> SafeString:
    """A trump's symbol. Grand is a dash, and a trump that is still to be drawn is nothing."""
    if not trump:
        return SafeString()
    return format_html(
        '<span class="suit suit-{}" role="img" aria-label="{}"></span>', trump, trump_name(trump)
    )


@register.filter
def club(player: Player) -> str:
    """The club to show beside a label. A namesake's label may hold it already."""
    return "" if player.club in player.label.removeprefix(player.name) else player.club


@register.filter
def seat_labels(game: TableSheet) -> list[str]:
    """For a seat's full total, which is not all the player's own where they have left."""
    return [
        label if seat.left_after is None else _("%(name)s + stand-in") % {"name": label}
        for seat, label in zip(game.seats, game.labels, strict=True)
    ]


@register.simple_tag
def group_name(group: str, sitting: Sitting, state: Progress) -> str:
    return stage_name(sitting.stage.number, len(state.stages), group)


@register.filter
def word_length(labels: Iterable[str]) -> str:
    """The class that tells components.css how wide a column these names need."""
    longest = max(len(word) for label in labels for word in re.split(r"[\s-]", label))
    return "longest-words" if longest > 10 else "long-words" if longest > 6 else ""


@register.filter
def stamps(players: Player | Iterable[Player]) -> str:
    """The value of `made_for` in a form or link about these players."""
    rows = [players] if isinstance(players, Player) else players
    return as_text((player.number, player.stamp) for player in rows)


@register.simple_tag
def static_hash() -> str:
    return str(settings.STATIC_HASH)


register.simple_tag(timezone.get_current_timezone_name, name="time_zone")
register.filter(sheet_lines)

_EXAMPLES = ((0, 0), (1, 1), (3, 3), (2, 1), (2, 3), (3, 1), (0, 3))


@register.filter
def rule_facts(rules: Rules) -> dict[str, Any]:
    sizes = range(FEWEST_PLAYERS, rules.max_players + 1)
    schedule = rules.schedule(FEWEST_PLAYERS)
    most = max(deal.cards for deal in schedule)
    return {
        "hands": [(size, rules.ladder(size)[0]) for size in sizes],
        "never_trump": all(deal.trump is Trump.NONE for deal in schedule),
        "markers_up_to": max((size for size in sizes if rules.uses_markers(size)), default=0),
        "forehead": schedule[-1].forehead,
        "above_ten": most > 10,
        "examples": [
            (bid, tricks, rules.points(bid, tricks))
            for bid, tricks in _EXAMPLES
            if max(bid, tricks) <= most
        ],
    }
