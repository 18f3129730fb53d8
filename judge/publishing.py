"""Run a problem's own solutions, and publish the problem once its references pass.

A refusal is a ValidationError, a PermissionDenied or one of `judge.errors`.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.db.models import F, Q
from django.utils.translation import gettext as _

from accounts.models import User
from judge.actions import check_solution
from judge.engine.scoring import FULL_MARKS
from judge.engine.verdicts import Verdict
from judge.models import Trial
from judge.workbench import is_reference, language_to_run, site_offers
from problems.models import Problem, Program
from problems.versions import version_of

PARTIAL = "PARTIAL"
# From a reference, these say that an answer or the checker is wrong. The others may be its language's or its own fault.
DISPUTES = (Verdict.WA, Verdict.SE)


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
        return is_reference(self.solution)

    def __str__(self) -> str:
        if self.trial and self.state in (State.FAILED, State.PASSED):
            told = what_it_got(
                self.solution.expected_verdict, self.trial.verdict, self.trial.score, self.trial.max_score
            )
        else:
            told = _("is still running") if self.state == State.RUNNING else _("has not been run on this version")
        return _("“{solution}” {what_it_got}.").format(solution=self.solution, what_it_got=told)


def meets(expected: str, verdict: str, score: float | None = None, max_score: float = FULL_MARKS) -> bool:
    """Whether a result fits a solution's label: verdicts or PARTIAL, of which any will do."""
    # Package authors file a program that runs out of memory under run-time errors.
    fitting = {verdict, Verdict.RE} if verdict == Verdict.MLE else {verdict}
    if score is not None and 0 < score < max_score:
        fitting.add(PARTIAL)
    return not fitting.isdisjoint(expected.split())


def label_in_words(expected: str) -> str:
    return _(" or ").join(expected.split()).replace(PARTIAL, _("a partial score"))


def what_it_got(expected: str, verdict: str, score: float | None, max_score: float) -> str:
    told = _("got {verdict}").format(verdict=verdict)
    if score is not None and (PARTIAL in expected or 0 < score < max_score):
        told = _("got {verdict} with {score} of {most} points").format(
            verdict=verdict, score=f"{score:g}", most=f"{max_score:g}"
        )
    if meets(expected, verdict, score, max_score):
        return told
    return _("{what_it_got} instead of {label}").format(what_it_got=told, label=label_in_words(expected))


def checks_of(problem: Problem) -> list[Check]:
    return checks_by_problem([problem])[problem.pk]


def checks_by_problem(problems: Sequence[Problem]) -> dict[int, list[Check]]:
    """How each solution stands on the present version of its problem."""
    solutions = Program.objects.filter(problem__in=problems, role=Program.Role.SOLUTION).defer("source")
    trials = (
        Trial.objects.filter(program__in=solutions)
        .annotate(same_source=Q(source=F("program__source")))
        .defer("source", "results", "findings", "message")
    )
    latest = {trial.program_id: trial for trial in trials.order_by("id")}
    tried = {trial.problem_id for trial in latest.values()}
    versions = {problem.pk: version_of(problem) for problem in problems if problem.pk in tried}
    offers = site_offers()
    checks: dict[int, list[Check]] = {problem.pk: [] for problem in problems}
    for solution in solutions:
        if (trial := latest.get(solution.pk)) is None:
            state = State.UNTRIED
        elif not trial.done:
            state = State.RUNNING
        elif (
            not trial.same_source
            or trial.language not in (solution.language, language_to_run(solution.language, offers))
            # A program that was stopped before it met the tests may have no version.
            or trial.problem_version not in ("", versions[solution.problem_id])
        ):
            state = State.OUTDATED
        else:
            met = meets(solution.expected_verdict, trial.verdict, trial.score, trial.max_score)
            state = State.PASSED if met else State.FAILED
        checks[solution.problem_id].append(Check(solution, trial, state))
    return checks


def run_solutions(user: User, problem: Problem) -> None:
    if not (solutions := problem.programs.filter(role=Program.Role.SOLUTION)):
        raise ValidationError(_("There is no solution to run."))
    _run(user, solutions)


def run_unproven_references(user: User, problem: Problem) -> None:
    """Start the runs that `publish` needs."""
    demanded = _demanded(checks_of(problem))
    _run(user, [check.solution for check in demanded if check.state != State.PASSED])


def references_are_running(problem: Problem) -> bool:
    return any(check.is_reference and check.state == State.RUNNING for check in checks_of(problem))


@transaction.atomic
def publish(user: User, problem: Problem) -> list[str]:
    """Return the warnings that the teacher should read.

    A jury's dozen references seldom all fit another machine and other compilers. So one must pass, all must have been
    tried, and none may dispute an answer.
    """
    present = _locked(user, problem)
    if not present.tests.exists():
        raise ValidationError(_("This problem has no tests yet."))
    checks = checks_of(present)
    references = _demanded(checks)
    obstacles = [check for check in references if check.state != State.PASSED]
    if len(obstacles) < len(references):
        obstacles = [check for check in obstacles if not _excusable(check)]
    if obstacles:
        raise ValidationError([_("The reference {check}").format(check=check) for check in obstacles])
    present.published = problem.published = True
    present.save(update_fields=["published"])
    warnings = [_("The solution {check}").format(check=check) for check in checks if check.state == State.FAILED]
    if absent := [f"“{check.solution}”" for check in checks if check.is_reference and check not in references]:
        warnings.append(_("This site lacks the language of {solutions}.").format(solutions=", ".join(absent)))
    if not present.tests.filter(is_sample=False).exists():
        warnings.append(_("It has no hidden tests, so a program that only prints the samples' answers will pass."))
    return warnings if references else [_("It has no reference solution, so nothing has checked its tests."), *warnings]


@transaction.atomic
def unpublish(user: User, problem: Problem) -> None:
    present = _locked(user, problem)
    present.published = problem.published = False
    present.save(update_fields=["published"])


def _demanded(checks: Sequence[Check]) -> list[Check]:
    """The references that this site can run or, if there is none, all of them."""
    references, offers = [check for check in checks if check.is_reference], site_offers()
    return [it for it in references if offers(language_to_run(it.solution.language, offers))] or references


def _excusable(check: Check) -> bool:
    return check.state == State.FAILED and check.trial is not None and check.trial.verdict not in DISPUTES


def _locked(user: User, problem: Problem) -> Problem:
    if not (present := Problem.objects.managed_by(user).select_for_update().filter(pk=problem.pk).first()):
        raise PermissionDenied(_("Only the problem's teacher may publish or unpublish it."))
    return present


def _run(user: User, solutions: Iterable[Program]) -> None:
    """One that cannot run, such as one in a language that the site lacks, does not hold up the others."""
    refusals, offers = [], site_offers()
    for solution in solutions:
        solution.language = language_to_run(solution.language, offers)  # for this run; the row is not saved
        try:
            check_solution(user, solution)
        except ValidationError as error:
            if "problem" in error.message_dict:
                raise
            refusals.append(
                _("“{solution}” cannot be run. {cause}").format(solution=solution, cause=" ".join(error.messages))
            )
    if refusals:
        raise ValidationError(refusals)
