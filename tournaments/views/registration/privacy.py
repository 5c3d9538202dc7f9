"""The two things that cannot be undone: anonymising a player and deleting an event."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from tournaments.common.exceptions import Unavailable
from tournaments.demo import season
from tournaments.events import finishing
from tournaments.models import Event, Player, Role, Round
from tournaments.players import privacy
from tournaments.players.privacy import Mention
from tournaments.series.privacy import anonymise_player
from tournaments.views.decorators import MemberRequest, member_required
from tournaments.views.demo import delete_season
from tournaments.views.forms import post_data
from tournaments.views.made_for import if_outdated_go_to, made_for, player_for
from tournaments.views.responses import errors_on, report_success


class ConfirmForm(forms.Form):
    sure = forms.BooleanField(label=gettext_lazy("I understand that this cannot be undone"))


class MentionsForm(forms.Form):
    def __init__(self, mentions: Sequence[Mention], data: Any = None) -> None:
        super().__init__(data, use_required_attribute=False)
        for mention in mentions:
            self.fields[mention.key] = forms.CharField(
                label=" · ".join(mention.places),
                initial=mention.text,
                max_length=mention.longest,
                required=mention.required,
                # A text that the page did not show stays as it is.
                disabled=data is not None and mention.key not in data,
                widget=forms.Textarea({"rows": 2}),
            )


@member_required()
@if_outdated_go_to("players")
def anonymise(request: MemberRequest, event: Event, number: int) -> HttpResponse:
    player = player_for(request, event, number)
    if player.anonymised and "sure" not in request.POST:
        return _edit_mentions(request, event, player)
    form = ConfirmForm(post_data(request))
    if form.is_valid():
        anonymise_player(player, request.user, made_for=made_for(request), by=request.actor)
        return redirect(request.path)
    context = {"event": event, "player": player, "form": form}
    return render(request, "registration/anonymise.html", context)


def _edit_mentions(request: MemberRequest, event: Event, player: Player) -> HttpResponse:
    form = MentionsForm(privacy.mentions(player), post_data(request))
    if form.is_bound and request.POST.keys() - {*form.fields, "csrfmiddlewaretoken", "made_for"}:
        form.add_error(None, _("Someone has just edited one of these texts. Look them over again."))
    if form.is_valid():
        with errors_on(form):
            if edited := {key: form.cleaned_data[key] for key in form.changed_data}:
                privacy.reword(player, edited, by=request.actor)
                text = ngettext("%(count)d text edited.", "%(count)d texts edited.", len(edited))
                report_success(request, text % {"count": len(edited)})
            return redirect(request.path)
    context = {"event": event, "player": player, "mentions": form}
    return render(request, "registration/anonymise.html", context)


@member_required(Role.OWNER)
def delete_event(request: MemberRequest, event: Event) -> HttpResponse:
    form, its_season = ConfirmForm(post_data(request)), season.season_with(event, request.user)
    if form.is_valid():
        try:
            finishing.delete_event(event)
            delete_season(request, its_season)
            report_success(request, _("%(name)s is deleted.") % {"name": event.name})
        except Unavailable as refusal:
            if refusal.code != "database_busy":
                raise
            messages.warning(request, refusal.detail)
        return redirect("events")
    context = {
        "event": event,
        "form": form,
        "demo_season": its_season,
        "players": event.players.count(),
        "rounds": Round.objects.filter(table__event=event).count(),
    }
    return render(request, "registration/delete_event.html", context)
