"""A game's rules as a form: a version, and house rules in a player's words."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from scoring import house_rules
from scoring.errors import InvalidRules
from scoring.rules import FEWEST_PLAYERS, MOST_CARDS, MOST_PLAYERS, MOST_ROUNDS, PRESETS, V1, Rules

_AS_VERSION = ("", _("As in the version"))
_LADDERS = {
    "1-10, 10-1": _("1 up to 10, and 10 down to 1 (20 rounds)"),
    "10-1-10": _("10 down to 1 and up again (19 rounds)"),
    "1-7, 7-1": _("1 up to 7, and 7 down to 1 (14 rounds)"),
    "7-1-7": _("7 down to 1 and up again (13 rounds)"),
    "10-1": _("10 down to 1 (10 rounds)"),
    "1-5, 5-1": _("1 up to 5, and 5 down to 1 (10 rounds)"),
}
_PLAIN = ("preset", "max_players", "trump", "changer", "forehead")
_MADE = ("base", "per_trick", "per_trick_squared", "zero_bid")
_MISSED = ("per_trick_taken", "per_trick_off", "growth")


def read_ladder(text: str) -> tuple[int, ...]:
    """Runs and single hands: “3-1-3, 5” is 3, 2, 1, 2, 3, 5."""
    cards: list[int] = []
    for run in re.split(r"[\s,;]+", re.sub(r"\s*(?:->|[-–→])\s*", "-", text).strip(" ,;")):
        if not re.fullmatch(r"[0-9]{1,2}(-[0-9]{1,2})*", run):
            raise forms.ValidationError(gettext("Write the rounds as 1, 2, 3 or as 7-1-7."))
        turns = [int(turn) for turn in run.split("-")]
        cards.append(turns[0])
        for start, end in pairwise(turns):
            step = 1 if end > start else -1
            cards += range(start + step, end + step, step) or [end]
    if len(cards) > MOST_ROUNDS or not all(1 <= hand <= MOST_CARDS for hand in cards):
        raise forms.ValidationError(
            gettext("A game has at most %(rounds)d rounds, each of 1 to %(cards)d cards.")
            % {"rounds": MOST_ROUNDS, "cards": MOST_CARDS}
        )
    return tuple(cards)


def _points(label: Any, help_text: Any = "", **options: Any) -> forms.IntegerField:
    most = house_rules.MOST_POINTS
    return forms.IntegerField(
        label=label, help_text=help_text, min_value=-most, max_value=most, required=False, **options
    )


def _select(label: Any, choices: Sequence[Any], **options: Any) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, choices=choices, required=False, **options)


class RulesForm(forms.Form):
    """What is left empty comes from the version."""

    preset = forms.ChoiceField(
        label=_("Rules"),
        widget=forms.RadioSelect,
        choices=[
            (
                "v1",
                _("Version 1: twenty rounds, up to ten cards and down again, with fixed trumps"),
            ),
            ("v2", _("Version 2: from a full deck down to one card, with the trump drawn")),
        ],
    )
    ladder = _select(
        _("Cards in each round"),
        [
            _AS_VERSION,
            *_LADDERS.items(),
            ("deck", _("The whole deck first, then down to 1")),
            ("own", _("Our own order")),
        ],
    )
    cards = forms.CharField(
        label=_("Our own order"),
        help_text=_("Such as 8-1-8, or 1, 3, 5, 7."),
        max_length=4 * MOST_ROUNDS,
        required=False,
    )
    max_players = forms.IntegerField(
        label=_("Most players at a table"),
        min_value=FEWEST_PLAYERS,
        max_value=MOST_PLAYERS,
        required=False,
    )
    trump = _select(
        _("Trump"),
        [
            _AS_VERSION,
            ("cycle", _("The suits in turn, with none in the first and last three rounds")),
            ("drawn", _("Drawn before each deal")),
            ("none", _("Never any trump")),
            ("spades", _("Always spades")),
            ("hearts", _("Always hearts")),
            ("diamonds", _("Always diamonds")),
            ("clubs", _("Always clubs")),
        ],
    )
    trump_markers = _select(
        _("The twos"),
        [
            _AS_VERSION,
            ("on", _("Are taken out to show the trump, with up to four players")),
            ("off", _("Stay in the deck")),
        ],
    )
    changer = _select(
        _("When the bids add up to the cards"),
        [
            ("left_of_dealer", _("The player left of the dealer must change")),
            ("dealer", _("The dealer must change")),
            ("nobody", _("Nobody has to change")),
        ],
    )
    forehead = forms.BooleanField(
        label=_("The last card is held against the forehead"),
        help_text=_("Applies when the last round has one card."),
        required=False,
    )
    base = _points(_("Points for making the bid"))
    per_trick = _points(_("Plus, for each trick"))
    per_trick_squared = _points(_("Plus, for tricks × tricks"), _("With 1, three tricks add 9."))
    zero_bid = _points(_("A made zero bid scores"), _("Leave empty to score it like any other."))
    per_trick_taken = _points(_("Points for each trick taken"), _("1 lets a miss keep its tricks."))
    per_trick_off = _points(_("Points for each trick off"), _("A penalty has a minus, such as -2."))
    growth = _select(
        _("With several tricks off"),
        [
            ("linear", _("Each counts the same: 5, 10, 15")),
            ("triangular", _("Each counts more than the last: 5, 15, 30")),
        ],
    )

    def __init__(self, data: Any = None, *, rules: Rules = V1) -> None:
        super().__init__(data, initial=_initial(rules))
        self._rules = rules

    def clean_cards(self) -> tuple[int, ...] | None:
        ladder = self.cleaned_data.get("ladder")
        if ladder in (None, "", "deck"):
            return None
        return read_ladder(self.cleaned_data["cards"] if ladder == "own" else ladder)

    def clean(self) -> None:
        if self.errors:
            return
        given = {
            name: value for name, value in self.cleaned_data.items() if value not in ("", None)
        }
        data = {name: given[name] for name in _PLAIN if name in given} | {
            "made": {name: given[name] for name in _MADE if name in given},
            "missed": {name: given[name] for name in _MISSED if name in given},
        }
        if "ladder" in given:
            data["cards"] = given.get("cards")
        if "trump_markers" in given:
            data["trump_markers"] = given["trump_markers"] == "on"
        try:
            self._rules = house_rules.from_data(data)
        except InvalidRules as fault:
            # The fields have checked all else.
            cards, players = fault.expected
            sentence = gettext(
                "%(players)d players with %(cards)d cards each need more than the deck's 52. "
                "Allow fewer players, or deal fewer cards."
            )
            self.add_error("max_players", sentence % {"players": players, "cards": cards})

    @property
    def rules(self) -> Rules:
        """What the form describes, or what it began with while it has errors."""
        self.is_valid()
        return self._rules


def _markers(rules: Rules) -> str:
    return "on" if rules.trump_markers else "off"


def _initial(rules: Rules) -> dict[str, Any]:
    data, preset = house_rules.to_data(rules), PRESETS[rules.preset]
    ready = {read_ladder(text): text for text in _LADDERS}
    ladder = ready.get(rules.cards, "own") if rules.cards else "deck"
    return {
        **data,
        **data["made"],
        **data["missed"],
        "ladder": "" if rules.cards == preset.cards else ladder,
        "cards": ", ".join(map(str, rules.cards or ())) if ladder == "own" else "",
        "trump": "" if rules.trump == preset.trump else rules.trump,
        "trump_markers": "" if rules.trump_markers == preset.trump_markers else _markers(rules),
    }
