"""How the game's values are shown. These are built in, so templates need not load them."""

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from tournaments.common.formatting import figure, milliseconds, trump_name
from tournaments.events.letterhead import date_and_venue
from tournaments.models import Player

register = template.Library()
register.filter(date_and_venue)
register.filter(figure)
register.filter(milliseconds)
register.filter(trump_name)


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
