"""The organiser's events, and making a new one."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django import forms
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db.models import Count, OuterRef, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import get_language, gettext_lazy
from django.utils.translation import gettext as _

from scoring.rules import Rules
from tournaments.accounts.users import may_create_events
from tournaments.common.lanes import Lane, in_lane
from tournaments.core import access
from tournaments.draws.pace import BETWEEN_SITTINGS, playing_time
from tournaments.events.copying import copy_event, notes_on_copy
from tournaments.events.details import USUAL_TABLE, create_event, usual_size
from tournaments.models import Event, Sitting
from tournaments.views.decorators import MemberRequest, member_required, sign_in_required
from tournaments.views.forms import post_data, posted_or_previewed
from tournaments.views.organiser.descriptions import length_in_words, schedule_of
from tournaments.views.organiser.forms import CopyForm, DetailsForm
from tournaments.views.organiser.groups_form import READY_CHOICES, stage_fields
from tournaments.views.organiser.rules_form import RulesForm
from tournaments.views.responses import errors_on, report_success


@in_lane(Lane.ORGANISER)
@sign_in_required
def event_list(request: HttpRequest) -> HttpResponse:
    drawn = Sitting.objects.filter(event=OuterRef("pk")).order_by("-number").values("number")[:1]
    events = access.events_of(request.user).annotate(
        entered=Count("players"), drawn=Subquery(drawn)
    )
    own_series = access.series_of(request.user)
    # A club's finished nights are on its series' page.
    events = events.exclude(series__in=own_series, finished_at__isnull=False)
    context = {
        "events": events.order_by("-created_at"),
        "own_series": own_series,
        "creates": may_create_events(request.user),
    }
    return render(request, "organiser/events.html", context)


@sign_in_required
def new_event(request: HttpRequest) -> HttpResponse:
    if not may_create_events(request.user):
        raise PermissionDenied
    data = posted_or_previewed(request)
    details = DetailsForm(data, initial={"date": timezone.localdate(), "language": get_language()})
    details.fields["name"].widget.attrs["autofocus"] = True
    choice, rules = FormatForm(data), RulesForm(data)
    if request.method == "POST" and all(form.is_valid() for form in (details, choice, rules)):
        assert request.user.is_authenticated
        ready = FORMATS[choice.cleaned_data["format"]]
        with errors_on(details):
            event = create_event(
                request.user,
                rules=rules.rules,
                ranking=ready.ranking,
                stages=ready.stages_with(choice.cleaned_data["groups"] or "none"),
                **details.cleaned_data,
            )
            return redirect("control", event.slug)
    context = {
        "details": details,
        "choice": choice,
        "formats": [(key, f, length_in_words(f.length(rules.rules))) for key, f in FORMATS.items()],
        "rules": rules,
        "schedule": schedule_of(rules.rules),
    }
    return render(request, "organiser/new_event.html", context)


@member_required()
def copy(request: MemberRequest, event: Event) -> HttpResponse:
    initial = {"name": _("Copy of %(name)s") % {"name": event.name}, "with_players": True}
    form = CopyForm(post_data(request), initial=initial)
    if form.is_valid():
        assert request.user.is_authenticated
        with errors_on(form):
            made = copy_event(event, request.user, **form.cleaned_data)
            report_success(request, _("This is the copy. The original is unchanged."))
            for note in notes_on_copy(event, with_players=form.cleaned_data["with_players"]):
                messages.warning(request, note)
            return redirect("control", made.slug)
    context = {"event": event, "form": form, "notes": notes_on_copy(event, with_players=True)}
    return render(request, "organiser/copy.html", context)


@dataclass(frozen=True)
class Format:
    name: Any
    description: Any
    ranking: str
    stages: tuple[dict[str, Any], ...]

    def stages_with(self, groups: str) -> list[dict[str, Any]]:
        """`groups` is the ready choice for those who miss a cut."""
        return [stage | stage_fields(groups) if "cut" in stage else stage for stage in self.stages]

    def length(self, rules: Rules) -> timedelta:
        players = usual_size(rules)
        sittings: int = sum(stage["sitting_count"] for stage in self.stages)
        game = playing_time(rules.ladder(players), players)
        return sittings * game + (sittings - 1) * BETWEEN_SITTINGS


FORMATS = {
    "game": Format(
        gettext_lazy("A single game"),
        gettext_lazy("Everyone plays one game, and the most points wins."),
        "points",
        ({"sitting_count": 1},),
    ),
    "club_night": Format(
        gettext_lazy("A club night"),
        gettext_lazy("Three sittings with new opponents each time. The most points wins."),
        "points",
        ({"sitting_count": 3},),
    ),
    "championship": Format(
        gettext_lazy("A championship"),
        gettext_lazy(
            "Four qualifying sittings ranked by placement, then a final table for the best four."
        ),
        "placement",
        ({"sitting_count": 4}, {"sitting_count": 1, "seating": "standing", "cut": USUAL_TABLE}),
    ),
}


class FormatForm(forms.Form):
    format = forms.ChoiceField(
        choices=[(key, ready.name) for key, ready in FORMATS.items()], initial="club_night"
    )
    groups = forms.ChoiceField(
        label=gettext_lazy("Those who miss the championship's final"),
        choices=READY_CHOICES,
        initial="none",
        widget=forms.RadioSelect,
        required=False,
    )
