"""Serves a public page from its finished bytes for as long as the event is unchanged."""

import copy
import gzip
import hashlib
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from datetime import datetime
from functools import partial, wraps
from typing import Any

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.template.loader import render_to_string
from django.utils import timezone
from django.views.decorators.http import require_safe

from tournaments.common import limits
from tournaments.common.arrival import arrived_at
from tournaments.common.lanes import Lane, in_lane
from tournaments.core import access
from tournaments.core.access import VisibleScores
from tournaments.core.cache import Cache, Entry, Version, until_structure_changes
from tournaments.live.board import stream_head
from tournaments.models import Event
from tournaments.views.forms import number_in

_RECENT_SECONDS = 30

# A template's name and its context. There, `holds_until` is when the clock alone outdates the page,
# and `also_follows` is a function that gives the state of what the page shows from other events.
Page = tuple[str, dict[str, Any]]


@dataclass(frozen=True)
class PageRequest:
    """Who a page is made for. Everyone with the same `member` and `scores` gets the same bytes."""

    request: HttpRequest
    event: Event
    member: bool
    scores: VisibleScores

    def takes(self, entry: Entry[Any]) -> bool:
        """Whether what was made from an earlier version of the event will do."""
        return _will_do(self.request, Version.of(self.event), entry)

    def standings_unless_kept(self, mark: str) -> dict[str, Any]:
        """A live page that sends this mark has the standings already, and they are left out."""
        follows_stream = self.scores is access.public_scores(self.event)
        return {"mark": mark, "kept": follows_stream and self.request.headers.get("X-Kept") == mark}


@dataclass(frozen=True)
class _Rendered:
    revision: int
    etag: str
    gzipped: bytes
    holds_until: datetime | None
    also_follows: Callable[[], Hashable] | None


# It makes one page at a time, so that a hall's phones leave room for the hosts' saves.
_pages = Cache[_Rendered](8 * limits.MB, lambda page: len(page.gzipped))
_events = Cache[Event](32)


def public_page(view: Callable[..., Page]) -> Callable[..., HttpResponse]:
    """Calls the view with a `PageRequest` in place of the request and the slug, when it has to."""

    @in_lane(Lane.CROWD)
    @require_safe
    @wraps(view)
    def served(request: HttpRequest, slug: str, **route: int) -> HttpResponse:
        if (version := Version.by_slug(slug)) is None:
            raise Http404
        member, organises = _audience(request, slug)
        meta = request.META
        address = request.scheme, meta.get("HTTP_HOST"), request.path, meta.get("QUERY_STRING")
        # What is made for a live page may leave something to the stream, so it is kept apart.
        live = "HTTP_X_REVISION" in meta, meta.get("HTTP_X_KEPT")
        key: tuple[Hashable, ...] = *address, request.LANGUAGE_CODE, member, organises, live

        accept = partial(_will_do, request, version)
        make = partial(_render, view, request, version, slug, member, organises, route)
        page = _pages.get(version, key, make, accept).value
        if page.also_follows:
            key = *key, page.also_follows()
            page = _pages.get(version, key, make, accept).value
        if page.holds_until and page.holds_until <= timezone.now():
            page = _pages.get(version, (key, page.holds_until), make, accept).value
        # It may have been made from older parts, for a request that asked for less.
        if page.revision < (wanted := _wanted(request) or 0) <= version.revision:
            page = _pages.get(version, (key, wanted), make, accept).value
        return _reply(request, page)

    return served


def _wanted(request: HttpRequest) -> int | None:
    return number_in(request.headers.get("X-Revision", ""))


def _will_do(request: HttpRequest, version: Version, entry: Entry[Any]) -> bool:
    # What was begun while the request waited is new enough, unless a name or a draw came after.
    current = entry.version.has_structure_of(version) or entry.version.revision > version.revision
    if entry.begun > arrived_at(request) and current:
        return True
    # A live page names the revision that it needs, and gets the rest from the stream. So a hall
    # that fetches while scores pour in shares one page.
    wanted = _wanted(request)
    has_it = wanted is not None and wanted <= entry.version.revision
    return has_it and entry.is_recent(version, _RECENT_SECONDS)


def _audience(request: HttpRequest, slug: str) -> tuple[bool, bool]:
    if settings.SESSION_COOKIE_NAME not in request.COOKIES or not request.user.is_authenticated:
        return False, False
    actor = access.actor(request.user, get_object_or_404(Event, slug=slug))
    return actor.role is not None, actor.organises


def _render(
    view: Callable[..., Page],
    request: HttpRequest,
    version: Version,
    slug: str,
    member: bool,
    organises: bool,
    route: dict[str, int],
) -> _Rendered:
    event = copy.copy(_events.get(version, slug, lambda: get_object_or_404(Event, slug=slug)).value)
    public = access.public_scores(event)
    scores = VisibleScores.ALL if organises else public
    shared = {
        "event": event,
        "member": member,
        "scores": scores.value,
        "privileged": scores is not public,
        "field_size": _field_size(event),
    }
    template, context = view(PageRequest(request, event, member, scores), **route)
    head = context.get("stream_head") or stream_head(event)
    plain = render_to_string(template, shared | context | {"stream_head": head}, request).encode()
    etag = f'W/"{hashlib.blake2s(plain, digest_size=12).hexdigest()}"'
    gzipped = gzip.compress(plain, 4, mtime=0)
    outdated_by = context.get("holds_until"), context.get("also_follows")
    return _Rendered(head["revision"], etag, gzipped, *outdated_by)


@until_structure_changes
def _field_size(event: Event) -> int:
    return event.players.count()


def _reply(request: HttpRequest, page: _Rendered) -> HttpResponse:
    headers = {
        "ETag": page.etag,
        "Cache-Control": "private, no-cache",
        "Vary": "Accept-Encoding, Cookie, X-Kept",
    }
    if page.etag in request.META.get("HTTP_IF_NONE_MATCH", ""):
        return HttpResponse(status=304, headers=headers)
    if "gzip" in request.META.get("HTTP_ACCEPT_ENCODING", ""):
        return HttpResponse(page.gzipped, headers=headers | {"Content-Encoding": "gzip"})
    return HttpResponse(gzip.decompress(page.gzipped), headers=headers)
