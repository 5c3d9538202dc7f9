"""What the organiser puts on the hall screen: an announcement, and the podium."""

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tournaments.common.addresses import reaches_phones, site_address
from tournaments.events import hall
from tournaments.models import Event
from tournaments.standings.podium import PODIUM, podium, revealed
from tournaments.views.decorators import MemberRequest, member_action, member_required
from tournaments.views.forms import model_field, post_data
from tournaments.views.responses import errors_on, report_success


class AnnouncementForm(forms.Form):
    text = model_field(
        Event,
        "announcement",
        help_text=gettext_lazy("Shown on the hall screen and on the players' phones."),
        widget=forms.Textarea({"rows": 2}),
    )


@member_required()
def controls(request: MemberRequest, event: Event) -> HttpResponse:
    form = AnnouncementForm(post_data(request), initial={"text": event.announcement})
    if form.is_valid():
        with errors_on(form):
            text = "" if "clear" in request.POST else form.cleaned_data["text"]
            hall.announce(event, text, by=request.actor)
            report_success(
                request, _("The announcement is up.") if text else _("The announcement is down.")
            )
            return redirect("hall_controls", event.slug)
    places = podium(event) if event.finished_at else ()
    context = {
        "event": event,
        "form": form,
        "shown": revealed(event),
        "next_place": next(iter(places[event.podium_step or 0 :]), None),
        "reaches_phones": reaches_phones(site_address(request)),
    }
    return render(request, "public/hall_controls.html", context)


@member_action()
def podium_step(request: MemberRequest, event: Event) -> HttpResponse:
    steps = {str(step): step for step in range(PODIUM + 1)}
    hall.show_podium(event, steps.get(request.POST.get("step", "")), by=request.actor)
    return redirect("hall_controls", event.slug)
