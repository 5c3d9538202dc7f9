"""The API's reference page, written out from its OpenAPI schema."""

import json
import re
from dataclasses import dataclass
from functools import cache
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import translation
from django.utils.html import escape
from django.utils.safestring import mark_safe
from django.views.decorators.http import require_safe
from drf_spectacular.generators import SchemaGenerator

_Schema = dict[str, Any]


@dataclass(frozen=True)
class Operation:
    method: str
    needs_token: bool
    # A heading, and the shape under it.
    shapes: list[tuple[str, str]]


@dataclass(frozen=True)
class Route:
    path: str
    descriptions: list[str]
    operations: list[Operation]


@require_safe
def reference(request: HttpRequest) -> HttpResponse:
    return render(request, "api_docs.html", _contents())


@cache
def _contents() -> dict[str, Any]:
    with translation.override("en"):
        schema = SchemaGenerator().get_schema(public=True)  # type: ignore[no-untyped-call]
    named = schema["components"]["schemas"]
    root = reverse("api:docs").removesuffix("docs/")
    errors = {
        status: _with_code(reply["description"])
        for methods in schema["paths"].values()
        for operation in methods.values()
        for status, reply in operation["responses"].items()
        if status >= "4"
    }
    return {
        "about": _with_code(schema["info"]["description"]),
        "root": root,
        "routes": [
            _route(path.removeprefix(root), methods, named)
            for path, methods in schema["paths"].items()
        ],
        "errors": sorted(errors.items()),
        "error_shape": shape(named["Errors"], named),
    }


def _route(path: str, methods: _Schema, named: _Schema) -> Route:
    """A route's methods often share one description, which is then given once."""
    descriptions = dict.fromkeys(one.get("description") for one in methods.values())
    operations = [_operation(method, one, named) for method, one in methods.items()]
    return Route(path, [_with_code(text) for text in descriptions if text], operations)


def _with_code(text: str) -> str:
    """The schema's descriptions put code between backticks."""
    return mark_safe(re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(text)))


def _operation(method: str, operation: _Schema, named: _Schema) -> Operation:
    query = {
        one["name"]: one["schema"] | {"description": one.get("description", "")}
        for one in operation.get("parameters", [])
        if one["in"] == "query"
    }
    shapes = [("Query", shape({"properties": query}, named))] if query else []
    bodies = {"Body": operation["requestBody"]} if "requestBody" in operation else {}
    bodies |= {f"Reply {code}": one for code, one in operation["responses"].items() if code < "4"}
    for heading, body in bodies.items():
        offered: _Schema = body.get("content", {"empty": {}})
        kind, content = next(iter(offered.items()))
        text = shape(content["schema"], named) if "schema" in content else ""
        shapes.append((f"{heading}, {kind}", text))
    return Operation(method.upper(), {} not in operation["security"], shapes)


def shape(schema: _Schema, named: _Schema, indent: str = "") -> str:
    """Like the JSON that it describes, with a `?` after each field that may be left out."""
    if "$ref" in schema:
        return shape(named[schema["$ref"].rpartition("/")[2]], named, indent)
    if alternatives := schema.get("oneOf") or schema.get("allOf"):
        text = " | ".join(shape(one, named, indent) for one in alternatives)
    elif "enum" in schema:
        text = " | ".join(json.dumps(value) for value in schema["enum"] if value is not None)
    elif "items" in schema:
        text = f"[{shape(schema['items'], named, indent)}]"
    elif "properties" in schema:
        lines = [_field(schema, name, named, indent + "  ") for name in schema["properties"]]
        text = "\n".join(["{", *lines, indent + "}"])
    else:
        kind = schema.get("format")
        text = kind if kind in ("date", "date-time", "binary") else schema.get("type", "any")
    return f"{text} | null" if schema.get("nullable") else text


def _field(parent: _Schema, name: str, named: _Schema, indent: str) -> str:
    field = parent["properties"][name]
    line = f"{indent}{name}{'' if name in parent.get('required', ()) else '?'}: "
    line += shape(field, named, indent)
    if "default" in field:
        line += f" = {json.dumps(field['default'])}"
    # The description of a choice only lists its values again.
    note = "" if "enum" in field else field.get("description")
    return f"{line}  // {note}" if note else line
