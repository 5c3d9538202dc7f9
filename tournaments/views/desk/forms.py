from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tournaments.models import Change, Seat, Sitting, Table
from tournaments.players.stamps import as_text
from tournaments.sheets.state import version_of
from tournaments.sheets.table_sheet import TableSheet
from tournaments.views.forms import model_field, numbers_in


class JumpForm(forms.Form):
    table = forms.IntegerField(
        label=gettext_lazy("Table number"),
        widget=forms.TextInput(
            {"inputmode": "numeric", "autocomplete": "off", "autofocus": True, "size": 5}
        ),
    )

    def __init__(self, sitting: Sitting, query: Any) -> None:
        super().__init__(query if "table" in query else None)
        self.sitting = sitting

    def clean_table(self) -> Table:
        number = self.cleaned_data["table"]
        if table := self.sitting.tables.filter(number=number).first():
            return table
        raise forms.ValidationError(
            _("Sitting %(sitting)d has no table %(table)d.")
            % {"sitting": self.sitting.number, "table": number}
        )


class ChangeForm(forms.Form):
    """A change to a sheet as it was seen. A confirmed sheet asks for a reason."""

    version = forms.CharField(widget=forms.HiddenInput)
    reason = model_field(Change, "reason")

    def __init__(self, game: TableSheet, data: Any = None, **options: Any) -> None:
        super().__init__(data, **options)
        self.current = self.initial["version"] = version_of(game)
        self.fields["reason"].required = game.table.confirmed

    def renew(self) -> None:
        """Once refused, the form is shown beside the sheet as it is now, and may be sent again."""
        if self.is_bound:
            self.data = {**dict(self.data.items()), self.add_prefix("version"): self.current}


class PutBackForm(ChangeForm):
    # Its value is the rounds that stood beside the tick.
    removing = forms.CharField(required=False)

    def clean_removing(self) -> list[int]:
        return numbers_in(self.cleaned_data["removing"].split())


class TotalsForm(ChangeForm):
    despite_rounds = forms.BooleanField(required=False)
    seated = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, game: TableSheet, data: Any = None, tied: int | None = None) -> None:
        """`tied` is the start number of a player whose bids made are asked for."""
        super().__init__(game, data)
        self.seats, self.saved_made = game.seats, game.made
        self.initial["seated"] = as_text((s.player.number, s.player.stamp) for s in game.seats)
        # The totals are compared with the rounds first, and the service asks for the reason.
        self.fields["reason"].required = False
        for index, seat in enumerate(game.seats):
            self.fields[f"points.{index}"] = forms.IntegerField(initial=seat.signed_points)
            self.fields[f"made.{index}"] = forms.IntegerField(
                initial=seat.signed_made, required=False
            )
        asked = (f"made.{i}" for i, seat in enumerate(game.seats) if seat.player.number == tied)
        self.fields[next(asked, "points.0")].widget.attrs["autofocus"] = not self.is_bound

    def renew(self) -> None:
        """Totals that were typed for other players must not stand under the new names."""
        super().renew()
        if self.is_bound and self.data.get("seated") not in (None, self.initial["seated"]):
            rest = {name: self.data.get(name) for name in ("version", "reason")}
            self.data = rest | {"seated": self.initial["seated"]}

    def columns(self) -> list[tuple[Seat, forms.BoundField, forms.BoundField, int | None]]:
        return [
            (seat, self[f"points.{index}"], self[f"made.{index}"], self.saved_made[index])
            for index, seat in enumerate(self.seats)
        ]

    def typed(self, name: str) -> list[Any]:
        return [self.cleaned_data[f"{name}.{index}"] for index in range(len(self.seats))]
