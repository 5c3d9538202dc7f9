"""The next sitting's draw, while it is a draft."""

from collections.abc import Iterable
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from scoring import seating
from tournaments.common import lots
from tournaments.common.exceptions import Conflict, Refused
from tournaments.common.formatting import some_names, stage_name
from tournaments.core.access import Actor
from tournaments.core.transactions import write_transaction
from tournaments.draws import drafts, drawing, inputs, next_draw, parts, ties
from tournaments.draws.progress import Progress, progress
from tournaments.draws.searching import searches_unlocked
from tournaments.events import details
from tournaments.models import Draft, Event, Sitting, Stage
from tournaments.models.players import IN_PLAY
from tournaments.standings.group_wording import border_ties_in_words
from tournaments.views.decorators import MemberRequest, member_action, member_required
from tournaments.views.forms import error_text, numbers_in
from tournaments.views.organiser.descriptions import compromises_in_words, tables_in_words
from tournaments.views.organiser.forms import DrawForm
from tournaments.views.responses import report_success


@member_required()
def draft(request: MemberRequest, event: Event) -> HttpResponse:
    state = progress(event)
    try:
        stage = next_draw.stage_to_draw(event, state, force=True)
    except Conflict as reason:
        messages.info(request, reason.detail)
        return redirect("control", event.slug)
    waiting = Draft.objects.filter(event=event, number=state.next_number).first()
    outdated = waiting is not None and drawing.is_outdated(waiting)
    players = {player.number: player for player in event.players.all()}
    context: dict[str, Any] = {
        "event": event,
        "state": state,
        "stage": stage,
        "stage_name": stage_name(stage.number, len(state.stages)),
        "outdated": outdated,
        **questions_before_draw(event, state),
    }
    if waiting is None or outdated:
        return render(request, "organiser/before_draw.html", context)

    sizes = [len(table) for table in waiting.tables]
    played = inputs.seatings(state.drawn(stage))
    wishes = inputs.wishes(waiting.basis["wishes"])
    found = seating.compromises(inputs.as_seating(waiting.tables), played=played, wishes=wishes)
    left, seated = stage.sitting_count - len(played), set(waiting.basis["players"])
    groups = next_draw.group_counts(waiting.basis)
    letters = parts.table_groups(parts.parts_of(waiting.basis))
    context |= {
        "draft": waiting,
        "played": bool(played),
        "left_out": [p for n, p in players.items() if not p.out and n not in seated],
        "after_cut": any(earlier.cut for earlier in state.stages[: stage.number]),
        "tables": [
            (
                group and stage_name(stage.number, len(state.stages), group),
                [players[n] for n in table],
            )
            for group, table in zip(letters, waiting.tables, strict=True)
        ],
        "groups": waiting.basis.get("groups"),
        "border_ties": border_ties_in_words(waiting.border_ties, players),
        "sizes": tables_in_words(sizes),
        "compromises": compromises_in_words(found, {n: p.label for n, p in players.items()}),
        "counts": [
            (count, tables_in_words(next_draw.sizes(stage, groups, count)))
            for count in next_draw.table_counts(stage, groups)
        ],
        "sittings_left": left if stage.seating == Stage.Seating.SPREAD else 1,
        "mixed_stage": favours_small_tables(event, state, stage, zip(letters, sizes, strict=True)),
    }
    if waiting.plan and left > 1 and not waiting.by_hand:
        context["planned_repeats"] = seating.repeats(
            map(inputs.as_seating, waiting.plan["sittings"][: stage.sitting_count])
        )
    return render(request, "organiser/draft.html", context)


@member_action()
def draw(request: MemberRequest, event: Event) -> HttpResponse:
    form = DrawForm(request.POST)
    if not form.is_valid():
        raise Refused(error_text(form))
    asked, state = form.cleaned_data, progress(event)
    choices = {name: asked[name] for name in ("table_count", "lot") if asked[name]}
    if asked["again"]:
        choices["seed"] = lots.new_seed() if asked["seed"] is None else asked["seed"]
    if asked["choose"]:
        choices["advance"] = numbers_in(request.POST.getlist("advance"))
    if asked["turnout"]:
        choices["checked_in_only"] = asked["turnout"] == "present"
    elif next_draw.turnouts(event, state) and not Draft.objects.filter(event=event).exists():
        return redirect("draft", event.slug)
    return _open(request, event, asked["number"], **choices)


@member_action()
def swap(request: MemberRequest, event: Event) -> HttpResponse:
    try:
        drafts.swap_players(
            event, request.POST.get("stamp", ""), numbers_in(request.POST.getlist("swap"))
        )
        report_success(request, _("The two have changed places."))
    except Conflict:
        messages.info(request, _("The draw has just been changed. This is how it stands now."))
    return redirect("draft", event.slug)


@member_action()
def publish(request: MemberRequest, event: Event) -> HttpResponse:
    stamp, whole_stage = request.POST.get("stamp", ""), "whole_stage" in request.POST
    number = max(numbers_in(request.POST.getlist("number")), default=0)
    try:
        drafts.publish_draft(event, stamp, whole_stage=whole_stage, by=request.actor)
    except Conflict as conflict:
        if conflict.code not in ("draft_outdated", "draft_replaced"):
            raise
        if not event.sittings.filter(number=number).exists():
            # No new draw is promised, since a tie at the cut may have to be settled first.
            messages.warning(request, _("Something changed, so nothing was published."))
            return _open(request, event, number)
    return _published(request, event, number)


@searches_unlocked
def _open_draft(
    event: Event, number: int, by: Actor, checked_in_only: bool | None = None, **choices: Any
) -> Draft:
    with write_transaction():
        if checked_in_only is not None:
            details.change_details(event, checked_in_only=checked_in_only, by=by)
        return drafts.open_draft(event, number, by=by, **choices)


def _open(request: MemberRequest, event: Event, number: int, **choices: Any) -> HttpResponse:
    chosen = choices.get("advance", ())
    try:
        opened = _open_draft(event, number, request.actor, **choices)
        _warn_of_unused(request, event, chosen, opened)
    except Conflict as conflict:
        if sitting := event.sittings.filter(number=number).first():
            _warn_of_unused(request, event, chosen, sitting)
            return _published(request, event, number)
        if conflict.code != "tie_at_cut":
            raise
        # The draft's page asks how the tie is to be settled.
        if "advance" in choices:
            places = conflict.facts["places"]
            sentence = ngettext("Choose %d player.", "Choose %d players.", places)
            messages.error(request, sentence % places)
    return redirect("draft", event.slug)


def _warn_of_unused(
    request: MemberRequest, event: Event, chosen: Iterable[int], drawn: Draft | Sitting
) -> None:
    """Since the page was shown, the sitting may have been published, or the tie corrected away."""
    through, *_lower = parts.field_of(drawn.basis).values()
    if left := event.players.filter(number__in=set(chosen) - set(through)).order_by("number"):
        sentence = _("Your choice was not used, because the page was old. Did not go on: %s.")
        messages.warning(request, sentence % some_names([player.label for player in left]))


def _published(request: MemberRequest, event: Event, number: int) -> HttpResponse:
    """Also the answer to whoever came second, since what they wanted has happened."""
    last = event.sittings.count()
    if last > number:
        sentence = _("Sittings %(number)d to %(last)d are published.")
    else:
        sentence = _("Sitting %(number)d is published.")
    report_success(request, sentence % {"number": number, "last": last})
    return redirect("control", event.slug)


def questions_before_draw(event: Event, state: Progress) -> dict[str, Any]:
    """What the organiser must answer first: who is to play, or who wins a tie at the cut."""
    if turnouts := next_draw.turnouts(event, state):
        absent = event.players.filter(IN_PLAY, checked_in=False).order_by("number")
        return {
            "turnouts": [(turnout, tables_in_words(turnout.sizes)) for turnout in turnouts],
            "absent": [player.label for player in absent],
        }
    cut = next_draw.cut_into(event, state.next_stage, state) if state.next_stage else None
    if cut is None:
        return {}
    waiting = Draft.objects.filter(event=event, number=state.next_number).first()
    return {
        "places": cut.places,
        "tied": event.players.filter(number__in=cut.tied).order_by("number"),
        "settled": (waiting and ties.settles(waiting.tie, cut))
        or (cut.tied and ties.standing_lot(event, state.next_number, cut)),
    }


def favours_small_tables(
    event: Event, state: Progress, stage: Stage, tables: Iterable[tuple[str, int]]
) -> Stage | None:
    """The stage, when it ranks mixed tables by points and that can still be changed.

    Each table is its group and its size. Sizes may differ between groups, which are ranked apart.
    """
    kinds = set(tables)
    mixed = len(kinds) > len({group for group, _size in kinds})
    can_change = not event.finished_at and not state.is_closed(stage)
    return stage if can_change and stage.measures[0] == "points" and mixed else None
