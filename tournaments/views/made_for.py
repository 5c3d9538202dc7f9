"""Reading whom a form or a button was made for. The filter `stamps` writes it."""

from collections.abc import Callable, Iterable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from tournaments.common import limits
from tournaments.models import Event, Player
from tournaments.players import stamps
from tournaments.players.stamps import OtherPlayer, Stamps
from tournaments.views.forms import number_in

_View = Callable[..., HttpResponse]


def made_for(request: HttpRequest, numbers: Iterable[int] | None = None) -> Stamps:
    """The stamps that were sent, for these start numbers or for all."""
    sent = request.POST.get("made_for") or request.GET.get("made_for", "")
    found = {}
    for pair in sent.split(",")[: limits.PLAYERS]:
        text, _dash, stamp = pair.partition("-")
        if (number := number_in(text)) and number <= limits.START_NUMBER:
            found[number] = stamp
    return found if numbers is None else {n: found[n] for n in numbers if n in found}


def player_for(request: HttpRequest, event: Event, number: int) -> Player:
    """The player with that start number, unless the request was made for someone else."""
    stamps.check(event, made_for(request, [number]))
    return get_object_or_404(event.players, number=number)


def if_outdated_go_to(route: str) -> Callable[[_View], _View]:
    """The page that the request came from is gone, or would now be about someone else."""

    def guard(view: _View) -> _View:
        @wraps(view)
        def guarded(request: HttpRequest, event: Event, **more: Any) -> HttpResponse:
            try:
                return view(request, event, **more)
            except OtherPlayer as refusal:
                messages.error(request, refusal.detail)
                return redirect(route, event.slug)

        return guarded

    return guard
