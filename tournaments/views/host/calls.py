from django.http import HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST

from tournaments.core.access import table_at
from tournaments.models import Event, Role
from tournaments.sheets import hosting
from tournaments.views.decorators import MemberRequest, member_required
from tournaments.views.responses import redirect_back


@member_required(Role.DESK)
@require_POST
def answer_call(request: MemberRequest, event: Event, sitting: int, table: int) -> HttpResponse:
    calling = table_at(event, sitting, table)
    hosting.end_call(calling, by=request.actor)
    return redirect_back(request, reverse("control", args=[event.slug]))
