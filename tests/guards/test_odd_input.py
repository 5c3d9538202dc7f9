"""Text and numbers that no keyboard makes, in every argument, query and field of every call."""

import os
import random
from dataclasses import replace

import httpx
from django.contrib.auth.models import User
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart
from rest_framework.authtoken.models import Token

from tests.guards.api_routes import API
from tests.guards.calls import Who
from tests.guards.walking import CALLS, Visitor, arguments, filled, staged
from tests.support.building import new_event

THOROUGH = bool(os.environ.get("THOROUGH"))
TEXTS = ["a\0b", "a\ud800b"]
NUMBERS = [10**30, 2**63 - 1, -(10**30), 2**31, 0]
# Tried in a thorough run only. Otherwise each place gets one text or one number, by lot.
MORE = ["", "²", "9" * 5000, "nan", "\r\nX: y", "0001-01-01T00:00", "9999-12-31T23:59", "%s{0}"]
IN_JSON = [None, True, 1.5, [], {}, [[]], {"\ud800": "\0"}]


def variants(value, rng, more):
    """The value with one of its parts made odd."""
    if isinstance(value, dict):
        for key, part in value.items():
            yield from (value | {key: odd} for odd in variants(part, rng, more))
    elif isinstance(value, list) and value:
        yield from ([odd, *value[1:]] for odd in variants(value[0], rng, more))
    elif isinstance(value, str | int | None):
        fitting = NUMBERS[:3] if isinstance(value, int) else TEXTS
        yield from [*TEXTS, *NUMBERS, *more] if THOROUGH else [rng.choice(fitting)]


def odd_calls(name, call, facts, rng):
    at = filled(arguments(name, call), facts)
    for odd in variants({part: at[part] for part in at if part != "slug"}, rng, MORE):
        yield replace(call, at=odd)
    for odd in variants(filled(call.query, facts), rng, MORE):
        yield replace(call, query=odd)
    if isinstance(call.body, dict):
        for odd in variants(filled(call.body, facts), rng, MORE + IN_JSON * (name in API)):
            yield replace(call, body=odd)


def test_nothing_odd_makes_the_site_fail(scene):
    User.objects.filter(pk=scene.owner.pk).update(is_superuser=True)
    anonymous, owner, failures, tried = Visitor(), Visitor(scene.owner), [], 0
    for name, call in CALLS:
        visitor = anonymous if call.who in (Who.ANYONE, Who.HOLDER) else owner
        with staged(scene, call) as facts:
            for odd in odd_calls(name, call, facts, random.Random(f"{name} {call.method}")):
                outcome, tried = visitor.send(name, odd, facts, compare=False), tried + 1
                if outcome.status >= 500:
                    cause = repr((outcome.reply.exc_info or [0, 0])[1])[:80]
                    failures.append(
                        f"{call.method} {outcome.address[:90]} {cause} {odd.body!a:.200}"
                    )
    assert not failures, "\n".join(failures)
    assert tried > 400


def test_odd_headers_and_cookies_make_nothing_fail(server, organiser):
    event, session = new_event(organiser, 0), Visitor(organiser, token=False).client.cookies
    usual = {
        "Cookie": f"sessionid={session['sessionid'].value}; csrftoken={'c' * 32}",
        "X-CSRFToken": "c" * 32,
        "Authorization": f"Token {Token.objects.create(user=organiser).key}",
    }
    odd = [
        *[("Authorization", "Token \xff"), ("Cookie", 'sessionid="abcdefgh\\000"')],
        *((name, "http://[") for name in ("Referer", "Host", "Origin", "Accept")),
        *((name, "9" * 5000) for name in ("Accept-Language", "X-Revision")),
        *(("Content-Type", kind) for kind in ("multipart/form-data", "a/b; x*=nothing''%41")),
        *(("Content-Type", f"application/json; charset={name}") for name in ("rot13", "hex")),
    ]
    with httpx.Client(base_url=server, headers=usual, timeout=60) as client:
        for address in (f"/e/{event.slug}/", f"/o/{event.slug}/hall/podium/", "/api/v1/events/"):
            for name, text in odd:
                method, headers = (
                    "GET" if "/e/" in address else "POST",
                    {name: text.encode("latin-1")},
                )
                reply = client.request(method, f"{address}?a=b", content=b"{}", headers=headers)
                assert reply.status_code < 500, (address, name, text[:40])

        # In UTF-7 this is a lone surrogate.
        form, kind = (
            encode_multipart(BOUNDARY, {"text": "+2AA-"}),
            f"{MULTIPART_CONTENT}; charset=utf-7",
        )
        client.post(f"/o/{event.slug}/hall/", content=form, headers={"Content-Type": kind})
    event.refresh_from_db()
    assert event.announcement == "+2AA-"
