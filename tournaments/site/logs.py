"""Keeps table keys and private links out of the log."""

import logging
import re

# For addresses in lines that come without their request.
_PRIVATE = re.compile(
    r"((?:/|%2F)(?:t|p|sheets|join|hello|opened|follow(?:/|%2F)\w+)(?:/|%2F))[^/\s%'\"]+"
)
# What a route takes by any other name is treated as a secret.
_PUBLIC_ARGUMENT = "slug"
_HIDDEN = "[hidden]"


class RedactingFormatter(logging.Formatter):
    def __init__(self) -> None:
        super().__init__("%(asctime)s %(message)s", "%Y-%m-%d %H:%M:%S")

    def format(self, record: logging.LogRecord) -> str:
        text = _PRIVATE.sub(rf"\1{_HIDDEN}", super().format(record))
        if route := getattr(getattr(record, "request", None), "resolver_match", None):
            for name, value in route.kwargs.items():
                if isinstance(value, str) and name != _PUBLIC_ARGUMENT:
                    text = re.sub(rf"(?<!\w){re.escape(value)}(?!\w)", _HIDDEN, text)
        return text
