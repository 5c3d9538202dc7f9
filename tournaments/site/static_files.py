"""Files whose address holds the static hash: browsers keep them, and so does the server."""

import re
from typing import Any

from django.conf import settings
from django.contrib.staticfiles.storage import StaticFilesStorage
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.utils import translation
from django.utils.cache import patch_cache_control
from django.views.decorators.http import require_safe
from django.views.i18n import JavaScriptCatalog
from whitenoise.middleware import WhiteNoiseMiddleware

from tournaments.common.replies import send_reply, whole_reply

_FOR_EVER = "max-age=31536000, public, immutable"
_HASH = re.compile(r"^/static/[0-9a-f]{8}/")
_catalogue = JavaScriptCatalog.as_view(packages=["tournaments"])


class Storage(StaticFilesStorage):
    def url(self, name: str | None) -> str:
        """Without Django's `urljoin`, which is slow for a page with a dozen files."""
        return f"{settings.STATIC_URL}{name or ''}"


class StaticFilesMiddleware(WhiteNoiseMiddleware):  # type: ignore[misc]
    """A page from before an upgrade asks with another hash or none, and gets today's file."""

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        is_current = request.path_info.startswith(settings.STATIC_URL)
        request.path_info = _HASH.sub("/static/", request.path_info)
        response: HttpResponseBase = super().__call__(request)
        if is_current and response.status_code == 200:
            response["Cache-Control"] = _FOR_EVER
        return response


@require_safe
def words(request: HttpRequest) -> HttpResponseBase:
    """The scripts' translations. Pages ask with a language and the hash: `?nb-1a2b3c4d`."""
    language, _dash, wanted = request.META.get("QUERY_STRING", "").partition("-")
    if wanted != settings.STATIC_HASH or language not in dict(settings.LANGUAGES):
        response = _catalogue(request)
        patch_cache_control(response, max_age=600)
        return response
    with translation.override(language):
        response = _catalogue(request)
    response["Cache-Control"], response["Content-Language"] = _FOR_EVER, language
    return response


def with_kept_files(app: Any) -> Any:
    """Django reads and compresses each such file once. After that it needs no thread."""
    kept: dict[tuple[str, bytes, bool], list[Any]] = {}

    async def application(scope: Any, receive: Any, send: Any) -> None:
        path = scope.get("path", "")
        is_file = path.startswith(settings.STATIC_URL) and not scope["query_string"]
        if scope.get("method") != "GET" or not (is_file or path == "/words.js"):
            await app(scope, receive, send)
            return
        takes_gzip = b"gzip" in dict(scope["headers"]).get(b"accept-encoding", b"")
        key = path, scope["query_string"], takes_gzip
        if not (reply := kept.get(key)):
            reply = _in_one_piece(*await whole_reply(app, scope, receive))
            if (b"cache-control", _FOR_EVER.encode()) in reply[0]["headers"]:
                kept[key] = reply
        await send_reply(reply, send)

    return application


def _in_one_piece(start: Any, *parts: Any) -> list[Any]:
    body = b"".join(part.get("body", b"") for part in parts)
    headers = [pair for pair in start["headers"] if pair[0] != b"content-length"]
    if start["status"] == 200:
        headers.append((b"content-length", b"%d" % len(body)))
    return [start | {"headers": headers}, {"type": "http.response.body", "body": body}]
