"""What `partials/sheet.html` and `partials/rules_explained.html` need worked out."""

from typing import Any

from django import template

from scoring.cards import Trump
from scoring.rules import FEWEST_PLAYERS, Rules
from tournaments.sheets.lines import sheet_lines

register = template.Library()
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
