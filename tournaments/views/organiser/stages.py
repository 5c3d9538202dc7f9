"""Adding, changing and dropping a stage."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _

from tournaments.common.formatting import stage_name
from tournaments.draws.progress import begun, progress
from tournaments.events.details import USUAL_TABLE
from tournaments.events.format import add_stage, change_event, change_stage, drop_stage
from tournaments.models import Event, Stage
from tournaments.views.decorators import MemberRequest, member_action, member_required
from tournaments.views.forms import number_in, post_data
from tournaments.views.organiser.forms import RankingForm, StageForm
from tournaments.views.organiser.groups_form import GroupsForm
from tournaments.views.responses import errors_on, redirect_back, redirect_with, report_success


@member_required()
def new_stage(request: MemberRequest, event: Event, number: int) -> HttpResponse:
    """The form begins as a final table, or before another stage as a semi-final of four tables."""
    last = number > event.stages.count()
    suggested = Stage(
        number=number,
        sitting_count=1,
        seating=Stage.Seating.STANDING if last else Stage.Seating.SNAKE,
        cut=event.table_size * (1 if last else USUAL_TABLE),
    )
    return _edit(request, event, suggested)


@member_required()
def stage(request: MemberRequest, event: Event, pk: int) -> HttpResponse:
    return _edit(request, event, get_object_or_404(event.stages, pk=pk))


@member_action()
def drop(request: MemberRequest, event: Event, pk: int) -> HttpResponse:
    if dropped := event.stages.filter(pk=pk).first():
        with telling_of_released_rankings(request, event):
            drop_stage(dropped, by=request.actor)
    return redirect_with(request, _("The stage is dropped."), "settings", event.slug)


@member_action()
def rank_by_placement(request: MemberRequest, event: Event, pk: int) -> HttpResponse:
    mixed = get_object_or_404(event.stages, pk=pk)
    if mixed.ranking:
        change_stage(mixed, ranking="placement", by=request.actor)
    else:
        change_event(event, ranking="placement", by=request.actor)
    report_success(
        request, _("Players are now ranked by placement. You can change it back in Settings.")
    )
    return redirect_back(request, "control", event.slug)


@contextmanager
def telling_of_released_rankings(request: MemberRequest, event: Event) -> Iterator[None]:
    held = event.stages.filter(ranking_held=True).count()
    yield
    if event.stages.filter(ranking_held=True).count() < held:
        messages.info(request, _("The standings now follow the ranking that is saved in Settings."))


def _edit(request: MemberRequest, event: Event, stage: Stage) -> HttpResponse:
    data = post_data(request)
    form, ranking = StageForm(data, stage), RankingForm(data, stage.ranking, inherits=True)
    groups = GroupsForm(data, stage)
    if form.is_valid() and ranking.is_valid() and groups.is_valid():
        fields = form.cleaned_data | ranking.cleaned_data | groups.cleaned_data
        with errors_on(form, groups):
            if stage.pk:
                change_stage(stage, by=request.actor, **fields)
            else:
                seen = number_in(request.GET.get("stages", ""))
                add_stage(event, number=stage.number, stages_seen=seen, by=request.actor, **fields)
            return redirect_with(request, _("The format is saved."), "settings", event.slug)
    state = progress(event)
    stages = len(state.stages)
    context = {
        "event": event,
        "state": state,
        "stage": stage,
        "stage_name": stage_name(stage.number, stages),
        "form": form,
        "ranking": ranking,
        "groups": groups,
        "can_drop": stage.pk and stages > 1 and not begun(event).filter(stage=stage).exists(),
    }
    return render(request, "organiser/stage.html", context)
