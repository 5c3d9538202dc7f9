"""Gives refusals the same shape as the API's other errors."""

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
