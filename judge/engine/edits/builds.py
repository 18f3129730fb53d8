"""The ways to build edited programs: one alone, or many as one."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace

from judge.engine.assessing import Referee
from judge.engine.code import Code, Sandboxes
from judge.engine.edits.edit import Edit
from judge.engine.edits.plans import LoaderPlan, SwitchedPlan, loader_of
from judge.engine.edits.runs import Runs, Try
from judge.engine.edits.switching import switched
from judge.engine.framing import framed
from judge.engine.languages import LANGUAGES
from judge.engine.plan import Plan
from judge.engine.rules import Rules

SHOWN_BYTES = 1024
ERROR_LINE = re.compile(r"(?m)^(?:main\.c|main\.cpp|[\w$]+\.java):(\d+):")


@dataclass(frozen=True)
class Subject:
    sandboxes: Sandboxes
    code: Code
    rules: Rules
    referee: Referee


class Refused(Exception):
    """Edits did not compile as one. With neither list, the compiler's lines do not show why."""

    def __init__(self, invalid: Sequence[Edit] = (), unswitchable: Sequence[Edit] = ()) -> None:
        self.invalid, self.unswitchable = set(invalid), set(unswitchable)


@contextmanager
def alone(subject: Subject, edit: Edit | None) -> Iterator[Runs]:
    code = replace(subject.code, source=edit.apply(subject.code.source)) if edit else subject.code
    whole = framed(code, subject.rules)
    plan = Plan(
        LANGUAGES[code.language], whole.code.source, subject.rules.allowance_for(code.language), whole.code.files
    )
    with subject.sandboxes.box(code.language) as box:
        yield Runs(box, plan, (), subject.referee, whole.own_lines, SHOWN_BYTES)


@contextmanager
def compiled_together(subject: Subject, edits: Sequence[Edit]) -> Iterator[Runs]:
    """Raises Refused."""
    code = subject.code
    joined = switched(code.language, code.source, edits)
    whole = framed(replace(code, source=joined.source), subject.rules)
    plan = SwitchedPlan(whole.code, subject.rules.allowance_for(code.language))
    with subject.sandboxes.box(code.language) as box:
        program = Runs(box, plan, (), subject.referee, whole.own_lines, SHOWN_BYTES)
        if not program.compiled:
            lines = set(map(int, ERROR_LINE.findall(program.message)))
            if invalid := [joined.copies[line] for line in lines if line in joined.copies]:
                raise Refused(invalid)
            hosts = {joined.hosts[line] for line in lines if line in joined.hosts}
            raise Refused(unswitchable=[edit for edit in edits if edit.host in hosts])

        def choose(one: Try) -> None:
            plan.number = joined.numbers[one.edit] if one.edit else 0

        program.choose = choose
        yield program


@contextmanager
def loaded_at_run_time(subject: Subject, edits: Sequence[Edit]) -> Iterator[Runs]:
    """For Python. Hidden code is compiled once, and each fork compiles only the edited source. Raises Refused."""
    code = subject.code
    whole = framed(replace(code, source=loader_of(code.source)), subject.rules)
    plan = LoaderPlan(whole.code, subject.rules.allowance_for(code.language))
    with subject.sandboxes.box(code.language) as box:
        program = Runs(box, plan, (), subject.referee, shown_bytes=SHOWN_BYTES)
        if not program.compiled:
            raise Refused(unswitchable=edits)

        def choose(one: Try) -> None:
            plan.source, plan.cut_ms = one.edit.apply(code.source) if one.edit else code.source, one.cut_ms

        program.choose = choose
        yield program
