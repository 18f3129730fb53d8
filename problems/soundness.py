"""What must hold between a problem's fields, tests and programs. An import and the editor both ask here."""

from collections.abc import Iterator, Sequence

from problems.models import Comparison, Problem, Program, Test
from problems.packages.rules import Group, faults_of_groups

REFEREES = (Program.Role.CHECKER, Program.Role.INTERACTOR)
INTERACTOR_PROTOCOLS = (Program.Protocol.ICPC, Program.Protocol.TESTLIB)


def faults_of(problem: Problem, tests: Sequence[Test], programs: Sequence[Program]) -> Iterator[str]:
    """Each row must be valid by itself. None needs to be saved."""
    groups = [Group(**group) for group in problem.groups]
    yield from faults_of_groups(groups, [(test.group, test.is_sample) for test in tests])
    yield from _faults_of_referees(problem, [program for program in programs if program.role in REFEREES])
    if problem.comparison in (Comparison.ANY_ORDER, Comparison.ANY_ORDER_DEEP) and not problem.signature:
        yield "Only a function's result can be compared in any order."
    if problem.comparison == Comparison.INTERACTOR and problem.signature:
        yield "A function problem cannot be interactive."


def _faults_of_referees(problem: Problem, referees: Sequence[Program]) -> Iterator[str]:
    used = [program for program in referees if program.role == problem.comparison]
    if problem.comparison in REFEREES and len(used) != 1:
        yield f"The comparison needs exactly one {problem.comparison} among the programs, and there are {len(used)}."
    for program in referees:
        # A testlib interactor writes a file, which a checker may then have to judge.
        if program.role != problem.comparison and problem.comparison != Comparison.INTERACTOR:
            yield f"“{program}” would never run. Choose the {program.role} as the comparison, or remove it."
        if program.role == Program.Role.INTERACTOR and program.protocol not in INTERACTOR_PROTOCOLS:
            yield f"“{program}”: an interactor speaks the ICPC or the testlib protocol."
