"""What the asker may read of a turn now. Doors, exports and the history that a model is sent all read through here."""

from dataclasses import dataclass, field
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from aiassist.chat.rule import Rule
from aiassist.models import Turn
from aiassist.no_code import REMOVED, without_code, without_code_so_far

FAILED = "failed"
CUT_SHORT = gettext_noop("It was cut short.")


@dataclass(frozen=True)
class Shown:
    withheld: str = ""  # why nothing else is
    filtered: bool = False
    text: str = ""
    calls: list[dict[str, Any]] = field(default_factory=list)
    citations: list[dict[str, Any]] = field(default_factory=list)


def shown_of(turn: Turn, rule: Rule) -> Shown:
    if reason := rule.why_withheld(turn):
        return Shown(reason)
    calls = [_ended(call) for call in turn.calls] if turn.done else turn.calls
    if not rule.filters(turn):
        return Shown("", False, turn.text, calls, turn.citations)
    text = turn.text
    if text and not turn.filtered:  # work has been set since
        whole = turn.done and not turn.stopped
        text = (without_code(text, own_source_of(turn)) or _(REMOVED)) if whole else without_code_so_far(text)
    return Shown("", True, text, [call_without_code(call) for call in calls], turn.citations)


def own_source_of(turn: Turn) -> str:
    """What an answer may quote between backticks."""
    return f"{turn.source}\n{turn.submission.source if turn.submission else ''}"


def call_without_code(call: dict[str, Any]) -> dict[str, Any]:
    def sieved(name: str, value: Any) -> Any:
        if not (value and isinstance(value, str)):
            return value
        return _(REMOVED) if name in ("source", "input") else without_code(value) or _(REMOVED)

    arguments = {name: sieved(name, value) for name, value in call["arguments"].items()}
    return call | {"arguments": arguments, "result": sieved("result", call["result"])}


def _ended(call: dict[str, Any]) -> dict[str, Any]:
    return call | {"status": FAILED, "result": _(CUT_SHORT)} if call["status"] == "running" else call
