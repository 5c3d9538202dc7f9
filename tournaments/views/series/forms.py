"""The forms for a series, its seasons and its people."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from tournaments.common import names
from tournaments.models import Person, Season, Series
from tournaments.views.forms import DATE_INPUT, ModelForm, model_field, with_limits


class NameForm(forms.Form):
    name = model_field(Series, "name")


class SeasonForm(ModelForm):
    starts_on = forms.DateField(
        label=_("First day"),
        help_text=_("Nights from this day on belong to the season. The roster carries over."),
        widget=DATE_INPUT,
    )
    field_order = ["name", "starts_on"]

    class Meta:
        model = Season
        fields = ["name", "measure", "best", "minimum"]
        formfield_callback = with_limits
        widgets = {"measure": forms.RadioSelect}
        help_texts = {
            "name": _("Leave it empty to name it by its years."),
            "best": _("Each player's best. Leave it empty to count every night."),
            "minimum": _("Those with fewer nights are listed last."),
        }


class NewSeriesForm(SeasonForm):
    name = model_field(Series, "name", help_text=_("The club's name, say. It gives the address."))
    starts_on = None  # type: ignore[assignment]


class NextNightForm(forms.Form):
    date = forms.DateField(label=_("Date"), widget=DATE_INPUT)


class PersonForm(ModelForm):
    class Meta:
        model = Person
        fields = ["name", "club", "active"]
        help_texts = {"active": _("Untick it for someone who has stopped. Their results stay.")}


class MergeForm(forms.Form):
    into = forms.TypedChoiceField(
        label=_("Is the same person as"),
        coerce=int,
        # Someone may have merged them since the page was opened.
        error_messages={
            "invalid_choice": _("That person is no longer on the roster. Choose again.")
        },
    )

    def __init__(self, data: Any, others: Iterable[Person]) -> None:
        super().__init__(data)
        ordered = sorted(others, key=lambda one: names.sort_key(one.name))
        field: Any = self.fields["into"]
        field.choices = [("", "—"), *((one.number, f"{one} #{one.number}") for one in ordered)]
