"""Gets a request's body ready for Django, which then neither waits for it nor fails on it."""

import re
from collections import deque
from typing import Any

from tournaments.common import limits

# A chunked body must end before it can be measured. This has room for all but an archive.
CHUNKED_BYTES = limits.ENTRY_LIST_BYTES + limits.MB


def with_whole_body(app: Any) -> Any:
    """Waits on the event loop, so that a phone on poor wifi holds no thread.

    Bodies past the usual limit are passed on as they come, for the view to take or refuse.
    """

    async def waiting(scope: Any, receive: Any, send: Any) -> None:
        if scope["type"] != "http" or scope["method"] in ("GET", "HEAD"):
            return await app(scope, receive, send)  # type: ignore[no-any-return]
        # The server has refused a length that is not a number.
        stated = dict(scope["headers"]).get(b"content-length")
        if stated and int(stated) > limits.BODY_BYTES:
            return await app(scope, receive, send)  # type: ignore[no-any-return]
        received, size, more = deque[Any](), 0, True
        while more and size <= CHUNKED_BYTES:
            message = await receive()
            if message["type"] == "http.disconnect":
                return None
            received.append(message)
            size, more = size + len(message.get("body", b"")), message.get("more_body", False)
        if not stated:
            # Django reads only as much as this header says, and a chunked body has none. One
            # that has not ended by now is given a length that every view refuses.
            length = 2 * limits.ARCHIVE_BYTES if more else size
            scope["headers"] = [*scope["headers"], (b"content-length", b"%d" % length)]

        async def replay() -> Any:
            return received.popleft() if received else await receive()

        await app(scope, replay, send)
        return None

    return waiting


_KNOWN = re.compile(r'\s*(boundary=.*|charset="?(utf-?8|iso-8859-1|windows-1252)"?\s*)', re.I)


def with_plain_content_type(wsgi: Any) -> Any:
    """Reads other character sets as UTF-8. Django would take any codec, and some give no text."""

    def application(environ: dict[str, Any], start_response: Any) -> Any:
        if ";" in environ.get("CONTENT_TYPE", ""):
            kind, *parameters = environ["CONTENT_TYPE"].split(";")
            environ["CONTENT_TYPE"] = ";".join([kind, *filter(_KNOWN.fullmatch, parameters)])
        return wsgi(environ, start_response)

    return application
