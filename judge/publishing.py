"""Run a problem's own solutions, and publish the problem once its references pass.

A refusal is a ValidationError, a PermissionDenied or one of `judge.errors`.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.db.models import F, Q

from accounts.models import User
from judge.actions import check_solution
from judge.engine.verdicts import Verdict
from judge.models import Trial
from problems.models import Problem, Program
from problems.versions import version_of


class State(StrEnum):
    """In the order in which they need the author's attention."""

    RUNNING = "running"
    FAILED = "failed"
    OUTDATED = "outdated"
    UNTRIED = "untried"
    PASSED = "passed"  # got the verdict that it should, which need not be AC


@dataclass(frozen=True)
class Check:
    solution: Program
    trial: Trial | None
    state: State

    @property
    def is_reference(self) -> bool:
        return self.solution.expected_verdict == Verdict.AC

    def __str__(self) -> str:
        if self.trial and self.state in (State.FAILED, State.PASSED):
            told = f"got {self.trial.verdict}"
            if self.state == State.FAILED:
                told += f" instead of {self.solution.expected_verdict}"
        else:
            told = "is still running" if self.state == State.RUNNING else "has not been run on this version"
        return f"“{self.solution}” {told}."


def meets(expected: str, verdict: str) -> bool:
    # Package authors file a program that runs out of memory under run-time errors.
    return verdict == expected or (expected, verdict) == (Verdict.RE, Verdict.MLE)


def checks_of(problem: Problem) -> list[Check]:
    return checks_by_problem([problem])[problem.pk]


def checks_by_problem(problems: Sequence[Problem]) -> dict[int, list[Check]]:
    """How each solution stands on the present version of its problem."""
    solutions = Program.objects.filter(problem__in=problems, role=Program.Role.SOLUTION).defer("source")
    trials = (
        Trial.objects.filter(program__in=solutions)
        .annotate(same_program=Q(source=F("program__source"), language=F("program__language")))
        .defer("source", "results", "findings", "message")
    )
    latest = {trial.program_id: trial for trial in trials.order_by("id")}
    tried = {trial.problem_id for trial in latest.values()}
    versions = {problem.pk: version_of(problem) for problem in problems if problem.pk in tried}
    checks: dict[int, list[Check]] = {problem.pk: [] for problem in problems}
    for solution in solutions:
        if (trial := latest.get(solution.pk)) is None:
            state = State.UNTRIED
        elif not trial.done:
            state = State.RUNNING
        # A program that was stopped before it met the tests may have no version.
        elif not trial.same_program or trial.problem_version not in ("", versions[solution.problem_id]):
            state = State.OUTDATED
        else:
            state = State.PASSED if meets(solution.expected_verdict, trial.verdict) else State.FAILED
        checks[solution.problem_id].append(Check(solution, trial, state))
    return checks


def run_solutions(user: User, problem: Problem) -> None:
    if not (solutions := problem.programs.filter(role=Program.Role.SOLUTION)):
        raise ValidationError("There is no solution to run.")
    _run(user, solutions)


def run_unproven_references(user: User, problem: Problem) -> None:
    """Start the runs that `publish` needs."""
    _run(user, [check.solution for check in checks_of(problem) if check.is_reference and check.state != State.PASSED])


def references_are_running(problem: Problem) -> bool:
    return any(check.is_reference and check.state == State.RUNNING for check in checks_of(problem))


@transaction.atomic
def publish(user: User, problem: Problem) -> list[str]:
    """Return the warnings that the teacher should read."""
    present = _locked(user, problem)
    if not present.tests.exists():
        raise ValidationError("This problem has no tests yet.")
    checks = checks_of(present)
    references = [check for check in checks if check.is_reference]
    if unproven := [check for check in references if check.state != State.PASSED]:
        raise ValidationError([f"The reference {check}" for check in unproven])
    present.published = problem.published = True
    present.save(update_fields=["published"])
    warnings = [f"The solution {check}" for check in checks if check.state == State.FAILED]
    return warnings if references else ["It has no reference solution, so nothing has checked its tests.", *warnings]


@transaction.atomic
def unpublish(user: User, problem: Problem) -> None:
    present = _locked(user, problem)
    present.published = problem.published = False
    present.save(update_fields=["published"])


def _locked(user: User, problem: Problem) -> Problem:
    if not (present := Problem.objects.managed_by(user).select_for_update().filter(pk=problem.pk).first()):
        raise PermissionDenied("Only the problem's teacher may publish or unpublish it.")
    return present


def _run(user: User, solutions: Iterable[Program]) -> None:
    """One that cannot run, such as one in a language that the site lacks, does not hold up the others."""
    refusals = []
    for solution in solutions:
        try:
            check_solution(user, solution)
        except ValidationError as error:
            if "problem" in error.message_dict:
                raise
            refusals.append(f"“{solution}” cannot be run. {' '.join(error.messages)}")
    if refusals:
        raise ValidationError(refusals)
