"""The ways to build edited programs: one alone, or many as one."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace

from judge.engine.assessing import Referee
from judge.engine.cases import Case
from judge.engine.code import Code, Sandboxes
from judge.engine.edits.edit import Edit
from judge.engine.edits.plans import LoaderPlan, SwitchedPlan, loader_of
from judge.engine.edits.switching import switched
from judge.engine.framing import framed
from judge.engine.grade import Grading
from judge.engine.marking import grading
from judge.engine.rules import Rules
from judge.engine.verdicts import Outcome, Verdict

Run = Callable[[Edit | None, Case], Outcome]  # with None, the program as it was written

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


def not_compiled(message: str = "") -> Outcome:
    return Outcome(Verdict.CE, 0, 0, note=message)


@contextmanager
def alone(subject: Subject, edit: Edit | None) -> Iterator[Run]:
    code = replace(subject.code, source=edit.apply(subject.code.source)) if edit else subject.code
    with grading(subject.sandboxes, code, subject.rules, subject.referee, shown_bytes=SHOWN_BYTES) as program:
        yield lambda _, case: program.outcome(case) if program.compiled else not_compiled(program.message)


@contextmanager
def compiled_together(subject: Subject, edits: Sequence[Edit]) -> Iterator[Run]:
    """Raises Refused."""
    code = subject.code
    joined = switched(code.language, code.source, edits)
    whole = framed(replace(code, source=joined.source), subject.rules)
    plan = SwitchedPlan(whole.code, subject.rules.allowance_for(code.language))
    with subject.sandboxes.box(code.language) as box:
        program = Grading(box, plan, (), subject.referee, whole.own_lines, SHOWN_BYTES)
        if not program.compiled:
            lines = set(map(int, ERROR_LINE.findall(program.message)))
            if invalid := [joined.copies[line] for line in lines if line in joined.copies]:
                raise Refused(invalid)
            hosts = {joined.hosts[line] for line in lines if line in joined.hosts}
            raise Refused(unswitchable=[edit for edit in edits if edit.host in hosts])

        def run(edit: Edit | None, case: Case) -> Outcome:
            plan.number = joined.numbers[edit] if edit else 0
            return program.outcome(case)

        yield run


@contextmanager
def loaded_at_run_time(subject: Subject, edits: Sequence[Edit]) -> Iterator[Run]:
    """For Python. Hidden code is compiled once, and each fork compiles only the edited source. Raises Refused."""
    code = subject.code
    whole = framed(replace(code, source=loader_of(code.source)), subject.rules)
    plan = LoaderPlan(whole.code, subject.rules.allowance_for(code.language))
    with subject.sandboxes.box(code.language) as box:
        program = Grading(box, plan, (), subject.referee, shown_bytes=SHOWN_BYTES)
        if not program.compiled:
            raise Refused(unswitchable=edits)

        def run(edit: Edit | None, case: Case) -> Outcome:
            plan.source = edit.apply(code.source) if edit else code.source
            outcome = program.outcome(case)
            return not_compiled(outcome.stderr) if outcome.exception in ("SyntaxError", "IndentationError") else outcome

        yield run
