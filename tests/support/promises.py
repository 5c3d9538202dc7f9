"""What a program written against an earlier release would miss. Adding is no break."""

import re

_LIMITS = ("minimum", "maximum", "minLength", "maxLength", "minItems", "maxItems", "pattern")


def broken_interfaces(then, now):
    def unnamed(addresses):
        return {re.sub(r":\w+>", ">", address) for address in addresses}

    broken = sorted(unnamed(then["addresses"]) - unnamed(now["addresses"]))
    broken += [name for name, tables in then["draws"].items() if now["draws"].get(name) != tables]
    for kind in ("commands", "scoring"):
        for name, arguments in then[kind].items():
            if name not in now[kind] or not _takes(now[kind][name] or [], arguments or []):
                broken.append(name)
    return broken


def _takes(now, then):
    """Whether every call that worked still does, and means the same."""

    def by_place(arguments):
        return [one for one in arguments if one[1].startswith("positional")]

    return (
        all(one in now for one in then)
        and all(one in then for one in now if one[-1] == "required")
        and by_place(now)[: len(by_place(then))] == by_place(then)
    )


def broken_schema(then, now):
    (offered, demanded), (offered_now, demanded_now) = _facts(then), _facts(now)
    # A new field may have limits and required parts, but may not be required itself.
    known = {place for place, _fact in offered}
    stricter = {(place, fact) for place, fact in demanded_now - demanded if place in known}
    return sorted(f"{place}: {fact}" for place, fact in (offered - offered_now) | stricter)


def _facts(schema):
    """What an OpenAPI schema offers its callers, and what it demands of them."""
    offered, demanded = set(), set()

    def walk(part, place, sent):
        if "$ref" in part:
            part = schema["components"]["schemas"][part["$ref"].rpartition("/")[2]]
        for one in (*part.get("allOf", ()), *part.get("oneOf", ())):
            walk(one, place, sent)
        offered.add((place, "exists"))
        offered.update((place, f"may be {value!r}") for value in part.get("enum", ()))
        for word in ("type", *(("nullable", "default") if sent else ())):
            if word in part:
                offered.add((place, f"{word} {part[word]!r}"))
        if sent:
            demanded.update((place, f"{word} {part[word]}") for word in _LIMITS if word in part)
        elif part.get("nullable"):
            demanded.add((place, "may be null"))
        (demanded if sent else offered).update(
            (place, f"has {name}") for name in part.get("required", ())
        )
        for name, inner in part.get("properties", {}).items():
            walk(inner, f"{place}.{name}", sent)
        if "items" in part:
            walk(part["items"], f"{place}[]", sent)

    for path, methods in schema["paths"].items():
        for method, operation in methods.items():
            route = f"{method.upper()} {path}"
            offered.update((route, f"lets in {list(way)}") for way in operation["security"])
            for one in operation.get("parameters", ()):
                walk(one["schema"], f"{route} ?{one['name']}", True)
                if one.get("required"):
                    demanded.add((route, f"has {one['name']}"))
            for kind, body in operation.get("requestBody", {}).get("content", {}).items():
                walk(body["schema"], f"{route} {kind}", True)
            for status, reply in operation["responses"].items():
                offered.add((route, f"answers {status}"))
                for kind, body in reply.get("content", {}).items():
                    walk(body["schema"], f"{route} {status} {kind}", False)
    return offered, demanded
