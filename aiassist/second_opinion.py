"""A model's diagnosis of a judged program, checked before anyone reads it."""

import functools
from typing import Any

import json_repair
from django.utils.text import Truncator
from pydantic import BaseModel, ValidationError, field_validator

from accounts.models import User
from aiassist import prompting, rules
from aiassist.case import Case
from aiassist.diagnosis import Diagnosis, Issue, Origin, Severity
from aiassist.llm.client import ask
from aiassist.llm.errors import BadReply
from aiassist.llm.replies import Reply, refuse_circling, storable_text
from aiassist.models import Inquiry
from aiassist.no_code import without_code
from judge.engine.verdicts import Verdict

ANSWER_TOKENS = 700
JSON_LIMIT_CHARS = 8000  # repairing takes more than linear time
TEXT_LIMIT_CHARS = 700
MOST_ISSUES = 3
WRONG_FORM = "The model's answer was not in the form that was asked for."

# Narrower than what is read below: a server that follows it keeps a small model from rambling.
_TEXT = {"type": "string", "maxLength": 400}
_ISSUE = {"line": {"type": ["integer", "null"]}, "severity": {"enum": list(Severity)}, "message": _TEXT, "hint": _TEXT}
_ISSUES = {
    "type": "array",
    "maxItems": MOST_ISSUES,
    "items": {"type": "object", "properties": _ISSUE, "required": list(_ISSUE), "additionalProperties": False},
}
SCHEMA = {
    "type": "object",
    "properties": {"summary": _TEXT, "issues": _ISSUES},
    "required": ["summary", "issues"],
    "additionalProperties": False,
}


class _Claim(BaseModel):
    message: str
    hint: str | None = None
    line: int | None = None
    severity: Severity = Severity.WARNING

    @field_validator("line", "severity", "hint", mode="wrap")
    @classmethod
    def _or_default(cls, value: Any, check: Any, field: Any) -> Any:
        try:
            return check(value.lower() if field.field_name == "severity" and isinstance(value, str) else value)
        except ValidationError:
            return cls.model_fields[field.field_name].default


class _Answer(BaseModel):
    summary: str
    issues: list[Any] | None = None


def diagnose(case: Case, user: User, evidence: Inquiry | None = None) -> Diagnosis:
    # Only what is tied to the source: a model takes "line 1 of the output" for a line of the program.
    known = "\n".join(f"Line {issue.line}: {issue.message}" for issue in rules.diagnose(case).issues if issue.line)
    # Not the row itself: it holds the edit, which a template must not be able to reach.
    found = {"findings": evidence.issues, "example": evidence.counterexample} if evidence else {}
    messages = prompting.messages_for("explanation", case.problem, case.language, case=case, known=known, **found)
    return ask(user, messages, functools.partial(read_diagnosis, case), ANSWER_TOKENS, SCHEMA)


def read_diagnosis(case: Case, reply: Reply) -> Diagnosis:
    answer = _read_answer(reply.whole())  # repair would close a reply that was cut off, and hide the loss
    if not (summary := _prose(answer.summary, case)):
        raise BadReply("The model's answer held no explanation in words.")
    issues: dict[str, Issue] = {}
    for item in (answer.issues or [])[: MOST_ISSUES * 3]:
        try:
            claim = _Claim.model_validate({"message": item} if isinstance(item, str) else item)
        except ValidationError:
            continue
        if message := _prose(claim.message, case):
            # The judge has found no error in an accepted program, whatever the model thinks.
            severity = Severity.INFO if case.verdict == Verdict.AC else claim.severity
            hint = _prose(claim.hint or "", case)
            issues.setdefault(message, Issue(message, hint, case.real_line(claim.line), severity, origin=Origin.MODEL))
    return Diagnosis(summary, tuple(issues.values())[:MOST_ISSUES])


def _read_answer(text: str) -> _Answer:
    if (key := text.find("summary")) < 0 or (start := text.find("{")) < 0 or start > key:
        raise BadReply(WRONG_FORM)
    try:
        found = json_repair.loads(text[start : start + JSON_LIMIT_CHARS])
        candidates = found if isinstance(found, list) else [found]  # braces in the prose around it also come back
        return _Answer.model_validate(next((c for c in candidates if isinstance(c, dict) and "summary" in c), None))
    except (ValueError, RecursionError):
        raise BadReply(WRONG_FORM) from None


def _prose(text: str, case: Case) -> str:
    prose = " ".join(without_code(storable_text(text), case.source).split())
    refuse_circling(prose)
    return Truncator(prose).chars(TEXT_LIMIT_CHARS)
