"""What this code offers to other programs, as data that a later release can be compared with."""

import ast
import inspect
import json
import pkgutil
from collections.abc import Iterator
from enum import Enum
from importlib import import_module
from types import ModuleType
from typing import Any, get_args

from django.core.management import get_commands, load_command_class
from django.urls import URLResolver, get_resolver
from django.utils import translation
from drf_spectacular.generators import SchemaGenerator

import scoring
from scoring import seating


def interfaces() -> dict[str, Any]:
    found = {
        "addresses": sorted({address for _name, address in routes()}),
        "commands": _commands(),
        "scoring": dict(_scoring()),
        "draws": _draws(),
    }
    as_json: dict[str, Any] = json.loads(json.dumps(found))
    return as_json


def openapi() -> Any:
    with translation.override("en"):
        schema = SchemaGenerator().get_schema(public=True)  # type: ignore[no-untyped-call]
        return json.loads(json.dumps(schema, default=str))


def routes(
    resolver: URLResolver | None = None, prefix: str = "/", namespace: str = ""
) -> Iterator[tuple[str, str]]:
    """The name and address of every route that the site has."""
    for entry in (resolver or get_resolver()).url_patterns:
        address = prefix + str(entry.pattern)
        if isinstance(entry, URLResolver):
            inner = f"{entry.namespace}:" if entry.namespace else ""
            yield from routes(entry, address, namespace + inner)
        else:
            yield f"{namespace}{entry.name}", address


def _commands() -> dict[str, list[list[str]]]:
    """Each command's arguments, as a name and how it is given."""
    found = {}
    for name in sorted(name for name, app in get_commands().items() if app == "tournaments"):
        actions = load_command_class("tournaments", name).create_parser("", name)._actions
        found[name] = [
            [flag, "switch" if one.nargs == 0 else "required" if one.required else "optional"]
            for place, one in enumerate(sorted(actions, key=lambda one: bool(one.option_strings)))
            for flag in one.option_strings or [f"argument {place + 1}"]
        ]
    return found


def _scoring() -> Iterator[tuple[str, list[list[str]] | None]]:
    """Every public name, with its arguments if it can be called."""
    for found in pkgutil.iter_modules(scoring.__path__, "scoring."):
        if found.name.startswith("scoring._"):
            continue
        module = import_module(found.name)
        for name in getattr(module, "__all__", None) or _defined_in(module):
            value = getattr(module, name)
            yield f"{found.name}.{name}", _arguments(value)
            if inspect.isclass(value):
                for member in _members(value):
                    yield f"{found.name}.{name}.{member}", _arguments(getattr(value, member, None))


def _defined_in(module: ModuleType) -> list[str]:
    names = []
    for node in ast.parse(inspect.getsource(module)).body:
        match node:
            case (
                ast.FunctionDef(name=name)
                | ast.ClassDef(name=name)
                | ast.Assign(targets=[ast.Name(id=name)])
                | ast.AnnAssign(target=ast.Name(id=name))
            ):
                names.append(name)
            case ast.Assign(targets=[ast.Tuple(elts=several)]):
                names += map(ast.unparse, several)
    return [name for name in names if not name.startswith("_")]


def _members(kind: type) -> list[str]:
    own = [base for base in kind.__mro__ if base.__module__.startswith("scoring.")]
    names = {name for base in own for name in (*vars(base), *inspect.get_annotations(base))}
    return sorted(name for name in names if not name.startswith("_"))


def _arguments(value: Any) -> list[list[str]] | None:
    """Each is a name, how it is passed, and its default or "required"."""
    is_class = inspect.isclass(value) and not issubclass(value, Enum)
    if not (is_class or inspect.isfunction(value)):
        return None
    try:
        parameters = inspect.signature(value).parameters.values()
    except ValueError:
        # A plain exception has no signature.
        return None
    return [
        [
            one.name,
            one.kind.description,
            "required" if one.default is one.empty else repr(one.default),
        ]
        for one in parameters
        if not one.name.startswith("_")
    ]


def _draws() -> dict[str, Any]:
    wishes = seating.Wishes(
        apart=frozenset({frozenset({1, 2})}),
        fixed_tables={3: 2},
        scorers=frozenset({1, 5, 9}),
        clubs={4: "selbu", 6: "selbu", 7: "tydal"},
    )
    players, sizes = list(range(1, 14)), (5, 4, 4)
    planned = seating.plan(players, sizes, 3, seed=2010, wishes=wishes)
    return {
        "a plan for 13": planned,
        "a plan for 16": seating.plan(range(1, 17), (4,) * 4, 5, seed=1),
        "a plan for 23": seating.plan(range(1, 24), (4, 4, 4, 4, 4, 3), 4, seed=2**63 - 1),
        "amended for 12": seating.amend(planned[1:], players[1:], (4, 4, 4), seed=7, wishes=wishes),
    } | {
        method: seating.draw(method, players, sizes, seed=7, played=planned[:1], wishes=wishes)
        for method in get_args(seating.Method)
    }
