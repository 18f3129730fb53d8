"""Carry out one call of a tool, show it while it runs, and tell the model how it went."""

import logging
from typing import Any

import pydantic
from django.core.exceptions import PermissionDenied, ValidationError
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from aiassist.chat.desk import Desk, Note, Withheld
from aiassist.chat.modes import WAYS
from aiassist.chat.reading import FAILED, call_without_code
from aiassist.chat.tools import TOOLS
from aiassist.chat.tools.tool import Arguments, Result, Tool, ToolFailed
from aiassist.steps import StepTimedOut, run_step
from aiassist.trying import NotJudged
from judge.queue.lease import LeaseLost
from judge.queue.queues import NotNow

SHOWN_CHARS = 2000  # of one argument
REPEATED = gettext_noop("This call was made already, and is not run again.")

log = logging.getLogger(__name__)


class Caller:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self.tools = {name: TOOLS[name] for name in WAYS[desk.turn.mode].tools}
        self.made: list[tuple[str, object]] = []

    def call(self, name: str, written: dict[str, Any] | None) -> tuple[dict[str, Any], str]:
        """The arguments as they were read, and what the model is told."""
        try:
            tool, arguments = self._read(name, written)
        except ToolFailed as failure:
            self._show(len(self._desk.turn.calls), name if name in TOOLS else "unknown", {}, FAILED, str(failure))
            if (name, str(failure)) not in self.made:
                self.made.append((name, str(failure)))
            return {}, self._tell(name if name in TOOLS else "unknown", Result(f"The tool failed. {failure}"))
        given, place = arguments.model_dump(exclude_defaults=True), len(self._desk.turn.calls)
        if (name, given) in self.made:
            self._show(place, name, given, "repeated", _(REPEATED))
            return given, REPEATED
        self.made.append((name, given))
        # Which problem a program is for, and so whether it may be shown, is known only afterwards.
        self._show(place, name, {key: value for key, value in given.items() if key not in ("source", "input")})
        try:
            result = self._run(tool, arguments)
        except ToolFailed as failure:
            self._show(place, name, given, FAILED, str(failure))
            return given, self._tell(name, Result(f"The tool failed. {failure}"))
        self._show(place, name, given, "done", result.summary)
        return given, self._tell(name, result)

    def _read(self, name: str, written: dict[str, Any] | None) -> tuple[Tool, Arguments]:
        if not (tool := self.tools.get(name)):
            raise ToolFailed(_("There is no such tool here."))
        if written is None:
            raise ToolFailed(_("Its arguments could not be read."))
        try:
            fields = tool.arguments.model_fields
            return tool, tool.arguments(**{key: written[key] for key in fields if written.get(key) is not None})
        except pydantic.ValidationError as error:
            names = ", ".join(key for key in fields if any(key in fault["loc"] for fault in error.errors()))
            fault = _("These arguments are missing, too long or of the wrong kind: {names}.")
            raise ToolFailed(fault.format(names=names)) from None

    def _run(self, tool: Tool, arguments: Arguments) -> Result:
        self._desk.lease.save(stage=tool.doing)
        try:
            return run_step(self._desk.turn, _(tool.doing), lambda: tool.run(self._desk, arguments), tool.seconds)
        except (ToolFailed, LeaseLost, NotNow, Withheld):
            raise
        except (NotJudged, StepTimedOut, PermissionDenied) as failure:
            raise ToolFailed(str(failure)) from None
        except ValidationError as refusal:
            raise ToolFailed(" ".join(refusal.messages)) from None
        except Exception:
            log.exception("The tool %s failed in %s.", tool.name, self._desk.turn.key)
            raise ToolFailed(_("It met a fault of the site.")) from None

    def _show(self, place: int, name: str, given: dict[str, Any], status: str = "running", result: str = "") -> None:
        short = {key: Truncator(it).chars(SHOWN_CHARS) if isinstance(it, str) else it for key, it in given.items()}
        call = {"name": name, "arguments": short, "status": status, "result": Truncator(result).chars(SHOWN_CHARS)}
        call = call_without_code(call) if self._desk.filters() else call
        self._desk.lease.save(calls=[*self._desk.turn.calls[:place], call])

    def _tell(self, name: str, result: Result) -> str:
        self._desk.results.append(note := Note(f"The tool {name} gave", f"{result.summary}\n{result.text}"))
        return note.text
