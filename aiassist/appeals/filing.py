"""A student appeals, and code freezes the case."""

from datetime import timedelta

from django.conf import settings
from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from aiassist.appeals.records import keep
from aiassist.appeals.shapes import Case, Results, Sample, Terms
from aiassist.models import Appeal
from aiassist.prompting import facts_of
from contests.standpoint import standpoint_of
from judge.engine.verdicts import Verdict
from judge.errors import TooMany
from judge.models import Submission
from judge.queue.rationing import take_turns
from judge.reports import as_seen_by
from problems.models import Problem
from teaching.typed import checked_text

GROUNDS_CHARS = 2000
MOST_ON_A_SUBMISSION = 3
MOST_OPEN = 10
MOST_A_DAY = 10
SAMPLE_CHARS = 2000


@transaction.atomic
def file_appeal(user: User, submission: Submission, grounds: str) -> Appeal:
    """Sending the same grounds again gives the same appeal."""
    if submission.user_id != user.pk:
        raise PermissionDenied(_("You may appeal only against a verdict of your own."))
    grounds = checked_text("grounds", grounds, GROUNDS_CHARS)
    take_turns(user)
    submission = Submission.objects.select_for_update(no_key=True).get(pk=submission.pk)
    if same := submission.appeals.visible_to(user).open().filter(grounds=grounds).first():
        return same
    if obstacle := obstacle_to_appeal(user, submission):
        raise ValidationError(obstacle)
    _check_ration(user)
    appeal = submission.appeals.create(user=user, grounds=grounds)
    facts = {name: getattr(submission, name) for name in Case.model_fields if name != "grounds"}
    keep(appeal, "case", {}, Case(grounds=grounds, **facts))
    keep(appeal, "results", {}, Results(tests=submission.results, fault=submission.fault), hidden=True)
    keep(appeal, "terms", {}, terms_of(submission.problem, submission.language))
    return appeal


def obstacle_to_appeal(user: User, submission: Submission) -> str:
    """For its author. What would tell of a withheld verdict is asked only once the verdict is open."""
    if standpoint_of(user).sitting_since:
        return _("You cannot appeal while you sit an exam or a contest.")
    if as_seen_by(submission, user).withheld:
        return _("The result of this submission has not been released yet.")
    if not submission.done:
        return _("This submission has no verdict yet.")
    if submission.verdict == Verdict.AC and (submission.score or 0) >= submission.max_score:
        return _("This submission is accepted with the full score.")
    if Submission.objects.managed_by(user).filter(pk=submission.pk).exists():
        return _("You can have this submission judged again yourself.")
    if submission.contest and submission.contest.course and submission.contest.course.archived:
        return _("This course is archived.")
    states = list(submission.appeals.values_list("state", flat=True))
    if Appeal.State.OPEN in states:
        return _("This submission already has an open appeal.")
    return (
        _("A submission may have {count} appeals.").format(count=MOST_ON_A_SUBMISSION)
        if len(states) >= MOST_ON_A_SUBMISSION
        else ""
    )


def terms_of(problem: Problem, language: str) -> Terms:
    facts = facts_of(problem, language)
    return Terms(
        **{name: getattr(problem, name) for name in ("title", "statement", "signature", "comparison")},
        time_ms=facts["allowance"].time_ms,
        memory_mb=facts["allowance"].memory_mb,
        starter=facts["starter"] if problem.signature or problem.frames else "",
        samples=[Sample(input=it.input[:SAMPLE_CHARS], answer=it.answer[:SAMPLE_CHARS]) for it in facts["samples"]],
    )


def _check_ration(user: User) -> None:
    if not settings.OJ_RATE_LIMITS:
        return
    own = Appeal.objects.filter(user=user)
    if own.open().count() >= MOST_OPEN:
        raise TooMany(_("You may have {count} open appeals. Wait until one is decided.").format(count=MOST_OPEN), 3600)
    if own.filter(created_at__gt=timezone.now() - timedelta(days=1)).count() >= MOST_A_DAY:
        raise TooMany(_("You may make {count} appeals a day.").format(count=MOST_A_DAY), 3600)
