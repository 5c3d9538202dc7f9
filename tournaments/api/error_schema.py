"""Describes the errors in the OpenAPI schema.

drf-standardized-errors would list only the codes of each serializer's fields, and a refusal from
the rules has none of those.
"""

from typing import Any

_ERRORS = {
    "type": "object",
    "description": "A refusal may add facts, such as `tied` or the `card` as it stands.",
    "additionalProperties": True,
    "required": ["type", "errors"],
    "properties": {
        "type": {"type": "string", "enum": ["validation_error", "client_error", "server_error"]},
        "errors": {
            "type": "array",
            "minItems": 1,
            "items": {
                "type": "object",
                "additionalProperties": True,
                "required": ["code", "detail", "attr"],
                "properties": {
                    "code": {"type": "string"},
                    "detail": {"type": "string", "description": "Follows Accept-Language."},
                    "attr": {"type": "string", "nullable": True, "description": "The field."},
                },
            },
        },
    },
}
_OF_ANY = {
    "400": "The input is refused, and `code` says why.",
    "401": "The token is missing or wrong.",
    "403": "The standings are hidden, or the caller's role does not allow this.",
    "404": "There is no such thing, or it is not the caller's.",
    "503": "The database or the PDF renderer is unavailable, or the disk is full.",
}
_OF_WRITES = {
    "409": "The event is not in a state to take this, and `code` says why.",
    "411": "A body this large needs a Content-Length.",
    "413": "A limit is passed, and `detail` names it.",
    "415": "The route does not take this Content-Type.",
}


def add_errors(result: dict[str, Any], **_generation: Any) -> dict[str, Any]:
    result["components"]["schemas"]["Errors"] = _ERRORS
    content = {"application/json": {"schema": {"$ref": "#/components/schemas/Errors"}}}
    for methods in result["paths"].values():
        for method, operation in methods.items():
            errors = _OF_ANY if method == "get" else _OF_ANY | _OF_WRITES
            for status, description in sorted(errors.items()):
                operation["responses"][status] = {"description": description, "content": content}
    return result
