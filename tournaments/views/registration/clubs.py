"""The clubs on the entry list, and merging two spellings of one."""

from typing import Any

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tournaments.common import limits
from tournaments.models import Event
from tournaments.players.club_spellings import likely_pairs
from tournaments.players.clubs import merge_clubs
from tournaments.standings.clubs import club_sizes
from tournaments.views.decorators import MemberRequest, member_required
from tournaments.views.forms import post_data
from tournaments.views.responses import errors_on
from tournaments.views.undo import offer_undo


class MergeForm(forms.Form):
    """The service checks the clubs, since another tab may have merged one meanwhile."""

    club = forms.CharField(
        label=gettext_lazy("Move the players of"),
        max_length=limits.NAME_LENGTH,
        widget=forms.Select,
    )
    into = forms.CharField(
        label=gettext_lazy("Into the club"), max_length=limits.NAME_LENGTH, widget=forms.Select
    )

    def __init__(self, clubs: list[str], data: Any = None) -> None:
        super().__init__(data)
        for field in self.fields.values():
            field.widget.choices = [("", "—"), *zip(clubs, clubs, strict=True)]


@member_required()
def clubs(request: MemberRequest, event: Event) -> HttpResponse:
    sizes = club_sizes(event)
    form = MergeForm(list(sizes), post_data(request))
    if form.is_valid():
        with errors_on(form):
            sent, namesakes = form.cleaned_data, "namesakes" in request.POST
            undo = merge_clubs(event, **sent, namesakes=namesakes, by=request.actor)
            offer_undo(request, _("The players of “%(club)s” are now in “%(into)s”.") % sent, undo)
            return redirect("clubs", event.slug)
    context = {
        "event": event,
        "form": form,
        "asks": form.has_error("__all__", "namesakes"),
        "clubs": sizes.items(),
        "pairs": [(one, sizes[one], other, sizes[other]) for one, other in likely_pairs(sizes)],
    }
    return render(request, "registration/clubs.html", context)
