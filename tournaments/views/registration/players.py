"""The entry list: adding by hand, and changing many players at once."""

from typing import Any

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from tournaments.common.exceptions import Refused
from tournaments.core.access import Actor
from tournaments.models import Event, Undo
from tournaments.players import editing, removing, stamps
from tournaments.players.classes import known_classes, set_in_class
from tournaments.players.club_spellings import likely_pairs
from tournaments.players.entering import add_player
from tournaments.qualifiers.reserves import newest_qualifier, queues
from tournaments.standings.clubs import club_sizes
from tournaments.views.decorators import MemberRequest, member_action, member_required
from tournaments.views.forms import error_text, numbers_in, post_data
from tournaments.views.made_for import if_outdated_go_to, made_for, player_for
from tournaments.views.registration.forms import NewPlayerForm, PlayerForm
from tournaments.views.registration.listing import counts, listing, matches
from tournaments.views.registration.saving import save_player
from tournaments.views.responses import errors_on, redirect_back, report_success
from tournaments.views.undo import offer_undo

_PER_PAGE = 200
_TICKS = {
    "check_in": (gettext_lazy("Check in"), "checked_in", True),
    "check_out": (gettext_lazy("Mark as not here"), "checked_in", False),
    "paid": (gettext_lazy("Mark as paid"), "paid", True),
    "unpaid": (gettext_lazy("Mark as not paid"), "paid", False),
    "scorer": (gettext_lazy("Can keep score"), "keeps_score", True),
    "not_scorer": (gettext_lazy("Cannot keep score"), "keeps_score", False),
}
_ACTIONS = [
    *((key, tick[0]) for key, tick in _TICKS.items()),
    ("category", gettext_lazy("Set the class")),
    ("join_class", gettext_lazy("Add to a class")),
    ("leave_class", gettext_lazy("Take out of a class")),
    ("remove", gettext_lazy("Remove")),
]


class ChosenForm(forms.Form):
    action = forms.ChoiceField(choices=_ACTIONS)
    everyone = forms.BooleanField(required=False)
    category = NewPlayerForm.base_fields["category"]


@member_required()
def players(request: MemberRequest, event: Event) -> HttpResponse:
    form = NewPlayerForm(post_data(request))
    if form.is_valid():
        with errors_on(form):
            player = add_player(event, **form.cleaned_data, by=request.actor)
            report_success(
                request,
                _("%(name)s is entered, with start number %(number)d.")
                % {"name": player.label, "number": player.number},
            )
            return redirect(f"{request.path}?next")
    if form.is_bound or "next" in request.GET:
        form.focus()
    listed = listing(event, request.GET, _PER_PAGE)
    everyone = dict(event.players.values_list("number", "stamp"))
    found = [number for number in listed.page.paginator.object_list if number in everyone]
    context = {
        "event": event,
        "form": form,
        "listing": listed,
        "made_for": stamps.as_text((number, everyone[number]) for number in found),
        "counts": counts(event),
        "kept_apart": set(event.players.filter(apart__isnull=False).values_list("pk", flat=True)),
        "drawn": event.sittings.exists(),
        "actions": _ACTIONS,
        "queues": (reserves := queues(event)),
        "newest_qualifier": newest_qualifier(event) if reserves else 0,
        "classes": known_classes(event),
        "several_clubs": len(clubs := club_sizes(event)) > 1,
        "likely_pairs": likely_pairs(clubs),
    }
    return render(request, "registration/players.html", context)


@member_action()
def change_chosen(request: MemberRequest, event: Event) -> HttpResponse:
    form = ChosenForm(request.POST)
    if not form.is_valid():
        raise Refused(error_text(form))
    sent = form.cleaned_data
    # “All” are those whom the page counted, and nobody who has come since.
    numbers = (
        list(made_for(request)) or matches(event, request.POST)
        if sent["everyone"]
        else numbers_in(request.POST.getlist("chosen"))
    )
    if not numbers:
        raise Refused(_("Tick at least one row first."))
    count, meant = len(numbers), made_for(request, numbers)
    if sent["action"] == "remove":
        undo = removing.remove(event, numbers, made_for=meant, by=request.actor)
        text = ngettext("%(count)d player removed.", "%(count)d players removed.", count)
    else:
        undo = _change(event, numbers, sent, meant, request.actor)
        text = ngettext("%(count)d player updated.", "%(count)d players updated.", count)
    offer_undo(request, text % {"count": count}, undo)
    return redirect_back(request, "players", event.slug)


def _change(
    event: Event, numbers: list[int], sent: dict[str, Any], meant: stamps.Stamps, by: Actor
) -> Undo:
    action, category = sent["action"], sent["category"]
    if action in ("join_class", "leave_class"):
        return set_in_class(event, numbers, category, action == "join_class", made_for=meant, by=by)
    _label, field, value = _TICKS.get(action, ("", "category", category))
    return editing.set_for_all(event, numbers, field, value, made_for=meant, by=by)


@member_required()
@if_outdated_go_to("players")
def player_page(request: MemberRequest, event: Event, number: int) -> HttpResponse:
    found = player_for(request, event, number)
    form = PlayerForm(found, post_data(request))
    if form.is_valid():
        with errors_on(form):
            save_player(request, found, form)
            return redirect("players", event.slug)
    context = {
        "event": event,
        "player": found,
        "form": form,
        "sign_up": event.sign_ups.filter(player=found).first(),
        "made_for": stamps.as_text(event.players.values_list("number", "stamp")),
        "seated": found.seats.exists(),
    }
    return render(request, "registration/player.html", context)


@member_action()
@if_outdated_go_to("players")
def remove(request: MemberRequest, event: Event, number: int) -> HttpResponse:
    found = player_for(request, event, number)
    undo = removing.remove(event, [number], made_for=made_for(request), by=request.actor)
    offer_undo(request, _("%(name)s is removed.") % {"name": found.label}, undo)
    return redirect("players", event.slug)
