"""Complete the OpenAPI schema: add the refusals of errors.py, and mend what pydantic writes."""

from typing import Any

ERROR = {
    "type": "object",
    "properties": {
        "detail": {"type": "string", "description": "What is wrong, as a sentence."},
        "errors": {
            "type": "object",
            "description": "For invalid input: the messages about each field.",
            "additionalProperties": {"type": "array", "items": {"type": "string"}},
        },
    },
    "required": ["detail"],
}
MEANINGS = {
    400: "The input is not valid.",
    401: "The token is not valid, or the route needs one.",
    403: "You may not do this, or a session's CSRF token is missing.",
    404: "It does not exist, or you may not see it.",
    413: "The request is too large.",
    422: "The Idempotency-Key was used for another request.",
    429: "A rate or quota is used up.",
    503: "The database is away, the disk is full, or the site cannot judge yet or has no model.",
}
RETRY_AFTER = {"Retry-After": {"description": "Seconds to wait.", "schema": {"type": "integer"}}}


def add_errors(result: dict[str, Any], **_: Any) -> dict[str, Any]:
    """A post-processing hook of drf-spectacular."""
    result["components"]["schemas"]["Error"] = ERROR
    for operations in result["paths"].values():
        for method, operation in operations.items():
            for status in _statuses(method, operation):
                operation["responses"][str(status)] = {
                    "description": MEANINGS[status],
                    "content": {"application/json": {"schema": {"$ref": "#/components/schemas/Error"}}},
                    **({"headers": RETRY_AFTER} if status in (429, 503) else {}),
                }
    return result


def _statuses(method: str, operation: dict[str, Any]) -> list[int]:
    parameters = operation.get("parameters", [])
    writes, paged = method != "get", any(parameter["name"] == "page" for parameter in parameters)
    names_one = any(parameter["in"] == "path" for parameter in parameters)
    public = {} in operation["security"]
    applies = {
        400: writes or paged,  # the paged lists are those with filters
        401: True,  # a wrong token is refused on public routes too
        403: writes or (names_one and not public),
        404: names_one or paged,
        413: writes,
        422: any(parameter["name"] == "Idempotency-Key" for parameter in parameters),
        429: True,
        503: True,
    }
    return [status for status in MEANINGS if applies[status]]


def spell_nullable(result: dict[str, Any], **_context: Any) -> dict[str, Any]:
    """Pydantic gives null as a type, which OpenAPI 3.0 lacks."""
    for component in result["components"]["schemas"].values():
        for field in component.get("properties", {}).values():
            match field.get("anyOf"):
                case [shape, {"type": "null"}]:
                    del field["anyOf"]
                    field.update({"allOf": [shape]} if "$ref" in shape else shape, nullable=True)
    return result
