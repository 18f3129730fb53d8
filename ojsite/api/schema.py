"""Complete the OpenAPI schema: add the refusals of errors.py, and mend what the libraries write."""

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
    406: "The Accept header allows no type that this route gives.",
    413: "The request is too large.",
    415: "The body is of a type that this route does not take.",
    422: "The Idempotency-Key was used for another request.",
    429: "A rate or quota is used up.",
    503: "The database is away, the disk is full, or the site cannot judge yet or has no model.",
}
CLOSED_IN_EXAMS = ("documents", "knowledge", "topics")  # though they are public
EVENT = {
    "type": "object",
    "description": "Each event of the stream.",
    "properties": {
        "event": {"type": "string", "description": "The kind of job, `step` or `end`."},
        "data": {"type": "string", "description": "JSON: for a job, what reading it gives."},
        "id": {"type": "string", "description": "For `Last-Event-ID`."},
    },
    "required": ["event", "data", "id"],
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
    writes, has_body = method != "get", "requestBody" in operation
    public = {} in operation["security"]
    applies = {
        400: writes or any(parameter["in"] == "query" for parameter in parameters),
        401: True,  # a wrong token is refused on public routes too
        403: writes or not public or operation["tags"][0] in CLOSED_IN_EXAMS,
        404: has_body or any(it["in"] == "path" or it["name"] == "page" for it in parameters),  # a body may name a row
        406: True,
        413: writes,
        415: has_body,
        422: any(parameter["name"] == "Idempotency-Key" for parameter in parameters),
        429: True,
        503: True,
    }
    return [status for status in MEANINGS if applies[status]]


def spell_nullable(result: dict[str, Any], **_context: Any) -> dict[str, Any]:
    """Pydantic gives null as a type, which OpenAPI 3.0 lacks."""
    for field in _fields(result):
        match field.get("anyOf"):
            case [shape, {"type": "null"}]:
                del field["anyOf"]
                field.update({"allOf": [shape]} if "$ref" in shape else shape, nullable=True)
    return result


def describe_events(result: dict[str, Any], **_context: Any) -> dict[str, Any]:
    result["components"]["schemas"]["Event"] = EVENT
    for operation in _operations(result):
        if stream := operation["responses"].get("200", {}).get("content", {}).get("text/event-stream"):
            stream["schema"] = {"$ref": "#/components/schemas/Event"}
    return result


def allow_blanks(result: dict[str, Any], **_context: Any) -> dict[str, Any]:
    """An empty parameter counts as unset, and most users have no email address."""
    for operation in _operations(result):
        for parameter in operation.get("parameters", []):
            is_any_text = parameter["schema"] == {"type": "string"}
            if parameter["in"] == "query" and not parameter.get("required") and not is_any_text:
                parameter["allowEmptyValue"] = True
    for field in _fields(result):
        if field.get("format") == "email":
            field["anyOf"] = [{"format": field.pop("format")}, {"maxLength": 0}]
    return result


def _operations(result: dict[str, Any]) -> list[dict[str, Any]]:
    return [operation for operations in result["paths"].values() for operation in operations.values()]


def _fields(result: dict[str, Any]) -> list[dict[str, Any]]:
    return [
        field for shape in result["components"]["schemas"].values() for field in shape.get("properties", {}).values()
    ]
