"""What must hold between a problem's fields, tests and programs. An import and the editor both ask here."""

from collections.abc import Iterator, Sequence
from typing import IO

from django.utils.translation import gettext as _

from problems import store
from problems.models import Comparison, Problem, Program, Test
from problems.packages.rules import Group, faults_of_groups
from problems.packages.signature import parse_signature
from problems.packages.text import normalised
from problems.packages.values import MAX_TEXT_BYTES, faults_of_answer, faults_of_arguments

REFEREES = (Program.Role.CHECKER, Program.Role.INTERACTOR)
INTERACTOR_PROTOCOLS = (Program.Protocol.ICPC, Program.Protocol.TESTLIB)


def faults_of(problem: Problem, tests: Sequence[Test], programs: Sequence[Program]) -> Iterator[str]:
    """Each row must be valid by itself. None needs to be saved. Tests' texts are checked if they are in the store."""
    groups = [Group(**group) for group in problem.groups]
    yield from faults_of_groups(groups, [(test.group, test.is_sample) for test in tests])
    yield from _faults_of_referees(problem, [program for program in programs if program.role in REFEREES])
    if problem.comparison in (Comparison.ANY_ORDER, Comparison.ANY_ORDER_DEEP) and not problem.signature:
        yield _("Only a function's result can be compared in any order.")
    if problem.comparison == Comparison.INTERACTOR and problem.signature:
        yield _("A function problem cannot be interactive.")
    if problem.signature:
        yield from _faults_of_function(problem, tests, programs)


def faults_of_test(problem: Problem, name: str, given: IO[bytes], answer: IO[bytes]) -> list[str]:
    """Whether one test's texts fit the problem's signature, which must parse."""
    signature, expected = parse_signature(problem.signature), _start_of(answer)
    faults = faults_of_arguments(signature, _start_of(given))
    if expected.strip() or problem.comparison != Comparison.CHECKER:
        faults += faults_of_answer(signature, expected)
    return [f"{name}: {fault}" for fault in faults]


def _start_of(stream: IO[bytes]) -> bytes:
    text = bytearray()
    for chunk in normalised(stream):
        text += chunk
        if len(text) > MAX_TEXT_BYTES:
            break
    return bytes(text)


def _faults_of_function(problem: Problem, tests: Sequence[Test], programs: Sequence[Program]) -> Iterator[str]:
    try:
        signature = parse_signature(problem.signature)
    except ValueError as error:
        yield _("The signature: {error}").format(error=error)
        return
    able = signature.languages
    if problem.languages and not set(problem.languages) & set(able):
        yield _("None of the allowed languages can express the signature. These can: {names}.").format(
            names=", ".join(able)
        )
    for program in programs:
        if program.role == Program.Role.SOLUTION and program.language not in able:
            yield _("“{program}” is in a language that cannot express the signature. These can: {names}.").format(
                program=program, names=", ".join(able)
            )
    for test in tests:
        if test.input_hash and test.answer_hash:
            with store.path(test.input_hash).open("rb") as given, store.path(test.answer_hash).open("rb") as answer:
                yield from faults_of_test(problem, str(test), given, answer)


def _faults_of_referees(problem: Problem, referees: Sequence[Program]) -> Iterator[str]:
    used = [program for program in referees if program.role == problem.comparison]
    if problem.comparison in REFEREES and len(used) != 1:
        role = Program.Role(problem.comparison).noun
        yield _("The comparison needs exactly one {role} among the programs, and there are {count}.").format(
            role=role, count=len(used)
        )
    for program in referees:
        # A testlib interactor writes a file, which a checker may then have to judge.
        if program.role != problem.comparison and problem.comparison != Comparison.INTERACTOR:
            role = Program.Role(program.role).noun
            yield _("“{program}” would never run. Choose the {role} as the comparison, or remove it.").format(
                program=program, role=role
            )
        if program.role == Program.Role.INTERACTOR and program.protocol not in INTERACTOR_PROTOCOLS:
            yield _("“{program}”: an interactor speaks the ICPC or the testlib protocol.").format(program=program)
