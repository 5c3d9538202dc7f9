"""The forms about one player."""

from typing import Any

from django import forms
from django.db.models import Model
from django.utils.translation import gettext_lazy as _

from tournaments.models import Player
from tournaments.players.search import labels
from tournaments.views.forms import ModelForm, model_field, with_limits

_WORDS = forms.TextInput({"autocomplete": "off", "autocapitalize": "words"})


class PersonForm(ModelForm):
    class Meta:
        model: type[Model] = Player
        fields = ["name", "club"]
        formfield_callback = with_limits
        widgets = {
            "name": _WORDS,
            "club": _WORDS,
            "category": _WORDS,
            "note": forms.Textarea({"rows": 2}),
        }
        help_texts = {
            "note": _("Only those who run the event see this."),
            "keeps_score": _("The draw puts one at each table, and names them as its host."),
            "fixed_table": _("For a wheelchair, say. Leave it empty for a player who can move."),
        }

    def focus(self) -> None:
        self.fields["name"].widget.attrs["autofocus"] = True


class NewPlayerForm(PersonForm):
    number = model_field(Player, "number", required=False)

    class Meta(PersonForm.Meta):
        fields = ["name", "club", "category"]


class WalkInForm(PersonForm):
    class Meta(PersonForm.Meta):
        fields = ["name", "club", "paid"]


class CheckInForm(PersonForm):
    """Saves only what was changed in it, so that what another phone did meanwhile stands."""

    class Meta(PersonForm.Meta):
        fields = ["name", "club", "note"]

    def __init__(self, player: Player, data: Any = None) -> None:
        super().__init__(data)
        for name, field in self.fields.items():
            if name in vars(player):
                field.initial, field.show_hidden_initial = getattr(player, name), True

    def changes(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in self.changed_data}


class PlayerForm(CheckInForm):
    apart = forms.TypedMultipleChoiceField(
        label=_("Kept apart from"), coerce=int, required=False, widget=forms.CheckboxSelectMultiple
    )
    also_apart = forms.TypedChoiceField(
        label=_("Keep apart from"),
        help_text=_("A couple, say, or a parent and child."),
        coerce=int,
        empty_value=None,
        required=False,
    )

    class Meta(CheckInForm.Meta):
        fields = [
            *CheckInForm.Meta.fields,
            "category",
            "checked_in",
            "paid",
            "keeps_score",
            "fixed_table",
        ]

    def __init__(self, player: Player, data: Any = None) -> None:
        super().__init__(player, data)
        self.fields["category"].help_text = _("Put commas between several: Veteran, Women.")
        others = labels(player.event.players.exclude(pk=player.pk))
        apart = self.initial["apart"] = list(player.apart.values_list("number", flat=True))
        choices = {
            "apart": [other for other in others if other[0] in apart],
            "also_apart": [("", "—"), *(other for other in others if other[0] not in apart)],
        }
        for name, offered in choices.items():
            field: Any = self.fields[name]
            field.choices = offered

    def changes(self) -> dict[str, Any]:
        changes = super().changes()
        if another := changes.pop("also_apart", None):
            changes["apart"] = [*self.cleaned_data["apart"], another]
        return changes
