"""A problem's rows, as the engine takes them. They need not be saved."""

import shlex
from collections.abc import Iterable, Sequence

from judge.engine.cases import Case
from judge.engine.code import Code
from judge.engine.compare import Rule
from judge.engine.marking import Item
from judge.engine.plan import Allowance
from judge.engine.rules import Rules
from problems import store
from problems.models import Problem, Program, Test
from problems.packages.rules import Frame, Group
from problems.soundness import REFEREES
from problems.versions import TestRow


def rules_of(problem: Problem, programs: Iterable[Program] = ()) -> Rules:
    """Of the programs, only a checker and an interactor count."""
    referees = {program.role: code_of(program) for program in programs if program.role in REFEREES}
    return Rules(
        Allowance(problem.time_limit_ms, problem.memory_limit_mb, problem.output_limit_mb << 20),
        Rule(problem.comparison, problem.case_sensitive, problem.absolute_tolerance, problem.relative_tolerance),
        checker=referees.get(Program.Role.CHECKER),
        interactor=referees.get(Program.Role.INTERACTOR),
        groups=[Group(**group) for group in problem.groups],
        stop_at_failure=problem.stop_at_failure,
        time_factors=problem.time_factors,
        frames={language: Frame(**frame) for language, frame in problem.frames.items()},
        signature=problem.signature,
    )


def code_of(program: Program) -> Code:
    store.prefetch(program.files.values())
    files = {path: store.path(content_hash).read_bytes() for path, content_hash in program.files.items()}
    return Code(program.language, program.source, files, program.protocol, str(program))


def prefetch_tests(tests: Iterable[Test | TestRow]) -> None:
    store.prefetch(content_hash for test in tests for content_hash in (test.input_hash, test.answer_hash))


def items_of(tests: Sequence[Test | TestRow]) -> list[Item]:
    prefetch_tests(tests)
    return [item_of(test) for test in tests]


def item_of(test: Test | TestRow) -> Item:
    args = tuple(shlex.split(test.checker_args)) if test.checker_args else ()
    return Item(Case(store.path(test.input_hash), store.path(test.answer_hash), args), test.group, test.weight)
