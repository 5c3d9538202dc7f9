"""What those below a stage's cut play."""

import re
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from scoring.rules import FEWEST_PLAYERS
from tournaments.common import limits
from tournaments.models import Stage
from tournaments.views.forms import numbers_in

READY_CHOICES = [
    ("none", _("They do not play")),
    ("rest", _("A B final for all of them")),
    ("tables", _("Every table its own final: B, C, D and so on")),
]


def stage_fields(rest: str, sizes: list[int] | None = None) -> dict[str, Any]:
    """`rest` is one of the ready choices, for those who are left after groups of these sizes."""
    last = [] if rest == "none" else [None]
    return {"groups": [*(sizes or ()), *last], "group_per_table": rest == "tables"}


class GroupsForm(forms.Form):
    """A request without `groups` leaves them as they are."""

    groups = forms.ChoiceField(
        label=_("Those who miss the cut"),
        choices=[*READY_CHOICES, ("own", _("Groups of our own sizes"))],
        widget=forms.RadioSelect,
        required=False,
        help_text=_("Groups play at the same time. Each is seated and ranked by itself."),
    )
    group_sizes = forms.CharField(
        label=_("Players in B, C and so on"), help_text=_("Such as 16, 16"), required=False
    )
    group_rest = forms.ChoiceField(
        label=_("Those who are left after that"),
        choices=[
            ("rest", _("One last group")),
            ("tables", _("A group for each table")),
            READY_CHOICES[0],
        ],
        required=False,
    )

    def __init__(self, data: Any, stage: Stage) -> None:
        sizes = ", ".join(str(size) for size in stage.groups if size)
        rest = "tables" if stage.group_per_table else "rest" if None in stage.groups else "none"
        initial = {"groups": "own", "group_sizes": sizes, "group_rest": rest}
        super().__init__(data, initial=initial if sizes else {"groups": rest})

    def clean(self) -> dict[str, Any]:
        choice = self.cleaned_data.get("groups")
        if choice != "own":
            return stage_fields(choice) if choice else {}
        typed = re.findall(r"[^\s,;+]+", self.cleaned_data.get("group_sizes", ""))
        sizes = [n for n in numbers_in(typed) if FEWEST_PLAYERS <= n <= limits.PLAYERS]
        if not 0 < len(sizes) == len(typed) < limits.GROUPS:
            sentence = gettext(
                "Give each size as a number from %(least)d to %(most)d, with commas between."
            )
            self.add_error(
                "group_sizes", sentence % {"least": FEWEST_PLAYERS, "most": limits.PLAYERS}
            )
        return stage_fields(self.cleaned_data.get("group_rest") or "rest", sizes)
