"""What a tool is made of. No tool takes a user: each runs as the one who asked."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _
from pydantic import BaseModel, Field, field_validator

from aiassist import policy
from aiassist.chat.desk import Desk
from aiassist.llm.replies import storable_text
from problems.models import Problem

SLUG = Field("", max_length=80, description="The problem's slug. Leave it out for the attached problem.")
SUBMISSION = Field(0, ge=0, lt=2**63, description="The id of one of the student's submissions.")
# Servers that hold a model to the schema turn each of these into a grammar as long as the number.
_UNSENT = ("title", "maxLength", "minLength", "minimum", "exclusiveMaximum", "default")


class ToolFailed(Exception):
    """The message is for the model and the user, and repeats nothing that the model wrote."""


class Arguments(BaseModel):
    @field_validator("*")
    @classmethod
    def _is_text(cls, value: object) -> object:
        if isinstance(value, str) and storable_text(value) != value:
            raise ValueError("not text")
        return value


@dataclass(frozen=True)
class Result:
    summary: str  # a sentence of ours, for the user
    text: str = ""  # for the model


@dataclass(frozen=True)
class Tool:
    name: str
    doing: str  # words for users, translated where they are shown
    description: str
    arguments: type[Arguments]
    run: Callable[[Desk, Any], Result]
    seconds: float = 30

    @property
    def offer(self) -> dict[str, Any]:
        schema = self.arguments.model_json_schema()
        fields = {name: {k: v for k, v in it.items() if k not in _UNSENT} for name, it in schema["properties"].items()}
        parameters = {"type": "object", "properties": fields, "required": schema.get("required", [])}
        function = {"name": self.name, "description": self.description, "parameters": parameters}
        return {"type": "function", "function": function}


def problem_for(desk: Desk, slug: str) -> Problem | None:
    """With no slug, the turn's only problem if it has one. A hidden problem and a missing one fail alike."""
    if not slug:
        return desk.problems[0] if len(desk.problems) == 1 else None
    if not (problem := Problem.objects.visible_to(desk.user).filter(slug=slug.strip()).first()):
        raise ToolFailed(_("There is no such problem."))
    return fetched(desk, problem)


def fetched(desk: Desk, problem: Problem) -> Problem:
    if not (offered := policy.offers(desk.user, problem)).levels:
        raise ToolFailed(offered.reason)
    desk.fetch(problem)
    return problem
