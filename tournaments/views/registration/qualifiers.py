"""Taking the best from another event, a series or a result list, and calling in reserves."""

import re
from collections.abc import Iterator
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from tournaments.common import limits, names
from tournaments.common.addresses import site_address
from tournaments.common.exceptions import Refused
from tournaments.common.formatting import some_names
from tournaments.common.limits import body_limit
from tournaments.core import access
from tournaments.draws.progress import progress
from tournaments.events.chairs import chairs
from tournaments.importing.result_list import read_result_list
from tournaments.models import Event, Role
from tournaments.players import entering
from tournaments.players.waiting_list import places_left
from tournaments.qualifiers import reserves, sources, taking
from tournaments.qualifiers.selection import RESERVES, Selection, Terms, select
from tournaments.qualifiers.sources import Source
from tournaments.qualifiers.taking import Taken
from tournaments.series.nights import calendar
from tournaments.views.decorators import MemberRequest, member_action, member_required
from tournaments.views.forms import number_in, numbers_in, post_data
from tournaments.views.responses import redirect_back
from tournaments.views.undo import offer_undo
from tournaments.views.uploads import uploaded

# The public address of an event or a series, or that of its organiser's pages.
_ADDRESS = re.compile(r"(?:^|/)(e|o|s|series)/([-\w]{1,60})(?:[/?#]|$)", re.ASCII)
_HOST = re.compile(r"(?:https?://)?([^/]*[.:][^/]+)/")
_SEASON = re.compile(r"[?&]season=(\d+)")


class TermsForm(forms.Form):
    count = forms.IntegerField(
        label=gettext_lazy("How many"), min_value=1, max_value=limits.PLAYERS, initial=4
    )
    reserves = forms.IntegerField(
        label=gettext_lazy("Reserves"), min_value=0, max_value=limits.PLAYERS, initial=RESERVES
    )
    name = forms.CharField(
        label=gettext_lazy("Qualified from"), max_length=limits.NAME_LENGTH, required=False
    )
    category = forms.CharField(max_length=limits.NAME_LENGTH, required=False)
    pass_down = forms.BooleanField(required=False)
    provisional = forms.BooleanField(required=False)


@body_limit(limits.ENTRY_LIST_BYTES)
@member_required()
def qualifiers(request: MemberRequest, event: Event) -> HttpResponse:
    form = TermsForm(post_data(request))
    own = access.events_of(request.user, Role.ORGANISER).exclude(pk=event.pk)
    context: dict[str, Any] = {
        "event": event,
        "form": form,
        "events": own.filter(sittings__number=1, demo=event.demo).order_by("-created_at"),
        "seasons": list(_seasons(request, event)),
    }
    if request.method == "POST":
        try:
            if taken := _preview_or_take(request, event, form, context):
                offer_undo(request, _what_happened(taken), taken.undo)
                if displaced := _displaced(taken.selection):
                    messages.warning(request, displaced)
                return redirect("players", event.slug)
        except Refused as refusal:
            context["problem"] = refusal.detail
    return render(request, "registration/qualifiers.html", context)


def _seasons(request: HttpRequest, event: Event) -> Iterator[tuple[str, str]]:
    """The address and the name of each that has a table, with the newest first."""
    for series in access.series_of(request.user).filter(demo=event.demo):
        seasons = calendar(series).seasons
        for one in reversed(seasons):
            if any(night.finished for night in one.nights):
                name = f"{series.name} · {one.name}" if len(seasons) > 1 else series.name
                yield f"s/{series.slug}/?season={one.season.pk}", name


def _preview_or_take(
    request: MemberRequest, event: Event, form: TermsForm, context: dict[str, Any]
) -> Taken | None:
    """Adds to the context as far as it gets."""
    entering.check_open(event)
    source, sent = _source(request, event, context), request.POST
    if not form.is_valid():
        faults = (f"{field.label}: {error}" for field in form for error in field.errors)
        raise Refused(" ".join(faults))
    ticked = set(numbers_in(sent.getlist("pass_over")))
    terms = Terms(
        **form.cleaned_data,
        passed_over={key: key in ticked for key in numbers_in(sent.get("shown", "").split())},
        chosen=set(numbers_in(sent.getlist("chosen"))),
        same=set(numbers_in(sent.getlist("same"))),
    )
    try:
        if seen := sent.get("agree"):
            return taking.take(event, source, terms, seen=seen, by=request.actor)
    except Refused as refusal:
        context["problem"] = refusal.detail
    found, room = select(event, source, terms), places_left(event)
    context |= {
        "found": found,
        "displaced": _displaced(found),
        "classes": names.classes_in(one.category for one in source.candidates),
        "changes": taking.changes_anything(event, found),
        "replaced": event.reserves.filter(qualified_from=found.name).count(),
        "over_cap": room is not None and len(found.new) > room,
        "drawn": event.sittings.exists(),
    }
    return None


def _source(request: HttpRequest, event: Event, context: dict[str, Any]) -> Source:
    if upload := uploaded(request):
        context |= upload.choice_of_encoding
        listed = read_result_list(upload.data, encoding=upload.encoding)
        context["garbled"] = listed.garbled
        return sources.from_list(listed, upload.file_name)
    address = request.POST.get("source") or request.POST.get("address", "").strip()
    if not address:
        raise Refused(_("Choose where the players come from."))
    if not (found := _ADDRESS.search(address)):
        raise Refused(_("This is not the address of an event or a series on this site."))
    host = _HOST.match(address.lower())
    if host and host[1] not in (request.get_host(), site_address(request).partition("//")[2]):
        # It is not refused, since a site may go by more names than it knows.
        context["other_host"] = host[1]
    if found[1] in ("e", "o"):
        return sources.from_event(found[2], request.user, event)
    season = _SEASON.search(address)
    return sources.from_series(
        found[2], number_in(season[1]) if season else None, request.user, event
    )


def _displaced(found: Selection) -> str:
    if not found.displaced or found.tie_is_open:
        return ""
    sentence = _(
        "Taken from %(source)s earlier, but without a place as it stands now: %(names)s. They stay "
        "entered until you remove them."
    )
    if not found.is_known:
        sentence = _(
            "None of those who were taken from %(source)s earlier has a rank in this list: "
            "%(names)s. They stay entered. If this is another source, it needs a name of its own "
            "under “Qualified from”."
        )
    return sentence % {
        "source": found.name,
        "names": some_names([p.label for p in found.displaced]),
    }


def _what_happened(taken: Taken) -> str:
    if not taken.undo:
        return _("The list has nobody new.")
    count = len(taken.players)
    said = [
        ngettext("%(count)d player entered.", "%(count)d players entered.", count)
        % {"count": count}
    ]
    if count := len(taken.selection.reserves):
        text = ngettext("%(count)d is a reserve.", "%(count)d are reserves.", count)
        said.append(text % {"count": count})
    return " ".join(said)


@member_action()
def call_in(request: MemberRequest, event: Event, pk: int) -> HttpResponse:
    seen = number_in(request.POST.get("seen", ""))
    player, undo = reserves.call_in(event, pk, seen=seen, by=request.actor)
    text = _("%(name)s is entered, with start number %(number)d.")
    offer_undo(request, text % {"name": player.label, "number": player.number}, undo)
    if (seating := chairs(event, progress(event))) and player in seating.unseated:
        text = _("%(name)s has no seat in sitting %(number)d yet. Mend the seating here.")
        messages.warning(request, text % {"name": player.label, "number": seating.sitting.number})
        return redirect("control", event.slug)
    return redirect_back(request, "players", event.slug)


@member_action()
def strike_off(request: MemberRequest, event: Event, pk: int) -> HttpResponse:
    row, undo = reserves.strike_off(event, pk, by=request.actor)
    offer_undo(request, _("%(name)s is no longer a reserve.") % {"name": row.name}, undo)
    return redirect_back(request, "players", event.slug)
