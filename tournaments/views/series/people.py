"""The roster: its people, merging and parting them, and answering “the same person?”."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from tournaments.common import names
from tournaments.core.access import events_of
from tournaments.core.transactions import read_snapshot
from tournaments.models import Person, Player, Role, Series
from tournaments.players.roster import Roster
from tournaments.series import people, questions
from tournaments.series.privacy import anonymise_person, in_the_hall, named_outside
from tournaments.views.decorators import MemberRequest
from tournaments.views.forms import post_data
from tournaments.views.registration.privacy import ConfirmForm
from tournaments.views.responses import errors_on, redirect_back, report_success
from tournaments.views.series.decorators import series_action, series_required, still_there
from tournaments.views.series.forms import MergeForm, PersonForm

_PER_PAGE = 200


@series_required()
def roster_page(request: MemberRequest, series: Series) -> HttpResponse:
    query = request.GET.get("q", "")
    words = names.search_key(query).split()
    with read_snapshot():
        roster = Roster(series.pk)
        found = {
            roster.main(one)
            for one in roster.by_key.values()
            if all(word in names.search_key(str(one)) for word in words)
        }
        ordered = sorted(found, key=lambda one: (names.sort_key(one.name), one.number))
        page = Paginator(ordered, _PER_PAGE).get_page(request.GET.get("page"))
        played = people.nights_played(roster, page)
    rows = [(person, len(played[person.key])) for person in page]
    context = {"series": series, "query": query, "page": page, "rows": rows}
    return render(request, "series/roster.html", context)


@series_required()
def person_page(request: MemberRequest, series: Series, number: int) -> HttpResponse:
    still_there(series.people.filter(number=number))
    roster, merging = Roster(series.pk), "into" in request.POST
    person = roster.main(people.person_in(roster, number))
    if person.number != number:
        return _merged_since(request, series, person)
    others = [one for one in roster.people if one != person and not one.anonymised]
    form = PersonForm(None if merging else post_data(request), initial=vars(person))
    merge = MergeForm(request.POST if merging else None, others)
    if form.is_valid():
        with errors_on(form):
            saved = people.edit_person(series, number, **form.cleaned_data)
            report_success(request, _("%(name)s is saved.") % {"name": saved.name})
            return redirect("roster", series.slug)
    if merge.is_valid():
        with errors_on(merge):
            main = people.merge(series, number, merge.cleaned_data["into"], by=request.actor)
            _report_merged(request, series, person, main)
            return redirect("person", series.slug, main.number)
    merged = roster.with_merged([person])
    # Anonymising also reaches the user's events outside the series.
    players = Player.objects.filter(
        event__in=events_of(request.user, Role.ORGANISER),
        person_key__in=[one.key for one in merged],
    )
    context = {
        "series": series,
        "person": person,
        "form": form,
        "merge": others and merge,
        "merged": [one for one in merged if one != person],
        "mentioned": players.exclude(mention_keys="").select_related("event"),
        "beyond": person.anonymised and named_outside(series, person.key).count(),
        "away": person.anonymised and in_the_hall(*series.events.all()),
    }
    return render(request, "series/person.html", context)


@series_action()
def part(request: MemberRequest, series: Series, number: int) -> HttpResponse:
    person = people.part(series, number, by=request.actor)
    report_success(request, _("%(name)s is a separate person again.") % {"name": person})
    return redirect("roster", series.slug)


@series_required()
def anonymise(request: MemberRequest, series: Series, number: int) -> HttpResponse:
    person = Roster(series.pk).main(still_there(series.people.filter(number=number)))
    if person.number != number:
        return _merged_since(request, series, person)
    form = ConfirmForm(post_data(request))
    if form.is_valid():
        anonymise_person(series, number, user=request.user, by=request.actor)
        return redirect("person", series.slug, person.number)
    context = {"series": series, "person": person, "form": form}
    return render(request, "series/anonymise.html", context)


@series_action()
def answer(request: MemberRequest, series: Series, pk: int) -> HttpResponse:
    same = request.POST.get("same") == "yes"
    _pk, newcomer, known = questions.answer(series, pk, same=same, by=request.actor)
    if same:
        _report_merged(request, series, newcomer, known)
    else:
        sentence = _("%(one)s and %(other)s are two people.")
        report_success(request, sentence % {"one": newcomer, "other": known})
    return redirect_back(request, "roster", series.slug)


def _merged_since(request: MemberRequest, series: Series, main: Person) -> HttpResponse:
    """A page that was opened before a merge must not change the other person."""
    if request.method == "POST":
        text = _("Nothing was changed now, since this person has been merged with %(name)s.")
        messages.warning(request, text % {"name": main})
    return redirect("person", series.slug, main.number)


def _report_merged(request: MemberRequest, series: Series, person: Person, main: Person) -> None:
    text = _("%(one)s now counts as %(other)s.") % {"one": person, "other": main}
    report_success(request, text, undo=reverse("part_person", args=[series.slug, person.number]))
