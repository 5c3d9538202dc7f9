"""The forms for an event's details and format."""

from collections.abc import Sequence
from typing import Any, get_args

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from scoring.ranking import RANKINGS, Measure
from tournaments.common import limits
from tournaments.models import Event, InvitationText, Stage
from tournaments.standings.measure_names import HEADINGS
from tournaments.views.forms import DATE_INPUT, ModelForm, model_field, with_limits


class DetailsForm(ModelForm):
    class Meta:
        model = Event
        fields = ["name", "date", "end_date", "venue", "language"]
        widgets = {"date": DATE_INPUT, "end_date": DATE_INPUT}
        help_texts = {"end_date": _("Only if it lasts for several days.")}


class InvitationForm(ModelForm):
    class Meta:
        model = InvitationText
        fields = ["description", "fee", "payment"]
        widgets = {"description": forms.Textarea({"rows": 5})}
        help_texts = {
            "fee": _("Such as “200 kr, juniors 100 kr”."),
            "payment": _("Such as a Vipps number. The site takes no payments."),
        }


class CopyForm(DetailsForm):
    with_players = forms.BooleanField(
        label=_("Copy the players too"),
        help_text=_("With their start numbers, clubs, classes and seating wishes."),
        required=False,
    )

    class Meta(DetailsForm.Meta):
        fields = ["name", "date"]


class PublicForm(ModelForm):
    class Meta:
        model = Event
        fields = ["visibility", "listed"]
        widgets = {"visibility": forms.RadioSelect}
        help_texts = {
            "visibility": _("The seating is always public. Organisers always see everything."),
            "listed": _("Otherwise it is found only by its link or QR code."),
        }


class SeatingForm(ModelForm):
    class Meta:
        model = Event
        fields = ["table_size", "clubs_apart", "checked_in_only"]
        formfield_callback = with_limits
        help_texts = {"table_size": _("Some tables get one more or less when it does not add up.")}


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
    players = model_field(
        Stage, "cut", help_text=_("The best from the stage before. Leave empty to let everyone in.")
    )
    carry_over = model_field(Stage, "carry_over")
    sittings = model_field(
        Stage,
        "sitting_count",
        help_text=_("A sitting that has not begun can be dropped, even if it is published."),
    )
    seating = model_field(Stage, "seating", widget=forms.RadioSelect)
    table_size = model_field(Stage, "table_size", help_text=_("Leave empty for the event's size."))

    def __init__(self, data: Any, stage: Stage) -> None:
        super().__init__(data, initial=Stage.by_public_names(vars(stage)))
        if stage.number == 1:
            del self.fields["players"], self.fields["carry_over"]

    def clean(self) -> dict[str, Any]:
        columns = {public: column for column, public in Stage.PUBLIC_NAMES.items()}
        return {columns.get(name, name): value for name, value in self.cleaned_data.items()}


class DrawForm(forms.Form):
    """What the draft's buttons post. Only `seed` is ever typed."""

    number = forms.IntegerField()
    turnout = forms.ChoiceField(choices=[("present", ""), ("all", "")], required=False)
    again = forms.BooleanField(required=False)
    seed = forms.IntegerField(min_value=0, max_value=limits.SEED, required=False)
    table_count = forms.IntegerField(min_value=1, required=False)
    lot = forms.BooleanField(required=False)
    choose = forms.BooleanField(required=False)
