"""Full names of what a program uses, such as `os.system`, and the rules that they fall under.

An expression's value is a dotted name, in which `()` marks a call's result, or a `Text`, or `UNKNOWN`.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from aiassist.guard.rules import Rule

UNKNOWN = "?"  # the program's own things, and whatever cannot be told without running it
MAX_NAME_CHARS = 120
MAX_TEXT_CHARS = 10_000


class Text(str):
    """The value of a constant string."""


def text_value(text: str) -> str:
    return Text(text) if len(text) <= MAX_TEXT_CHARS else UNKNOWN


def _regex(pattern: str) -> str:
    """A leading `*.` stands for any owner. Any other `*` stays within one part of the name."""
    owner = ".*" if pattern.startswith("*.") else ""
    return owner + re.escape(pattern.removeprefix("*")).replace(r"\*", r"\w*")


@dataclass(frozen=True)
class Library:
    rules: Mapping[Rule, str]  # names between spaces, with `*` as in `_regex`; the first rule that fits is taken
    implicit: tuple[str, ...] = ()  # namespaces whose members need no prefix
    importers: tuple[str, ...] = ()  # functions that return the module that their argument names
    synonyms: Mapping[str, str] = field(default_factory=dict)
    forwarders: tuple[str, ...] = ()  # members that stand for their owner, as in `f.call(...)`

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        groups = ("|".join(map(_regex, names.split())) for names in self.rules.values())
        return re.compile("|".join(f"(?P<rule{index}>{group})" for index, group in enumerate(groups)))

    def rule_for(self, name: str) -> Rule | None:
        match = self._pattern.fullmatch(name)
        return list(self.rules)[int(str(match.lastgroup).removeprefix("rule"))] if match else None

    def member(self, owner: str, name: str) -> str:
        if isinstance(owner, Text) or len(owner) + len(name) > MAX_NAME_CHARS:
            return f"{UNKNOWN}.{name[:MAX_NAME_CHARS]}"
        if name in self.forwarders:
            return owner
        full = name if not owner or owner in self.implicit else f"{owner}.{name}"
        return self.synonyms.get(full, str(full))

    def named(self, dotted: str) -> str:
        """The value of a full name, as an import spells it."""
        value = ""
        for part in dotted[:MAX_NAME_CHARS].removeprefix("node:").split("."):
            value = self.member(value, part)
        return value

    def result(self, callee: str, argument: str) -> str:
        if callee in self.importers and isinstance(argument, Text):
            return self.named(argument)
        is_known = not callee.startswith(UNKNOWN) and len(callee) < MAX_NAME_CHARS
        return f"{callee}()" if is_known else UNKNOWN
