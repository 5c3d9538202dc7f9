"""What can be chosen about a print. All but the logo are read from the address."""

from typing import Any

from django import forms
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext_lazy as _

from scoring.rules import FEWEST_PLAYERS, MOST_PLAYERS, Rules
from tournaments.common.exceptions import Refused
from tournaments.draws.progress import progress
from tournaments.models import Event, Stage
from tournaments.models.players import MOST_TABLES


class CardsForm(forms.Form):
    table = forms.IntegerField(label=_("Table"), min_value=1, required=False)
    reprint = forms.BooleanField(required=False)
    ahead = forms.BooleanField(required=False)
    large = forms.BooleanField(required=False)
    only = forms.RegexField(r"^[0-9]{1,18}(-[0-9]{1,18})*\Z", required=False)


class StageForm(forms.Form):
    stage = forms.IntegerField(label=_("Stage"), min_value=1, required=False)


class StandingsForm(StageForm):
    category = forms.CharField(label=_("Class"), required=False)


class BlankForm(forms.Form):
    large = forms.BooleanField(required=False)
    players = forms.IntegerField(
        label=_("Players"), min_value=FEWEST_PLAYERS, max_value=MOST_PLAYERS, required=False
    )


class SignsForm(forms.Form):
    tables = forms.IntegerField(label=_("Tables"), min_value=1, max_value=MOST_TABLES)


class DiplomasForm(forms.Form):
    places = forms.IntegerField(label=_("Places"), min_value=1, required=False)
    category = forms.CharField(label=_("Class"), required=False)


class LogoForm(forms.Form):
    logo = forms.FileField(
        label=_("Picture"),
        help_text=_("PNG or JPEG, at most 2 MB. It goes on every print."),
        widget=forms.FileInput({"accept": "image/png,image/jpeg,image/gif,image/webp"}),
    )


def query_options(shape: type[forms.Form], request: HttpRequest) -> dict[str, Any]:
    form = shape(request.GET)
    for field in form:
        if field.errors:
            raise Refused(f"{field.label}: {field.errors[0]}", attr=field.name)
    return form.cleaned_data


def rules_asked_for(request: HttpRequest, event: Event) -> tuple[Stage, Rules]:
    """A sitting that is being played keeps its own rules, even if its stage's have changed."""
    stage = get_object_or_404(event.stages, number=query_options(StageForm, request)["stage"] or 1)
    playing = [sitting for sitting in progress(event).unfinished if sitting.stage == stage]
    return stage, playing[0].game_rules if playing else stage.game_rules
