"""What a model may be told, and whether a user may still read what was written for them."""

import hashlib

from django.utils.translation import gettext as _

from accounts.models import User
from aiassist.models import Explanation, Solve
from aiassist.policy import offers, offers_on
from judge.models import Graded, Submission
from judge.reports import Report, report_for


def report_for_model(job: Graded, user: User) -> Report:
    """No more than the asker sees, and no more than a student does: a prompt leaves the machine."""
    return report_for(job, User() if user.is_teacher else user)


def basis_of(submission: Submission, report: Report) -> str:
    """Changes when the submission is rejudged, and when the report opens or hides a test."""
    facts = submission.attempt, [test.visible for test in report.tests]
    return hashlib.sha256(repr(facts).encode()).hexdigest()


def why_withheld(job: Explanation | Solve) -> str:
    """An empty string while the job's asker may read it."""
    if isinstance(job, Explanation):
        if not (offered := offers_on(job.submission, job.user)).explanation:
            return offered.reason
        if job.basis != basis_of(job.submission, report_for(job.submission, job.user)):
            return _("The submission was rejudged, or its tests are shown differently now. Ask for a new explanation.")
        return ""
    if job.level not in (offered := offers(job.user, job.problem)).levels:
        return offered.reason
    closed = job.saw_hidden_test and not job.problem.show_first_failing_test
    if closed and not job.problem.is_managed_by(job.user):
        return _("This answer rests on a test that is hidden now. Ask for a new one.")
    return ""
