"""Gives refusals the same shape as the API's other errors, and describes it in the schema."""

from typing import Any

from django.db import DataError
from drf_standardized_errors.handler import exception_handler
from rest_framework.response import Response

from scoring.errors import CannotSeat, Refusal
from tournaments.common.error_messages import explain
from tournaments.common.exceptions import Refused
from tournaments.common.outages import outage_of


def reply_to(error: Exception, context: Any) -> Response | None:
    reply = _reply_to(error, context)
    for fault in reply.data["errors"] if reply else ():
        # It may quote the request, and a lone surrogate could not be written as UTF-8.
        fault["detail"] = fault["detail"].encode(errors="replace").decode()
    return reply


def _reply_to(error: Exception, context: Any) -> Response | None:
    if outage_of(error) or isinstance(error, DataError):
        # The error pages answer these, for the whole site alike.
        return None
    if not isinstance(error, Refusal):
        return exception_handler(error, context)
    status, attr, facts = 409 if isinstance(error, CannotSeat) else 400, None, {}
    if isinstance(error, Refused):
        status, attr, facts = error.status, error.attr, error.facts
    kind = {400: "validation_error", 503: "server_error"}.get(status, "client_error")
    errors = [{"code": error.code, "detail": explain(error), "attr": attr, **facts}]
    return Response({"type": kind, "errors": errors, **facts}, status)


# drf-standardized-errors would list only each serializer's codes, and a refusal has none of those.
_ERRORS = {
    "type": "object",
    "description": "A refusal may add facts, such as `tied` or the `card` as it stands.",
    "additionalProperties": True,
    "required": ["type", "errors"],
    "properties": {
        "type": {"type": "string", "enum": ["validation_error", "client_error", "server_error"]},
        "errors": {
            "type": "array",
            "minItems": 1,
            "items": {
                "type": "object",
                "additionalProperties": True,
                "required": ["code", "detail", "attr"],
                "properties": {
                    "code": {"type": "string"},
                    "detail": {"type": "string", "description": "Follows Accept-Language."},
                    "attr": {"type": "string", "nullable": True, "description": "The field."},
                },
            },
        },
    },
}
_OF_ANY = {
    "400": "The input is refused, and `code` says why.",
    "401": "The token is missing or wrong.",
    "403": "The standings are hidden, or the caller's role does not allow this.",
    "404": "There is no such thing, or it is not the caller's.",
    "503": "The database or the PDF renderer is unavailable, or the disk is full.",
}
_OF_WRITES = {
    "409": "The event is not in a state to take this, and `code` says why.",
    "411": "A body this large needs a Content-Length.",
    "413": "A limit is passed, and `detail` names it.",
    "415": "The route does not take this Content-Type.",
}


def add_errors(result: dict[str, Any], **_generation: Any) -> dict[str, Any]:
    result["components"]["schemas"]["Errors"] = _ERRORS
    content = {"application/json": {"schema": {"$ref": "#/components/schemas/Errors"}}}
    for methods in result["paths"].values():
        for method, operation in methods.items():
            errors = _OF_ANY if method == "get" else _OF_ANY | _OF_WRITES
            for status, description in sorted(errors.items()):
                operation["responses"][status] = {"description": description, "content": content}
    return result
