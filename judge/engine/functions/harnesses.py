"""Choose the harness that calls a student's function."""

import re

from judge.engine import notes
from judge.engine.code import Code
from judge.engine.functions import cpp, java, javascript, python
from judge.engine.functions.starters import can_express, cpp_head, java_head, js_head, spellings
from judge.engine.functions.wrapping import Harness, Task
from judge.engine.rules import Rules
from judge.engine.splicing import family_of
from problems.packages.rules import Frame
from problems.packages.signature import parse_signature

NO_HARNESS = Harness()
HARNESSES = {
    "python": (python.harness, "def {}".format),
    "c": (cpp.harness, cpp_head),
    "java": (java.harness, java_head),
    "javascript": (javascript.harness, js_head),
}


class Unfit(Exception):
    """The code cannot be a solution. The message is for the student."""


def harness_for(code: Code, frame: Frame, rules: Rules) -> Harness:
    signature = parse_signature(rules.signature)
    if not can_express(code.language, signature):
        raise Unfit(notes.UNFIT_LANGUAGE)
    harness, head = HARNESSES[family_of(code.language)]
    whole = "\n".join((frame.before, code.source, frame.after))
    if not (names := [name for name in spellings(signature.name) if re.search(rf"\b{name}\b", whole)]):
        kind = "NameError" if family_of(code.language) in ("python", "javascript") else "error"
        raise Unfit(notes.NO_FUNCTION.format(error=kind, head=head(signature)))
    any_order = rules.rule.mode in ("any_order", "any_order_deep", "checker")
    return harness(Task(signature, names, whole, any_order), code.language)
