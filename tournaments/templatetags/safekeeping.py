from urllib.parse import urlsplit

from django import template
from django.http import HttpRequest

from tournaments.backups import report
from tournaments.models import Event
from tournaments.selectors.accounts import runs_site
from tournaments.site.addresses import site_address

register = template.Library()
register.simple_tag(report.troubles, name="backup_troubles")
register.filter(runs_site)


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
