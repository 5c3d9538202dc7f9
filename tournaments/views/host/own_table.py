"""A phone that has scanned the shared code: it picks a name, and is led from sheet to sheet.

The code and the name are in cookies, so no address but the scanned one holds the secret. A spare
has other cookies, so a page that moves there gets them with a proof.
"""

from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from tournaments.common import names
from tournaments.common.headers import secret_link
from tournaments.common.lanes import Lane, in_lane
from tournaments.models import Event, Player, Seat
from tournaments.players import own_table as own
from tournaments.series.shared_code import event_opened_by
from tournaments.views.forms import number_in

_CODE, _PLAYER = "shared_code", "own_player"
# The longest that browsers allow. Each visit renews it.
_KEPT = timedelta(days=400)


@dataclass(frozen=True)
class _Phone:
    event: Event | None
    player: Player | None


def _phone(request: HttpRequest) -> _Phone:
    event = event_opened_by(request.COOKIES.get(_CODE, ""))
    mark = request.COOKIES.get(_PLAYER, "")
    return _Phone(event, own.player_marked(event, mark) if event else None)


def _keep(request: HttpRequest, response: HttpResponse, name: str, value: str) -> HttpResponse:
    path, secure = reverse("own_table"), request.is_secure()
    response.set_cookie(name, value, _KEPT, path=path, secure=secure, httponly=True, samesite="Lax")
    return response


def _renewed(request: HttpRequest, response: HttpResponse, player: Player) -> HttpResponse:
    _keep(request, response, _CODE, request.COOKIES[_CODE])
    return _keep(request, response, _PLAYER, own.mark_of(player))


@secret_link
@require_safe
def scanned(request: HttpRequest, key: str) -> HttpResponse:
    if event_opened_by(key) is None:
        return render(request, "host/no_code.html", {"had_code": True}, status=404)
    return _keep(request, redirect("own_table"), _CODE, key)


@secret_link
@require_safe
def own_table(request: HttpRequest) -> HttpResponse:
    mark, proof = request.GET.get("player", ""), request.GET.get("proof", "")
    if proof and (code := own.code_behind(proof, mark)):
        return _keep(request, _keep(request, redirect("own_table"), _CODE, code), _PLAYER, mark)
    phone = _phone(request)
    if phone.event is None:
        return render(request, "host/no_code.html", {"had_code": _CODE in request.COOKIES})
    if phone.player is None:
        return redirect("pick_name")
    place = own.place_of(phone.player)
    if place.seat:
        return _renewed(request, redirect(_address(place.seat)), phone.player)
    context = {
        "event": phone.event,
        "player": phone.player,
        "earlier": place.earlier,
        "state": _waiting(phone.event, phone.player),
    }
    return _renewed(request, render(request, "host/waiting.html", context), phone.player)


def _waiting(event: Event, player: Player) -> str:
    """Why the player has no sheet."""
    if event.finished_at:
        return "finished"
    if event.run_elsewhere:
        return "elsewhere"
    if player.out:
        return "out"
    if event.sittings.exists():
        return "not_seated"
    return "not_checked_in" if event.checked_in_only and not player.checked_in else "not_drawn"


# Not a `secret_link`: without a referrer the CSRF check would refuse the form.
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def pick_name(request: HttpRequest) -> HttpResponse:
    phone = _phone(request)
    if phone.event is None:
        return redirect("own_table")
    players = sorted(own.choices(phone.event), key=lambda player: names.sort_key(player.name))
    choices = {f"{player.number}-{player.stamp}": player for player in players}
    if picked := choices.get(request.POST.get("player", "")):
        return _renewed(request, redirect("own_table"), picked)
    context = {"event": phone.event, "choices": choices.items(), "chosen": phone.player}
    return render(request, "host/pick_name.html", context | {"outdated": request.method == "POST"})


@in_lane(Lane.HOST)
@secret_link
@require_safe
def place(request: HttpRequest) -> HttpResponse:
    """Where the phone should be. `at` is the id of the table that it has open."""
    phone = _phone(request)
    if phone.event is None or phone.player is None:
        state = "no_name" if phone.event else "no_code"
        return JsonResponse({"address": reverse("own_table"), "state": state})
    found = own.place_of(phone.player, number_in(request.GET.get("at", "")))
    earlier = found.earlier if found.earlier and not found.earlier.table.confirmed else None
    mark = own.mark_of(phone.player)
    whose = {"player": mark, "proof": own.proof_for(request.COOKIES[_CODE], mark)}
    data = {
        "address": _address(found.seat) if found.seat else reverse("own_table"),
        "state": "seated" if found.seat else _waiting(phone.event, phone.player),
        "event": phone.event.slug,
        "name": phone.player.label,
        "seat": _seat(found.seat),
        "earlier": _seat(earlier, following=False),
        "later": _seat(found.later),
        "way_back": reverse("own_table", query=whose),
    }
    return _renewed(request, JsonResponse(data), phone.player)


def _seat(seat: Seat | None, *, following: bool = True) -> dict[str, Any] | None:
    if seat is None:
        return None
    return {
        "id": seat.table_id,
        "sitting": seat.sitting.number,
        "table": seat.table.number,
        "seat": seat.position,
        "address": _address(seat, following=following),
    }


def _address(seat: Seat, *, following: bool = True) -> str:
    """With `me`, the sheet's page moves on by itself."""
    return reverse("host", args=[seat.table.key]) + ("?me" if following else "")
