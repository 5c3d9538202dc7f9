"""An event's settings, and the rules of the event or of one stage."""

from typing import Any

from django.contrib import messages
from django.forms import BaseForm
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from tournaments.accounts.users import may_create_events
from tournaments.common.formatting import stage_name
from tournaments.draws.progress import Progress, begun, progress
from tournaments.events.format import change_event, change_stage
from tournaments.events.invitation import change_invitation, stored_invitation
from tournaments.events.programme import programme_of
from tournaments.models import Event, Role, Stage
from tournaments.standings.measure_names import MEASURE_NAMES
from tournaments.views.decorators import MemberRequest, member_required
from tournaments.views.forms import posted_or_previewed
from tournaments.views.organiser.descriptions import schedule_of
from tournaments.views.organiser.forms import (
    DetailsForm,
    InvitationForm,
    PublicForm,
    RankingForm,
    SeatingForm,
)
from tournaments.views.organiser.rules_form import RulesForm
from tournaments.views.responses import errors_on, redirect_with, report_success


@member_required()
def settings(request: MemberRequest, event: Event) -> HttpResponse:
    """Each part is saved by itself, so that two organisers do not undo each other's changes."""
    posted = request.POST.get("part")

    def data(part: str) -> Any:
        return request.POST if part == posted else None

    stored = dict(vars(event))
    parts: dict[str, BaseForm] = {
        "details": DetailsForm(data("details"), initial=stored),
        "invitation": InvitationForm(data("invitation"), initial=vars(stored_invitation(event))),
        "public": PublicForm(data("public"), initial=stored),
        "seating": SeatingForm(data("seating"), initial=stored),
        "ranking": RankingForm(data("ranking"), event.ranking),
    }
    if posted in parts and (form := parts[posted]).is_valid():
        with errors_on(form):
            days = [day.date for day in programme_of(event).days]
            change = change_invitation if posted == "invitation" else change_event
            change(event, by=request.actor, **form.cleaned_data)
            if days != [day.date for day in programme_of(event).days]:
                messages.info(request, _("The programme has moved with the date."))
            if posted == "ranking":
                _tell_of_other_rankings(request, event)
            return redirect_with(request, _("The settings are saved."), "settings", event.slug)
        event.refresh_from_db()
    state = progress(event)
    context = {
        "event": event,
        "forms": parts,
        "refused": posted in parts,
        "stages": [_summary(stage, state) for stage in state.stages],
        "schedule": schedule_of(event.game_rules),
        "creates": may_create_events(request.user),
        "owns": request.actor.may(Role.OWNER),
    }
    return render(request, "organiser/settings.html", context)


@member_required()
def rules(request: MemberRequest, event: Event, pk: int | None = None) -> HttpResponse:
    stage = None if pk is None else get_object_or_404(event.stages, pk=pk)
    form = RulesForm(posted_or_previewed(request), rules=(stage or event).game_rules)
    inherit = stage is not None and "inherit" in request.POST
    if request.method == "POST" and (form.is_valid() or inherit):
        change: dict[str, Any] = {
            "keep_published": "published" not in request.POST,
            "by": request.actor,
        }
        with errors_on(form):
            if stage:
                change_stage(stage, rules=None if inherit else form.rules, **change)
            else:
                change_event(event, rules=form.rules, **change)
            report_success(request, _("The rules are saved. Sittings that have begun keep theirs."))
            if event.tables.filter(reprint=True, finished=False).exists():
                messages.warning(request, _("Some score cards must be printed again."))
                return redirect("control", event.slug)
            return redirect("settings", event.slug)
    affected = (
        event.stages.filter(pk=stage.pk) if stage else event.stages.filter(rules__isnull=True)
    )
    context = {
        "event": event,
        "stage": stage,
        "stage_name": stage and stage_name(stage.number, event.stages.count()),
        "rules": form,
        "schedule": schedule_of(form.rules),
        "published": event.sittings.filter(stage__in=affected).exclude(pk__in=begun(event)),
        "keep_published": request.method == "POST" and "published" not in request.POST,
    }
    return render(request, "organiser/rules.html", context)


def _tell_of_other_rankings(request: MemberRequest, event: Event) -> None:
    stages = list(event.stages.all())
    for stage in stages:
        if stage.ranking in (None, event.ranking):
            continue
        if stage.ranking_held:
            sentence = _(
                "%(stage)s keeps its ranking, since the next stage has been drawn from it. It gets "
                "the new one if you take that draw back."
            )
        else:
            sentence = _("%(stage)s has a ranking of its own, which you can change under “Format”.")
        name = stage_name(stage.number, len(stages)) or _("The stage")
        messages.warning(request, sentence % {"stage": name})


def _summary(stage: Stage, state: Progress) -> dict[str, Any]:
    return {
        "stage": stage,
        "name": stage_name(stage.number, len(state.stages)),
        "drawn": len(state.drawn(stage)),
        "measures": [MEASURE_NAMES[measure] for measure in stage.measures],
        "can_follow": not state.is_closed(stage),
    }
