from urllib.parse import urlsplit

from django import template
from django.http import HttpRequest

from tournaments.accounts.users import is_first_organiser
from tournaments.backups import status
from tournaments.common.addresses import site_address
from tournaments.models import Event

register = template.Library()
register.simple_tag(status.problems, name="backup_problems")
register.filter(is_first_organiser)


@register.simple_tag
def moved_address(request: HttpRequest, event: Event) -> dict[str, object] | None:
    """None while the printed QR codes lead here, or are of no more use."""
    here, printed = site_address(request), event.printed_address
    if not printed or printed == here or event.finished_at:
        return None
    if not event.tables.filter(finished=False).exists():
        return None
    try:
        old = urlsplit(printed)
        host, port = old.hostname, old.port or {"https": 443}.get(old.scheme, 80)
    except ValueError:
        return None
    return {"here": here, "printed": printed, "host": host, "port": str(port)}
