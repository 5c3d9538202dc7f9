"""The API keeps to its OpenAPI schema, whatever Schemathesis sends it."""

import os
import re
from collections import defaultdict

import requests
import schemathesis
from django.core.management import call_command
from hypothesis import Phase, given, seed, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from tests.guards.api_routes import API
from tests.guards.scene import Scene
from tests.guards.walking import SITE, Visitor, arguments, filled, staged
from tests.support.routes import patterns

EXAMPLES = int(os.environ.get("THOROUGH") or 3)
CHECKS = [
    not_a_server_error,
    status_code_conformance,
    content_type_conformance,
    response_schema_conformance,
]
# The reference's own page is no part of the API, and a stream has no end to wait for.
UNLISTED, ENDLESS = {"api:docs"}, {"api:stream"}
# These take away what other operations need, so they go last.
LAST = ["api:sittings", "api:publish_stage", "api:replace_key", "api:finish"]
LAST += ["api:series", "api:take_to_hall"]
schemathesis.serializer.alias("application/gzip", "application/octet-stream")


def operations(schema):
    """By route name and method."""
    names = {re.sub(r"<[^>]*>", "{}", address): name for name, address in patterns()}
    found = [result.ok() for result in schema.get_all_operations()]
    return {(names[re.sub(r"\{\w+\}", "{}", op.path)], op.method.upper()): op for op in found}


def closed(part):
    """The schema, with no room in an object for a field that it does not declare."""
    if isinstance(part, list):
        return [closed(inner) for inner in part]
    if not isinstance(part, dict):
        return part
    inner = {word: closed(value) for word, value in part.items()}
    return {"additionalProperties": False} | inner if "properties" in part else inner


def test_the_schema_is_valid_and_made_without_warnings(tmp_path):
    call_command("spectacular", "--validate", "--fail-on-warn", "--file", tmp_path / "schema.yml")


def test_what_each_call_answers_is_as_the_schema_says(scene):
    owner, anonymous = Visitor(scene.owner), Visitor()
    schema = schemathesis.openapi.from_dict(
        closed(owner.send("api:schema", API["api:schema"][0], {}).reply.json())
    )
    described, failures = operations(schema), []
    assert {name for name, _method in described} == set(API) - UNLISTED
    for (name, method), operation in described.items():
        for call in (call for call in API[name] if call.method == method):
            with staged(scene, call) as facts:
                replies = [
                    v.send(name, call, facts, compare=False).reply for v in (owner, anonymous)
                ]
            assert replies[0].status_code < 300
            for reply in replies:
                answer = schemathesis.Response(
                    status_code=reply.status_code,
                    headers={key.lower(): [value] for key, value in reply.items()},
                    content=reply.body,
                    request=requests.Request(method, SITE).prepare(),
                    elapsed=0,
                    verify=False,
                )
                case = operation.Case(path_parameters=_real(operation, name, call, facts))
                try:
                    case.validate_response(answer, checks=CHECKS)
                except BaseExceptionGroup as failure:
                    failures.append(f"{method} {name}: {failure.message}")
    assert not failures, "\n".join(failures)


def _real(operation, name, call, facts):
    values = filled(arguments(name, call), facts).values()
    return dict(zip(re.findall(r"\{(\w+)\}", operation.path), values, strict=True))


def test_schemathesis_finds_no_failure_and_no_reply_outside_the_schema(server):
    schema = schemathesis.openapi.from_url(f"{server}/api/v1/schema/")
    found = {key: op for key, op in operations(schema).items() if key[0] not in ENDLESS}
    scene, statuses, failures = Scene(), defaultdict(set), []
    scene.update(scene.in_series())
    for name, method in sorted(found, key=_harm):
        ready = (call for call in API[name] if call.method == method and not call.after)
        call = next(ready, API[name][0])
        if "{reserve}" in call.at.values():
            scene["reserve"] = scene.event.reserves.create(name=f"Reserve {method}").pk
        if "{follower}" in call.at.values():
            scene.update(scene.followed())
        real = _real(found[name, method], name, call, scene)
        try:
            _try(found[name, method], real, scene.owner.auth_token.key, statuses[name, method])
        except BaseExceptionGroup as failure:
            failures.append(f"{method} {name}: {failure.message}")
    assert not failures, "\n".join(failures)
    assert [key for key, seen in statuses.items() if seen <= {401, 404}] == []


def _harm(key):
    name, method = key
    return method != "GET", LAST.index(name) if name in LAST else -1, method == "DELETE"


def _try(operation, real, token, statuses):
    cases = st.one_of(operation.as_strategy(generation_mode=mode) for mode in GenerationMode)

    @seed(7)
    @settings(max_examples=EXAMPLES, phases=[Phase.generate])
    @given(cases, st.integers(0, 4))
    def attempt(case, lot):
        # A made-up address is nearly always a 404, so most cases get a real one.
        case.path_parameters = real | ({} if lot < 4 else _numbers_in(case.path_parameters))
        reply = case.call(headers={"Authorization": f"Token {token}"}, timeout=120)
        statuses.add(reply.status_code)
        case.validate_response(reply, checks=CHECKS)

    attempt()


def _numbers_in(parameters):
    return {name: value for name, value in (parameters or {}).items() if isinstance(value, int)}
