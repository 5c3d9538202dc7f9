from datetime import UTC, datetime, time, timedelta

from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.common import limits
from tournaments.common.exceptions import Refused
from tournaments.common.formatting import day_name
from tournaments.draws import clocks
from tournaments.draws.progress import begun
from tournaments.events.programme import stored_programme
from tournaments.models import Event, Sitting
from tournaments.views.decorators import MemberRequest, member_action
from tournaments.views.forms import DayField, moment_on
from tournaments.views.responses import redirect_back, report_success

# A sitting that has no round yet began no longer ago than this, even if it is on paper.
_LONGEST_UNSEEN = timedelta(hours=3)


class ClockForm(forms.Form):
    day = DayField(required=False)
    starts = forms.TimeField(required=False)
    minutes = forms.IntegerField(min_value=1, max_value=limits.MINUTES, required=False)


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
        case "programme":
            if (item := stored_programme(event).item_for(row.number)) is None:
                raise Refused(_("The programme has no time for this sitting."))
            _set(request, row, item.starts_at, item.minutes)
        case _typed:
            _set(request, row, *_read(ClockForm(request.POST), row))
    return redirect_back(request, "control", event.slug)


def _read(form: ClockForm, sitting: Sitting) -> tuple[datetime | None, int | None]:
    if not form.is_valid() and "day" in form.errors:
        raise Refused(str(form.errors["day"][0]))
    starts, minutes = form.cleaned_data.get("starts"), form.cleaned_data.get("minutes")
    if form.errors or (starts is None and not minutes):
        raise Refused(
            _("Give a start time such as 14:30, a limit of 1 to %(most)d minutes, or both.")
            % {"most": limits.MINUTES}
        )
    if starts is None:
        return None, minutes
    if not (day := form.cleaned_data["day"]):
        return _moment(sitting, starts), minutes
    try:
        return moment_on(day, starts), minutes
    except forms.ValidationError as error:
        raise Refused(error.messages[0]) from None


def _set(
    request: MemberRequest, sitting: Sitting, starts_at: datetime | None, minutes: int | None
) -> None:
    """Says which day it was taken to be, unless that is today."""
    clocks.set_clock(sitting, starts_at, minutes, by=request.actor)
    if starts_at and (local := timezone.localtime(starts_at)).date() != timezone.localdate():
        facts = {"number": sitting.number, "day": day_name(local.date()), "time": f"{local:%H:%M}"}
        report_success(
            request, _("Sitting %(number)d is set to start on %(day)s at %(time)s.") % facts
        )


def _moment(sitting: Sitting, starts: time) -> datetime:
    """That time on the event's day if it is still to come, else the nearest that can be."""
    event, now = sitting.event, timezone.localtime()
    days = [now.date() + timedelta(days=offset) for offset in (-1, 0, 1)]
    if event.date and event.date > now.date():
        days = [event.date]
    # The night that summer time ends has one hour twice.
    times = starts, starts.replace(fold=1)
    moments = [datetime.combine(d, t, now.tzinfo).astimezone(UTC) for d in days for t in times]
    if sitting not in begun(event):
        moments = [moment for moment in moments if moment >= now - _LONGEST_UNSEEN]
    return min(moments, key=lambda moment: abs(moment - now))
