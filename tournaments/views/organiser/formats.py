"""The ready formats that a new event can start from."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from scoring.rules import Rules
from tournaments.draws.pace import BETWEEN_SITTINGS, playing_time
from tournaments.events.details import USUAL_TABLE, usual_size


@dataclass(frozen=True)
class Format:
    name: Any
    description: Any
    ranking: str
    stages: tuple[dict[str, Any], ...]

    def length(self, rules: Rules) -> timedelta:
        players = usual_size(rules)
        sittings: int = sum(stage["sitting_count"] for stage in self.stages)
        game = playing_time(rules.ladder(players), players)
        return sittings * game + (sittings - 1) * BETWEEN_SITTINGS


FORMATS = {
    "game": Format(
        _("A single game"),
        _("Everyone plays one game, and the most points wins."),
        "points",
        ({"sitting_count": 1},),
    ),
    "club_night": Format(
        _("A club night"),
        _("Three sittings with new opponents each time. The most points wins."),
        "points",
        ({"sitting_count": 3},),
    ),
    "championship": Format(
        _("A championship"),
        _("Four qualifying sittings ranked by placement, then a final table for the best four."),
        "placement",
        ({"sitting_count": 4}, {"sitting_count": 1, "seating": "standing", "cut": USUAL_TABLE}),
    ),
}


class FormatForm(forms.Form):
    format = forms.ChoiceField(
        choices=[(key, ready.name) for key, ready in FORMATS.items()], initial="club_night"
    )
