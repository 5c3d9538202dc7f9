"""The organiser's page for the programme, and the button that delays the rest of a day."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.common import limits
from tournaments.common.exceptions import Refused
from tournaments.draws.progress import last_begun
from tournaments.events import scheduling, timetable
from tournaments.events.letterhead import dates
from tournaments.events.programme import Item, Programme, stored_programme
from tournaments.models import Event
from tournaments.views.decorators import MemberRequest, member_action, member_required
from tournaments.views.organiser.programme_form import (
    DelayForm,
    SuggestionForm,
    items_to_line_up,
    posted_rows,
    rows_of,
)
from tournaments.views.responses import redirect_back
from tournaments.views.undo import offer_undo


@member_required()
def edit(request: MemberRequest, event: Event) -> HttpResponse:
    """Suggested times are only shown. Nothing is stored until the organiser saves."""
    stored = shown = stored_programme(event)
    context: dict[str, Any] = {"event": event, "stored": stored}
    if request.method == "POST":
        rows, version = posted_rows(request.POST, stored), request.POST.get("version", "")
        try:
            scheduling.check_version(stored, version)
            if "remove" in request.POST:
                return _save(request, event, [], version)
            if not rows.is_valid():
                raise Refused(_("Nothing was saved. The reason is marked below."))
            if "line_up" not in request.POST:
                return _save(request, event, [row.item for row in rows if row.item], version)
            played = last_begun(event)
            items = timetable.lined_up(items_to_line_up(rows.forms), played)
            shown = Programme(items, stored.sittings)
        except Refused as refusal:
            context["problem"] = refusal.detail
            context["outdated"] = refusal.code == "programme_changed"
            # Rows that were typed for other sittings than today's would get the wrong titles.
            if version.partition("-")[0] == stored.version.partition("-")[0]:
                context["rows"] = rows
    elif not stored:
        days = {"date": event.date or timezone.localdate(), "end_date": event.end_date}
        form = SuggestionForm(request.GET if "date" in request.GET else None, initial=days)
        if not form.is_valid():
            return render(request, "organiser/programme.html", context | {"suggestion": form})
        first, last, starts = (form.cleaned_data[name] for name in ("date", "end_date", "starts"))
        shown = Programme(timetable.suggest(event, first, last or first, starts), stored.sittings)
    context = {"rows": rows_of(shown), "shown": shown, "unsaved": shown is not stored} | context
    return render(request, "organiser/programme.html", context)


def _save(request: MemberRequest, event: Event, items: list[Item], version: str) -> HttpResponse:
    before = dates(event)
    undo = scheduling.set_programme(event, items, version=version, by=request.actor)
    offer_undo(
        request, _("The programme is saved.") if items else _("The programme is removed."), undo
    )
    if dates(event) != before:
        messages.info(request, _("The event's date is now %(days)s.") % {"days": dates(event)})
    return redirect("programme", event.slug)


@member_action()
def delay(request: MemberRequest, event: Event) -> HttpResponse:
    form = DelayForm(request.POST)
    if not form.is_valid():
        sentence = _("Choose where the delay begins, and give up to %(most)d minutes.")
        raise Refused(sentence % {"most": limits.MINUTES})
    undo = scheduling.delay(event, **form.cleaned_data, by=request.actor)
    moved = next(i for i in stored_programme(event).items if i.uid == form.cleaned_data["first"])
    text = _("“%(title)s” now starts at %(time)s, and the rest of that day has moved with it.")
    facts = {"title": moved.title, "time": f"{timezone.localtime(moved.starts_at):%H:%M}"}
    offer_undo(request, text % facts, undo)
    return redirect_back(request, "programme", event.slug)
