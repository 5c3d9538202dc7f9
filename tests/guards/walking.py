"""Sends the classified calls, and notes what each one did."""

import json
import re
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass
from urllib.parse import quote, urlencode

from django.apps import apps
from django.core.files import File
from django.db import connection, transaction
from django.test import Client
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from tests.guards.api_routes import API
from tests.guards.page_routes import PAGES
from tests.support.replies import readable
from tests.support.routes import patterns

ROUTES = PAGES | API
CALLS = [(name, call) for name, calls in ROUTES.items() for call in calls]
SITE = "http://hall.test"
POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)
_USUAL = {"slug": "{slug}", "sitting": 2, "table": 1, "number": 1, "protest": "{protest}"}
_ARGUMENT = re.compile(r"<(?:\w+:)?(\w+)>")
# Who is signed in, and when a table's phone was last heard from, are no part of an event.
_NO_CHANGE = {"sessions.Session", "heard_at"}


def arguments(name, call):
    given = _USUAL | call.at
    return {part: given[part] for part in _ARGUMENT.findall(dict(patterns())[name])}


def filled(value, facts):
    if isinstance(value, dict):
        return {key: filled(part, facts) for key, part in value.items()}
    named = isinstance(value, str) and re.fullmatch(r"\{(\w+)\}", value)
    return facts[named[1]] if named else value


def prepare(name, call, facts):
    """The address, body and content type of a call."""
    given = filled(arguments(name, call), facts)
    address = _ARGUMENT.sub(lambda found: _quoted(given[found[1]]), dict(patterns())[name])
    if call.query:
        address += "?" + urlencode(filled(call.query, facts), errors="surrogatepass")
    body = filled(call.body or {}, facts)
    if isinstance(body, bytes):
        return address, body, "application/json"
    if files := [part for part in body.values() if isinstance(part, File)]:
        files[0].seek(0)
        parts = {
            key: [part.encode(errors="surrogatepass")] if isinstance(part, str) else part
            for key, part in body.items()
        }
        return address, encode_multipart(BOUNDARY, parts), MULTIPART_CONTENT
    if name in API:
        return address, json.dumps(body).encode(), "application/json"
    form = urlencode(body, doseq=True, errors="surrogatepass").encode()
    return address, form, "application/x-www-form-urlencoded"


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


@contextmanager
def staged(scene, call):
    """Gives the facts for a call, and takes back all that is done meanwhile."""
    with undone():
        yield dict(scene) | ((call.after and getattr(scene, call.after)()) or {})


@dataclass
class Outcome:
    address: str
    reply: object
    queries: list
    # The rows that were made, changed or deleted: (model, id, column).
    changes: set

    @property
    def status(self):
        return self.reply.status_code

    @property
    def turned_away(self):
        to_sign_in = self.reply.get("Location", "").startswith("/sign-in/?next=")
        return to_sign_in or self.status in (401, 403, 404, 405)

    @property
    def text(self):
        return readable(self.reply.body)


class Visitor:
    """Someone's browser, which also carries their API token."""

    def __init__(self, user=None, *, token=True, **options):
        headers = {"Accept-Language": "en", "Host": SITE.removeprefix("http://")}
        if user and token:
            headers["Authorization"] = f"Token {user.auth_token.key}"
        self.client = Client(raise_request_exception=False, headers=headers, **options)
        if user:
            self.client.force_login(user)

    def send(self, name, call, facts, *, compare=True):
        """The database and the cookies are afterwards as they were."""
        address, body, content_type = prepare(name, call, facts)
        cookies, queries = deepcopy(self.client.cookies), []

        def note(execute, sql, *rest):
            queries.append(sql)
            return execute(sql, *rest)

        with undone():
            with connection.execute_wrapper(note):
                sent = b"" if call.method in ("GET", "HEAD") else body
                reply = self.client.generic(call.method, address, sent, content_type)
                reply.body = reply.getvalue()
            written = set(re.findall(_WRITE, "\n".join(queries))) if compare else set()
            after = _rows(written)
        self.client.cookies = cookies
        return Outcome(address, reply, queries, {row[:3] for row in after ^ _rows(written)})


_WRITE = re.compile(r'^(?:INSERT(?: OR \w+)? INTO|UPDATE|DELETE FROM) "?(\w+)', re.MULTILINE)


def _rows(tables):
    return {
        (model.__name__, row[model._meta.pk.attname], column, repr(_plain(value)))
        for model in apps.get_models(include_auto_created=True)
        if model._meta.db_table in tables and model._meta.label not in _NO_CHANGE
        for row in model._default_manager.values()
        for column, value in row.items()
        if column not in _NO_CHANGE
    }


def _plain(value):
    return bytes(value) if isinstance(value, memoryview) else value


def _quoted(part):
    return quote(str(part), errors="surrogatepass")
