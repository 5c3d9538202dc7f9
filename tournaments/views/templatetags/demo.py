from datetime import timedelta
from typing import Any

from django import template
from django.urls import reverse
from django.utils import timezone

from tournaments.common.addresses import reaches_phones, site_address
from tournaments.common.qr_codes import qr_image
from tournaments.demo import status
from tournaments.demo.championship import VISITOR_TIMEOUT
from tournaments.models import Event, Role
from tournaments.views.decorators import MemberRequest

register = template.Library()


@register.simple_tag
def demo_state(request: MemberRequest, event: Event) -> dict[str, Any]:
    table = status.visitors_tables(event).filter(finished=False).first()
    address = table and site_address(request) + reverse("host", args=[table.key])
    playing = status.playing().filter(pk=event.pk).exists()
    return {
        "table": table,
        "qr": address and reaches_phones(address) and qr_image(address),
        "playing": playing,
        "paused": playing and status.real_event_in_play(timezone.now()),
        "minutes": VISITOR_TIMEOUT // timedelta(minutes=1),
        "owns": request.actor.may(Role.OWNER),
    }
