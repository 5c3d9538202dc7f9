"""Rules as JSON data: a preset, and the fields that differ from it."""

from collections.abc import Callable, Mapping
from dataclasses import asdict, replace
from typing import Any, get_args

from scoring.cards import DECK
from scoring.errors import InvalidRules
from scoring.rules import (
    FEWEST_PLAYERS,
    MOST_CARDS,
    MOST_PLAYERS,
    MOST_ROUNDS,
    PRESETS,
    Changer,
    Growth,
    Rules,
    TrumpRule,
)

# Keeps the total of the longest game inside a 32-bit column.
MOST_POINTS = 1000

_Reader = Callable[[str, object], Any]


def from_data(data: object) -> Rules:
    """The rules that a JSON object describes, or InvalidRules naming the field at fault."""
    given = _object(_FIELDS)("", data)
    preset = PRESETS[given.get("preset", "v1")]
    given["made"] = replace(preset.made, **given.get("made", {}))
    given["missed"] = replace(preset.missed, **given.get("missed", {}))
    rules = replace(preset, **given)
    if rules.cards and max(rules.cards) * rules.max_players > len(DECK):
        raise InvalidRules("cards", "deck", (max(rules.cards), rules.max_players))
    return rules


def to_data(rules: Rules) -> dict[str, Any]:
    """Every field, so that stored rules do not depend on what a preset holds."""
    return asdict(rules) | {"cards": list(rules.cards) if rules.cards else None}


def _object(fields: Mapping[str, _Reader]) -> _Reader:
    def read(path: str, value: object) -> dict[str, Any]:
        if not isinstance(value, Mapping):
            raise InvalidRules(path or "rules", "object")
        prefix = f"{path}." if path else ""
        for name in value:
            if name not in fields:
                raise InvalidRules(f"{prefix}{name}", "unknown", tuple(fields))
        return {name: fields[name](f"{prefix}{name}", inner) for name, inner in value.items()}

    return read


def _choice(*choices: str) -> _Reader:
    def read(path: str, value: object) -> object:
        if value not in choices:
            raise InvalidRules(path, "choice", choices)
        return value

    return read


def _is_between(value: object, low: int, high: int) -> bool:
    return type(value) is int and low <= value <= high


def _number(low: int, high: int) -> _Reader:
    def read(path: str, value: object) -> object:
        if not _is_between(value, low, high):
            raise InvalidRules(path, "number", (low, high))
        return value

    return read


def _optional(reader: _Reader) -> _Reader:
    return lambda path, value: None if value is None else reader(path, value)


def _flag(path: str, value: object) -> bool:
    if not isinstance(value, bool):
        raise InvalidRules(path, "flag")
    return value


def _ladder(path: str, value: object) -> tuple[int, ...]:
    if not (
        isinstance(value, list | tuple)
        and 1 <= len(value) <= MOST_ROUNDS
        and all(_is_between(cards, 1, MOST_CARDS) for cards in value)
    ):
        raise InvalidRules(path, "ladder", (MOST_ROUNDS, MOST_CARDS))
    return tuple(value)


_points = _number(-MOST_POINTS, MOST_POINTS)
_FIELDS: dict[str, _Reader] = {
    "preset": _choice(*PRESETS),
    "cards": _optional(_ladder),
    "max_players": _number(FEWEST_PLAYERS, MOST_PLAYERS),
    "trump": _choice(*get_args(TrumpRule)),
    "changer": _choice(*get_args(Changer)),
    "made": _object(
        {
            "base": _points,
            "per_trick": _points,
            "per_trick_squared": _points,
            "zero_bid": _optional(_points),
        }
    ),
    "missed": _object(
        {"per_trick_taken": _points, "per_trick_off": _points, "growth": _choice(*get_args(Growth))}
    ),
    "trump_markers": _flag,
    "forehead": _flag,
}
