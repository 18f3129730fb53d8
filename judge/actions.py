"""What a user can ask of the judge. Pages, the API and the admin all call these.

The caller finds a problem through `Problem.objects.visible_to`. A refusal is a ValidationError, a PermissionDenied or
one of `judge.errors`, and leaves nothing saved.
"""

from typing import Any, TypeVar

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import connection, transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from contests.handing_in import hold_open, seat_for
from contests.models import Contest
from contests.standpoint import standpoint_of
from judge import guarding, history, intake, offering, reasons
from judge.engine.languages import LANGUAGES
from judge.engine.screening import Screening
from judge.models import Execution, Run, Submission, Trial
from judge.queue.job import Priority
from judge.queue.queues import JUDGE
from judge.queue.rationing import check_ration, take_turns
from judge.receipts import Receipt
from problems.models import Problem, Program

PER_MINUTE = 30
UNFINISHED = 10

E = TypeVar("E", bound=Execution)


def submit(
    user: User,
    problem: Problem,
    language: str,
    source: str,
    *,
    explain: bool = False,
    contest: Contest | None = None,
    receipt: Receipt | None = None,
) -> Submission:
    """`contest` matters only where the problem is in two that are open to the user. See `submit_once` on `receipt`."""
    if (seat := seat_for(user, problem, contest)) and seat.is_open:
        intake.check_allowed(language, seat.contest)
    fields: dict[str, Any] = {"test_count": _count(problem), "explain": explain}
    if receipt:
        fields |= {"request_key": receipt.key, "request_hash": receipt.fingerprint}
    # Practice in another language must not come to count through a later extension.
    if seat and offering.is_among(language, seat.contest.languages):
        fields |= {"contest_id": seat.contest.pk, "created_at": seat.now}
    if not (seat and seat.is_sitting):
        return _enqueue(Submission, user, language, source, problem=problem, **fields)
    with transaction.atomic():
        hold_open(user, seat)
        return _enqueue(Submission, user, language, source, problem=problem, priority=Priority.SITTING, **fields)


def run(user: User, language: str, source: str, stdin: str = "", problem: Problem | None = None) -> Run:
    return _enqueue(
        Run, user, language, source, stdin=intake.clean_stdin(stdin, problem), problem=problem, priority=_urgency(user)
    )


def try_samples(user: User, problem: Problem, language: str, source: str) -> Trial:
    if not (count := problem.tests.filter(is_sample=True).count()):
        raise ValidationError({"problem": _("This problem has no samples. Run the program on your own input.")})
    fields = {"purpose": Trial.Purpose.SAMPLES, "priority": _urgency(user), "test_count": count}
    return _enqueue(Trial, user, language, source, problem=problem, **fields)


def scan(language: str, source: str) -> Screening:
    intake.check_language(language, among=LANGUAGES)
    return guarding.screen(language, intake.clean_source(source))


def experiment(user: User, problem: Problem, language: str, source: str) -> Trial:
    """Judge a model's program on the samples and, if it passes those, on all tests. It is never a submission."""
    fields = {"purpose": Trial.Purpose.EXPERIMENT, "priority": Priority.BACKGROUND, "test_count": _count(problem)}
    return _enqueue(Trial, user, language, source, problem=problem, **fields)


@transaction.atomic
def check_solution(user: User, solution: Program) -> Trial:
    """Judge one of a problem's own solutions on all tests, in place of its earlier check."""
    problem = solution.problem
    if not problem.is_managed_by(user):
        raise PermissionDenied(_("Only the problem's teacher may run its solutions."))
    solution.trials.all().delete()
    fields = {"purpose": Trial.Purpose.REFERENCE, "priority": Priority.BACKGROUND, "test_count": _count(problem)}
    return _enqueue(Trial, user, solution.language, solution.source, problem=problem, program=solution, **fields)


@transaction.atomic
def rejudge(user: User, submissions: QuerySet[Submission], reason: str = "") -> int:
    """Queue again those of the submissions that the user manages, and return how many. Students read the reason."""
    chosen = Submission.objects.managed_by(user).filter(pk__in=submissions.values("pk"))
    ids = list(chosen.select_for_update().order_by("pk").values_list("pk", flat=True))
    history.keep_verdicts(user, ids, history.clean_reason(reason) or reasons.REJUDGED)
    history.queue_again(ids)
    return len(ids)


def _urgency(user: User) -> Priority:
    return Priority.SITTING if standpoint_of(user).sitting_since else Priority.LIVE


def _count(problem: Problem) -> int:
    if not (count := problem.tests.count()):
        raise ValidationError({"problem": _("This problem has no tests yet.")})
    return count


def _enqueue(model: type[E], user: User, language: str, source: str, **fields: Any) -> E:
    # A problem's own solution may be in a language that students are not allowed.
    intake.check_offered(language, None if "program" in fields else fields.get("problem"))
    job = model(user=user, language=language, source=intake.clean_source(source), **fields)
    with transaction.atomic():
        if connection.features.has_select_for_update:  # SQLite has one writer at a time as it is
            take_turns(user)  # or jobs sent together would share a round
        if job.priority != Priority.BACKGROUND:
            check_ration(model, user, per_minute=PER_MINUTE, unfinished=UNFINISHED)
        job.save()
        JUDGE.wake()
    return job
