"""The prize list, with who would win each prize as things stand."""

from typing import Any

from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tournaments.common.exceptions import Refused
from tournaments.core.access import VisibleScores
from tournaments.events import prizes as prize_list
from tournaments.events.details import change_details
from tournaments.events.usual_prizes import contests, split_clubs, usual_prizes, usual_title
from tournaments.models import Event, Prize
from tournaments.standings.prizes import awards
from tournaments.standings.ranking import standings
from tournaments.views.decorators import MemberRequest, member_action, member_required
from tournaments.views.forms import ModelForm, model_field, number_in, post_data, with_limits
from tournaments.views.responses import errors_on, redirect_with
from tournaments.views.undo import offer_undo


class PrizeForm(forms.Form):
    contest = forms.ChoiceField(label=gettext_lazy("For"))
    places = model_field(Prize, "places")
    title = model_field(
        Prize,
        "title",
        required=False,
        help_text=gettext_lazy("On the screen and the diploma. Leave it empty for a plain one."),
    )

    def __init__(self, event: Event, data: Any = None, prize: Prize | None = None) -> None:
        initial = vars(prize) | {"contest": f"{prize.among}:{prize.name}"} if prize else None
        super().__init__(data, initial=initial)
        self.event = event
        offered = dict.fromkeys([*contests(event), *([(prize.among, prize.name)] if prize else [])])
        field: Any = self.fields["contest"]
        field.choices = [(f"{among}:{name}", _whom(among, name)) for among, name in offered]

    def terms(self) -> dict[str, Any]:
        among, _colon, name = self.cleaned_data["contest"].partition(":")
        with translation.override(self.event.language):
            title = self.cleaned_data["title"] or usual_title(among, name)
        return {"title": title, "among": among, "name": name, "places": self.cleaned_data["places"]}


class TermsForm(ModelForm):
    class Meta:
        model = Event
        fields = ["one_prize_each", "club_size"]
        formfield_callback = with_limits
        help_texts = {
            "one_prize_each": gettext_lazy(
                "A player takes only the first of these prizes that they win, and the next in "
                "line moves up. Club prizes do not count for this."
            )
        }


def _whom(among: str, name: str) -> str:
    return {
        Prize.Among.EVERYONE: _("Everyone"),
        Prize.Among.CLASS: _("The class %(name)s"),
        Prize.Among.GROUP: _("Group %(name)s"),
        Prize.Among.CLUBS: _("The clubs"),
    }[Prize.Among(among)] % {"name": name}


@member_required()
def prizes(request: MemberRequest, event: Event) -> HttpResponse:
    part = request.POST.get("part")
    form = PrizeForm(event, request.POST if part == "prize" else None)
    terms = TermsForm(request.POST if part == "terms" else None, initial=vars(event))
    if form.is_valid():
        with errors_on(form):
            prize_list.add_prizes(event, [new := form.terms()], by=request.actor)
            return redirect_with(request, _("“%(title)s” is added.") % new, request.path)
    if terms.is_valid():
        change_details(event, **terms.cleaned_data, by=request.actor)
        return redirect_with(request, _("Saved."), request.path)
    context = {
        "event": event,
        "form": form,
        "terms": terms,
        "awards": awards(event, VisibleScores.ALL),
        "anyone_ranked": standings(event).anyone_ranked,
        "split_clubs": split_clubs(event),
    }
    return render(request, "organiser/prizes.html", context)


@member_action()
def add_usual(request: MemberRequest, event: Event) -> HttpResponse:
    prize_list.add_prizes(event, usual_prizes(event), by=request.actor)
    return redirect("prizes", event.slug)


@member_required()
def prize(request: MemberRequest, event: Event, pk: int) -> HttpResponse:
    found = get_object_or_404(event.prizes, pk=pk)
    form = PrizeForm(event, post_data(request), found)
    if form.is_valid():
        with errors_on(form):
            prize_list.change_prize(found, **form.terms(), by=request.actor)
            return redirect_with(request, _("Saved."), "prizes", event.slug)
    return render(request, "organiser/prize.html", {"event": event, "form": form})


@member_action()
def move(request: MemberRequest, event: Event, pk: int) -> HttpResponse:
    found = get_object_or_404(event.prizes, pk=pk)
    if (position := number_in(request.POST.get("to", ""))) is None:
        raise Refused(_("Choose where to move the prize."))
    prize_list.move_prize(found, position, by=request.actor)
    return redirect("prizes", event.slug)


@member_action()
def remove(request: MemberRequest, event: Event, pk: int) -> HttpResponse:
    found = get_object_or_404(event.prizes, pk=pk)
    undo = prize_list.remove_prize(found, by=request.actor)
    offer_undo(request, _("“%(title)s” is removed.") % {"title": found.title}, undo)
    return redirect("prizes", event.slug)
