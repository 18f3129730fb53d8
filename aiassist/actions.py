"""What a user can ask of the AI. Pages and the API both call these, and they refuse as `judge.actions` does.

The caller finds the submission or the problem through its `visible_to`.
"""

import sys

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from aiassist import explaining, handover, inquiries
from aiassist.llm import budget
from aiassist.llm.providers import NO_MODEL, providers
from aiassist.models import Explanation, Solve
from aiassist.policy import LEVELS, offers, offers_on
from aiassist.visibility import basis_of
from judge import intake
from judge.errors import TooMany, Unavailable
from judge.models import Submission
from judge.offering import starter_of
from judge.queue.queues import AI
from judge.queue.rationing import check_ration, take_turns
from judge.reports import report_for
from problems.models import Help, Problem

EXPLANATION_RATION = {"per_minute": 20, "unfinished": 3}
SOLVE_RATION = {"per_minute": 6, "unfinished": 2}


@transaction.atomic
def explain(user: User, submission: Submission) -> Explanation:
    """Reuse the user's explanation, unless it is out of date or lacks something that it could have now."""
    take_turns(user)
    present = _present_explanation(user, submission)
    if present and not (present.done and explaining.could_say_more(present)):
        return present
    if not submission.done:
        raise ValidationError(_("This submission has no verdict yet. Ask when it has one."))
    # Those that wait for a slow model are no reason to refuse what the rules can say now.
    check_ration(Explanation, user, per_minute=EXPLANATION_RATION["per_minute"], unfinished=sys.maxsize)
    return _start_explanation(user, submission, present)


def find_explanation(user: User, submission: Submission) -> Explanation | None:
    """The one that the user has asked for, if it is up to date.

    One that was asked for on submitting is started here if need be: a client may hear of the verdict before the
    `judged` signal is handled.
    """
    present = _present_explanation(user, submission)
    if present or not (submission.explain and submission.done and submission.user_id == user.pk):
        return present
    with transaction.atomic():
        take_turns(user)
        return _present_explanation(user, submission) or _start_explanation(user, submission)


def reveal_fix(explanation: Explanation) -> str:
    """The program with the edit that proved a line, or an empty string. The caller has asked `why_withheld`."""
    if Help.FULL not in (offered := offers(explanation.user, explanation.submission.problem)).levels:
        raise PermissionDenied(offered.reason)
    if explanation.fix:
        Explanation.objects.filter(pk=explanation.pk, fix_revealed_at=None).update(fix_revealed_at=timezone.now())
    return explanation.fix


def solve(user: User, problem: Problem, language: str, level: str, source: str = "") -> Solve:
    if level not in LEVELS:
        raise ValidationError(
            {
                "level": _("The level {level} is unknown. Use one of: {levels}.").format(
                    level=repr(level[:40]), levels=", ".join(LEVELS)
                )
            }
        )
    if level not in (offered := offers(user, problem)).levels:
        raise PermissionDenied(offered.reason)
    if not providers():
        raise Unavailable(NO_MODEL)
    intake.check_offered(language, problem)
    draft = intake.clean_text(source, "source", intake.SOURCE_LIMIT_KB)
    if level == Help.EXPLAIN or (level == Help.FULL and draft.strip() in ("", starter_of(problem, language).strip())):
        draft = ""  # there is nothing of the student's to repair
    if level == Help.FULL and not problem.tests.exists():
        raise ValidationError({"problem": _("This problem has no tests yet, so a program cannot be judged.")})
    budget.check(user)
    with transaction.atomic():
        check_ration(Solve, user, **SOLVE_RATION)
        job = Solve.objects.create(user=user, problem=problem, language=language, level=level, draft=draft)
        AI.wake()
    return job


def _present_explanation(user: User, submission: Submission) -> Explanation | None:
    if not (offered := offers_on(submission, user)).explanation:
        raise PermissionDenied(offered.reason)
    basis = basis_of(submission, report_for(submission, user))
    if job := submission.explanations.filter(user=user, basis=basis).select_related("inquiry").first():
        handover.go_on_if_overdue(job)
    return job


def _start_explanation(user: User, submission: Submission, earlier: Explanation | None = None) -> Explanation:
    """What the rules find is in the row from the start. Only the experiments and the model wait in queues."""
    report, refusal = report_for(submission, user), ""
    try:
        budget.check(user)
        check_ration(Explanation, user, **EXPLANATION_RATION)
    except TooMany as reason:
        refusal = str(reason)
    fields = explaining.first_fields(submission, report, refusal)
    job = Explanation.objects.create(user=user, submission=submission, basis=basis_of(submission, report), **fields)
    if (inquiry := inquiries.start(job, earlier.evidence if earlier else None)) and not inquiry.done:
        handover.wait_for(inquiry)
    else:
        handover.go_on(job)
    return job
