"""An archive as a reply."""

from django.http import HttpResponse
from django.utils import timezone

from tournaments.archiving.export import export_event
from tournaments.core.downloads import download
from tournaments.models import Event


def archive_download(event: Event, *, public: bool) -> HttpResponse:
    """The name says when it was saved, so that the newest is easily found on a stick."""
    name = f"{'public-archive' if public else 'archive'}-{timezone.localtime():%Y%m%d-%H%M}"
    return download(event, name, "json", export_event(event, public=public))
