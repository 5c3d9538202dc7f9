"""What `desk/next_step.html` needs, so that any page of the desk can end with it."""

from typing import Any

from django import template

from tournaments.draws.progress import progress
from tournaments.models import Event
from tournaments.views.decorators import MemberRequest
from tournaments.views.organiser.before_draw import questions_before_draw

register = template.Library()


@register.inclusion_tag("desk/next_step.html")
def next_step(request: MemberRequest, event: Event) -> dict[str, Any]:
    if not request.actor.organises or event.finished_at or (state := progress(event)).unfinished:
        return {}
    return {"event": event, "state": state, **questions_before_draw(event, state)}
