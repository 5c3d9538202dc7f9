"""An event stream, read as a page reads it."""

import json
from contextlib import contextmanager
from itertools import takewhile

import httpx


@contextmanager
def listening(address, **headers):
    with httpx.stream("GET", address, headers=headers, timeout=30, trust_env=False) as reply:
        assert reply.headers["Content-Type"].startswith("text/event-stream")
        yield reply.iter_lines()


def block(lines):
    return list(takewhile(bool, lines))


def message(lines):
    while (found := block(lines))[0].startswith(":"):
        pass
    identity, data = found
    content = json.loads(data.removeprefix("data: "))
    assert identity == f"id: {content['revision']}"
    return content
