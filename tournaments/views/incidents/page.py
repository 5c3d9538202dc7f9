from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from tournaments.common.exceptions import Conflict
from tournaments.core.undo_log import remember
from tournaments.draws import reseating
from tournaments.draws.progress import progress
from tournaments.models import Event
from tournaments.views.decorators import MemberRequest, member_required
from tournaments.views.forms import number_in
from tournaments.views.incidents.forms import INCIDENTS
from tournaments.views.incidents.in_force import in_force
from tournaments.views.incidents.scope import Scope
from tournaments.views.responses import errors_on, redirect_back, report_success
from tournaments.views.undo import offer_undo


@member_required()
def incidents(
    request: MemberRequest,
    event: Event,
    sitting: int | None = None,
    table: int | None = None,
    number: int | None = None,
) -> HttpResponse:
    """Everything that can happen on the day, for the event, one table or one player."""
    state = progress(event)
    shown = state.current if sitting is None else get_object_or_404(event.sittings, number=sitting)
    # The next sitting may become the current one while the form is being filled in.
    if sitting is None and (seen := number_in(request.POST.get("sitting", ""))):
        shown = get_object_or_404(event.sittings, number=seen)
    scope = Scope(
        event,
        shown,
        None if table is None else get_object_or_404(event.tables, sitting=shown, number=table),
        None if number is None else get_object_or_404(event.players, number=number),
    )
    sent = request.POST.get("incident")
    forms = [kind(scope, request.POST if kind.prefix == sent else None) for kind in INCIDENTS]
    for form in forms:
        if form.is_valid():
            with errors_on(form):
                outcome = form.perform(request.actor, **form.cleaned_data)
                kind, subject = outcome.kind, outcome.subject
                undo = remember(event, kind, subject.pk) if kind and subject else None
                offer_undo(request, outcome.text, undo)
                return redirect(request.path)
    context = {
        "event": event,
        "scope": scope,
        "sittings": state.sittings,
        "forms": [form for form in forms if form.applies or form.is_bound],
        "in_force": in_force(scope),
    }
    return render(request, "incidents/page.html", context)


@member_required()
@require_POST
def update_seating(request: MemberRequest, event: Event) -> HttpResponse:
    """Fits a sitting that has not begun, and those after it, to the players in the event."""
    before = event.revision
    first = get_object_or_404(event.sittings, number=number_in(request.POST.get("sitting", "")))
    reseating.reseat_ahead(event, first=first.number, by=request.actor)
    if event.revision == before:
        raise Conflict(_("The seating cannot be mended by itself. Move the players by hand."))
    report_success(
        request, _("The seating has changed. Print new cards for the tables that are marked.")
    )
    return redirect_back(request, reverse("control", args=[event.slug]))
