from datetime import UTC, datetime, time, timedelta

from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.common.exceptions import Refused
from tournaments.draws import clocks
from tournaments.models import Event
from tournaments.views.decorators import MemberRequest, member_action
from tournaments.views.responses import redirect_back


class ClockForm(forms.Form):
    starts = forms.TimeField(required=False)
    minutes = forms.IntegerField(min_value=1, max_value=clocks.MOST_MINUTES, required=False)


@member_action()
def change_clock(request: MemberRequest, event: Event, sitting: int) -> HttpResponse:
    row, by = get_object_or_404(event.sittings, number=sitting), request.actor
    match request.POST.get("do"):
        case "pause":
            clocks.pause(row, by=by)
        case "resume":
            clocks.resume(row, by=by)
        case "longer":
            clocks.extend(row, 5, by=by)
        case "shorter":
            clocks.extend(row, -5, by=by)
        case "remove":
            clocks.set_clock(row, None, None, by=by)
        case _set:
            form = ClockForm(request.POST)
            if not form.is_valid() or not any(form.cleaned_data.values()):
                raise Refused(
                    _("Give a start time such as 14:30, a limit of 1 to %(most)d minutes, or both.")
                    % {"most": clocks.MOST_MINUTES}
                )
            starts = form.cleaned_data["starts"]
            starts_at = None if starts is None else _moment(event, starts)
            clocks.set_clock(row, starts_at, form.cleaned_data["minutes"], by=by)
    return redirect_back(request, reverse("control", args=[event.slug]))


def _moment(event: Event, starts: time) -> datetime:
    """That time on the event's day if it is still to come, else the nearest such time."""
    now = timezone.localtime()
    days = [now.date() + timedelta(days=offset) for offset in (-1, 0, 1)]
    if event.date and event.date > now.date():
        days = [event.date]
    # The night that summer time ends has one hour twice.
    times = starts, starts.replace(fold=1)
    moments = (datetime.combine(d, t, now.tzinfo).astimezone(UTC) for d in days for t in times)
    return min(moments, key=lambda moment: abs(moment - now))
