"""The form of a model's answer: what is asked for, and the looser one that is read."""

from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext_lazy
from pydantic import BaseModel, ValidationError, field_validator

from aiassist.diagnosis import Severity
from aiassist.llm.errors import BadReply
from aiassist.llm.replies import objects_in
from aiassist.opinion.complexity import NOTATION_LIMIT_CHARS
from aiassist.opinion.fix import CODE_LIMIT_CHARS, MOST_LINES

JSON_LIMIT_CHARS = 8000
MOST_ITEMS = 3  # of issues, of topics and of suggestions
WRONG_FORM = gettext_lazy("The model's answer was not in the form that was asked for.")


def schema_for(topics: Sequence[str], with_fix: bool, notes: Sequence[int] = ()) -> dict[str, Any]:
    """Narrower than what is read: a server that follows it keeps a small model from rambling."""
    text, notation = _text(300), _text(NOTATION_LIMIT_CHARS)
    issue = _object(line={"type": ["integer", "null"]}, severity={"enum": list(Severity)}, message=text, hint=text)
    edit = _object(line={"type": "integer"}, code=_text(CODE_LIMIT_CHARS))
    return _object(
        summary=text,
        issues=_list(issue),
        time=notation,
        space=notation,
        topics=_list({"enum": list(topics)}),
        suggestions=_list(_text(200)),
        **({"notes": _list({"type": "integer", "enum": list(notes)})} if notes else {}),
        **({"fix": _list(edit, MOST_LINES)} if with_fix else {}),
    )


class _Tolerant(BaseModel):
    """A bad value in a field that has a default costs only that field."""

    @field_validator("*", mode="wrap")
    @classmethod
    def _or_default(cls, value: Any, check: Any, info: Any) -> Any:
        try:
            return check(value.lower() if info.field_name == "severity" and isinstance(value, str) else value)
        except ValidationError:
            if (field := cls.model_fields[info.field_name]).is_required():
                raise
            return field.default


class Claim(_Tolerant):
    message: str
    hint: str = ""
    line: int | None = None
    severity: Severity = Severity.WARNING


class Answer(_Tolerant):
    summary: str
    issues: Any = None
    time: str = ""
    space: str = ""
    topics: Any = None
    suggestions: Any = None
    notes: Any = None
    fix: Any = None

    @property
    def claims(self) -> list[Claim]:
        claims = []
        for item in items_of(self.issues):
            try:
                claims.append(Claim.model_validate({"message": item} if isinstance(item, str) else item))
            except ValidationError:
                continue
        return claims


def read_answer(text: str) -> Answer:
    if (key := text.find("summary")) < 0 or (start := text.find("{")) < 0 or start > key:
        raise BadReply(WRONG_FORM)
    found = objects_in(text[start : start + JSON_LIMIT_CHARS])  # braces in the prose around it also come back
    try:
        return Answer.model_validate(next((it for it in found if "summary" in it), None))
    except (ValueError, RecursionError):
        raise BadReply(WRONG_FORM) from None


def items_of(value: Any) -> list[Any]:
    """A model often gives a lone item without its list."""
    return value[: MOST_ITEMS * 3] if isinstance(value, list) else [value] if value else []


def _text(limit_chars: int) -> dict[str, Any]:
    return {"type": "string", "maxLength": limit_chars}


def _list(item: dict[str, Any], most: int = MOST_ITEMS) -> dict[str, Any]:
    return {"type": "array", "maxItems": most, "items": item}


def _object(**properties: Any) -> dict[str, Any]:
    return {"type": "object", "properties": properties, "required": list(properties), "additionalProperties": False}
