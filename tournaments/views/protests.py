"""The organiser's cases: opening one, deciding it, and opening it again."""

from typing import Any

from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path, reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tournaments.common.names import sort_key
from tournaments.core.access import Actor
from tournaments.events import protests
from tournaments.models import Event, Player, Protest, Table
from tournaments.views.decorators import MemberRequest, member_action, member_required
from tournaments.views.forms import model_field, post_data
from tournaments.views.responses import errors_on, redirect_with, report_success


def _lines(name: str, **options: Any) -> forms.Field:
    return model_field(Protest, name, widget=forms.Textarea({"rows": 3}), **options)


class OpeningForm(forms.Form):
    about = forms.ChoiceField(
        label=gettext_lazy("Table or player"),
        error_messages={
            "invalid_choice": gettext_lazy("That table or player is no longer there. Choose again.")
        },
    )
    text = _lines("text")
    # The choice of `about` whose call led here.
    call = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, event: Event, data: Any, asked: Any) -> None:
        super().__init__(data, initial={name: asked.get(name) for name in ("about", "call")})
        tables = event.tables.select_related("sitting").order_by("-sitting__number", "number")
        players = sorted(event.players.all(), key=lambda player: sort_key(player.label))
        # A key or a stamp in the choice keeps an old page from meaning someone else.
        self.subjects: dict[str, Table | Player] = {f"table-{one.pk}": one for one in tables}
        self.subjects |= {f"player-{one.number}-{one.stamp}": one for one in players}
        place, at_tables, by_name = _("Sitting %(sitting)s, table %(table)s"), [], []
        for key, one in self.subjects.items():
            if isinstance(one, Table):
                at_tables.append(
                    (key, place % {"sitting": one.sitting.number, "table": one.number})
                )
            else:
                by_name.append((key, one.label))
        groups = [(_("Tables"), at_tables), (_("Players"), by_name)]
        field: Any = self.fields["about"]
        field.choices = [("", "–"), *(group for group in groups if group[1])]
        self.fields["text"].widget.attrs["autofocus"] = "about" in asked


class DecisionForm(forms.Form):
    decision = _lines("decision", required=True)


@member_required()
def protest_list(request: MemberRequest, event: Event) -> HttpResponse:
    opening = OpeningForm(event, post_data(request), request.GET)
    if opening.is_valid():
        with errors_on(opening):
            opened = _open(opening, request.actor)
            text = _("Protest %(number)d is open.") % {"number": opened.number}
            return redirect_with(request, text, "protests", event.slug)
    return _page(request, event, opening, {})


def _open(form: OpeningForm, by: Actor) -> Protest:
    sent = form.cleaned_data
    subject = form.subjects[sent["about"]]
    if isinstance(subject, Table):
        from_call = sent["call"] == sent["about"]
        return protests.open_on_table(subject, sent["text"], from_call=from_call, by=by)
    made_for = {subject.number: subject.stamp}
    return protests.open_on_player(subject, sent["text"], made_for=made_for, by=by)


@member_action()
def close(request: MemberRequest, event: Event, protest: int) -> HttpResponse:
    found = get_object_or_404(event.protests, number=protest)
    form = DecisionForm(request.POST, auto_id=f"%s-{protest}")
    if form.is_valid():
        with errors_on(form):
            protests.close(found, form.cleaned_data["decision"], by=request.actor)
            undo = reverse("reopen_protest", args=[event.slug, protest])
            report_success(
                request, _("Protest %(number)d is closed.") % {"number": protest}, undo=undo
            )
            return redirect("protests", event.slug)
    return _page(request, event, OpeningForm(event, None, {}), {protest: form})


@member_action()
def reopen(request: MemberRequest, event: Event, protest: int) -> HttpResponse:
    protests.reopen(get_object_or_404(event.protests, number=protest), by=request.actor)
    text = _("Protest %(number)d is open.") % {"number": protest}
    return redirect_with(request, text, "protests", event.slug)


def _page(
    request: MemberRequest, event: Event, opening: OpeningForm, refused: dict[int, DecisionForm]
) -> HttpResponse:
    """The open cases come first. A form that was refused stays, with what was typed."""
    cases = []
    for case in protests.cases(event, event.protests.all()):
        number, earlier = case.protest.number, {"decision": case.protest.decision}
        empty = DecisionForm(initial=earlier, auto_id=f"%s-{number}")
        cases.append((case, refused.get(number, empty if case.protest.is_open else None)))
    cases.sort(key=lambda pair: not pair[0].protest.is_open)
    context = {
        "event": event,
        "cases": cases,
        "opening": opening,
        "is_opening": opening.is_bound or "about" in request.GET or not cases,
    }
    return render(request, "protests/page.html", context)


urlpatterns = [
    path("o/<slug:slug>/protests/", protest_list, name="protests"),
    path("o/<slug:slug>/protests/<int:protest>/close/", close, name="close_protest"),
    path("o/<slug:slug>/protests/<int:protest>/reopen/", reopen, name="reopen_protest"),
]
