"""The page that offers every print and export, and takes the logo."""

from typing import Any

from django.db.models import Count
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control

from scoring.rules import FEWEST_PLAYERS
from tournaments.common import limits
from tournaments.common.addresses import reaches_phones, site_address
from tournaments.common.formatting import stage_name
from tournaments.common.lanes import Lane, in_lane
from tournaments.common.limits import body_limit
from tournaments.common.names import classes_in
from tournaments.draws.progress import progress
from tournaments.events import logos
from tournaments.models import Event, Sitting
from tournaments.printing import pdf_available
from tournaments.printing.coverage import unprintable_names
from tournaments.printing.results import has_games_left
from tournaments.standings.clubs import has_club_table
from tournaments.standings.prizes import prize_list
from tournaments.views.decorators import MemberRequest, member_action, member_required
from tournaments.views.forms import post_data
from tournaments.views.printing.forms import LogoForm
from tournaments.views.responses import errors_on, redirect_with


@body_limit(limits.LOGO_BYTES)
@member_required()
def prints(request: MemberRequest, event: Event) -> HttpResponse:
    form = LogoForm(post_data(request), request.FILES or None)
    if form.is_valid():
        with errors_on(form):
            picture = form.cleaned_data["logo"].read(limits.LOGO_BYTES + 1)
            logos.set_logo(event, picture, by=request.actor)
            return redirect_with(request, _("The logo is saved."), "prints", event.slug)
    png, site = logos.logo_of(event), site_address(request)
    categories = event.players.values_list("category", flat=True)
    facts = {
        "event": event,
        "form": form,
        "logo": png and logos.logo_address(event, png),
        "site": site,
        "reaches_phones": reaches_phones(site),
        "pdf_available": pdf_available(),
        "unprintable": unprintable_names(event.players.all()),
        "games_left": has_games_left(event),
        "categories": classes_in(categories),
        "lists": {
            "results": _("Results"),
            **({"clubs": _("Club table")} if has_club_table(event) else {}),
            **({"prizes": _("Prize list")} if prize_list(event) else {}),
            "players": _("Players"),
            "seating": _("Seating"),
            "rounds": _("Every round"),
        },
    }
    return render(request, "printing/overview.html", facts | _on_offer(request, event))


def _on_offer(request: HttpRequest, event: Event) -> dict[str, Any]:
    found = progress(event)
    counted = Sitting.objects.filter(event=event).annotate(table_count=Count("tables"))
    sittings = list(counted.select_related("stage").order_by("number"))
    current = found.current.number if found.current else 0
    asked = [row for row in sittings if str(row.number) == request.GET.get("sitting")]
    shown = next(iter(asked or [row for row in sittings if row.number == current]), None)
    changed = event.tables.filter(reprint=True, sitting__number__gte=current)
    most_players = max(stage.game_rules.max_players for stage in found.stages)
    expected = -(-event.players.count() // event.table_size)
    stages = [(stage.number, stage_name(stage.number, len(found.stages))) for stage in found.stages]
    return {
        "sittings": sittings,
        "sitting": shown,
        "last": sittings[-1] if sittings else None,
        "current": current,
        "changed": changed.select_related("sitting").order_by("sitting__number", "number"),
        "stages": stages,
        "begun": stages[: sum(bool(found.drawn(stage)) for stage in found.stages)],
        "sizes": range(FEWEST_PLAYERS, most_players + 1),
        "most_tables": max((row.table_count for row in sittings), default=expected or 1),
    }


@member_action()
def remove_logo(request: MemberRequest, event: Event) -> HttpResponse:
    logos.remove_logo(event, by=request.actor)
    return redirect_with(request, _("The logo is removed."), "prints", event.slug)


@in_lane(Lane.CROWD)
@cache_control(max_age=3600)
def logo(request: HttpRequest, slug: str) -> HttpResponse:
    if not (png := logos.logo_of(get_object_or_404(Event, slug=slug))):
        raise Http404
    return HttpResponse(png, "image/png")
