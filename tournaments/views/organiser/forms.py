"""The forms for an event's details and format."""

from collections.abc import Sequence
from typing import Any, get_args

from django import forms
from django.conf import settings
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from scoring.ranking import RANKINGS, Measure
from scoring.rules import FEWEST_PLAYERS, MOST_PLAYERS
from tournaments import limits
from tournaments.models import Event, Stage
from tournaments.selectors.standing_rows import HEADINGS


def _table_size(**options: Any) -> forms.IntegerField:
    return forms.IntegerField(
        label=_("Players at a table"), min_value=FEWEST_PLAYERS, max_value=MOST_PLAYERS, **options
    )


class _Named(forms.Form):
    name = forms.CharField(label=_("Name of the event"), max_length=limits.NAME_LENGTH)
    date = forms.DateField(
        label=_("Date"), required=False, widget=forms.DateInput({"type": "date"}, "%Y-%m-%d")
    )


class DetailsForm(_Named):
    venue = forms.CharField(label=_("Venue"), max_length=limits.NAME_LENGTH, required=False)
    language = forms.ChoiceField(label=_("Language on paper"), choices=settings.LANGUAGES)


class CopyForm(_Named):
    with_players = forms.BooleanField(
        label=_("Copy the players too"),
        help_text=_("With their start numbers, clubs, classes and seating wishes."),
        required=False,
    )


class PublicForm(forms.Form):
    visibility = forms.ChoiceField(
        label=_("Which scores the public can see"),
        choices=Event.Visibility,
        widget=forms.RadioSelect,
        help_text=_("The seating is always public. Organisers always see everything."),
    )
    listed = forms.BooleanField(
        label=_("Show the event on the site's front page"),
        help_text=_("Otherwise it is found only by its link or QR code."),
        required=False,
    )


class SeatingForm(forms.Form):
    table_size = _table_size(
        help_text=_("Some tables get one more or less when it does not add up.")
    )
    clubs_apart = forms.BooleanField(
        label=_("Keep players from the same club apart where possible"), required=False
    )
    checked_in_only = forms.BooleanField(
        label=_("Seat only players who have checked in"), required=False
    )


class RankingForm(forms.Form):
    """A ready ranking, or measures in any order. `inherits` lets a stage follow its event."""

    ranking = forms.ChoiceField(label=_("Rank by"), widget=forms.RadioSelect)

    def __init__(
        self, data: Any, ranking: str | Sequence[str] | None, *, inherits: bool = False
    ) -> None:
        own = not isinstance(ranking, str | None)
        super().__init__(data, initial={"ranking": "own" if own else ranking or "event"})
        self.fields["ranking"].choices = [  # type: ignore[attr-defined]
            *[("event", _("The same as the event"))] * inherits,
            ("points", _("Points, then wins, bids made and best game")),
            ("placement", _("Placement points, then points, wins and bids made")),
            ("own", _("Our own order")),
        ]
        order = RANKINGS[ranking or "points"] if isinstance(ranking, str | None) else ranking
        for index in range(len(get_args(Measure))):
            self.fields[f"measure_{index}"] = forms.ChoiceField(
                label=_("Then by") if index else _("First by"),
                choices=[("", "–"), *HEADINGS.items()],
                initial=order[index] if index < len(order) else "",
                required=False,
            )

    @property
    def measures(self) -> list[forms.BoundField]:
        return [field for field in self if field.name != "ranking"]

    def clean(self) -> dict[str, Any]:
        ranking = self.cleaned_data.get("ranking")
        if ranking == "own":
            ranking = [m for field in self.measures if (m := self.cleaned_data.get(field.name))]
            if not ranking or len(set(ranking)) < len(ranking):
                self.add_error(
                    "ranking", gettext("Choose at least one measure, and each only once.")
                )
        return {"ranking": None if ranking == "event" else ranking}


class StageForm(forms.Form):
    players = forms.IntegerField(
        label=_("How many go on to this stage"),
        help_text=_("The best from the stage before. Leave empty to let everyone in."),
        min_value=FEWEST_PLAYERS,
        max_value=limits.PLAYERS,
        required=False,
    )
    carry_over = forms.BooleanField(
        label=_("Players bring their scores from the stage before"), required=False
    )
    sittings = forms.IntegerField(
        label=_("Number of sittings"),
        help_text=_("A sitting that has not begun can be dropped, even if it is published."),
        min_value=1,
        max_value=limits.SITTINGS,
    )
    seating = forms.ChoiceField(
        label=_("How the tables are drawn"), choices=Stage.Seating, widget=forms.RadioSelect
    )
    table_size = _table_size(help_text=_("Leave empty for the event's size."), required=False)

    def __init__(self, data: Any, stage: Stage) -> None:
        super().__init__(data, initial=vars(stage))
        if stage.number == 1:
            del self.fields["players"], self.fields["carry_over"]


class DrawForm(forms.Form):
    """What the draft's buttons post. Only `seed` is ever typed."""

    number = forms.IntegerField()
    turnout = forms.ChoiceField(choices=[("present", ""), ("all", "")], required=False)
    again = forms.BooleanField(required=False)
    seed = forms.IntegerField(min_value=0, max_value=limits.SEED, required=False)
    table_count = forms.IntegerField(min_value=1, required=False)
    lot = forms.BooleanField(required=False)
    choose = forms.BooleanField(required=False)
