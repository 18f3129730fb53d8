from dataclasses import replace

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from aiassist import prompting
from aiassist.case import Case
from aiassist.chat.desk import Desk
from aiassist.chat.tools.tool import SLUG, SUBMISSION, Arguments, Result, Tool, ToolFailed, fetched, problem_for
from aiassist.history import judged_work
from aiassist.prompting.data import numbered
from aiassist.visibility import report_for_model
from judge.models import Graded, Submission
from judge.reports import TestReport

SOURCE_CHARS = 4000


class Which(Arguments):
    problem: str = SLUG
    submission: int = SUBMISSION


def my_code(desk: Desk, given: Which) -> Result:
    if not (submission := own_submission(desk, given.problem, given.submission)):
        return Result(_("You have no submission with a released result there."))
    return Result(_("Read your submission {id}.").format(id=submission.pk), submission_text(desk, submission))


def own_submission(desk: Desk, slug: str, pk: int) -> Submission | None:
    """The one with that id, or else the newest. Even a teacher gets only their own."""
    own = judged_work(desk.user, desk.user)
    if pk and not (own := own.filter(pk=pk)):
        raise ToolFailed(_("You have no such submission, or its result has not been released."))
    if not pk and (problem := problem_for(desk, slug)):
        own = own.filter(problem=problem)
    if submission := own.first():
        fetched(desk, submission.problem)
    return submission


def submission_text(desk: Desk, submission: Submission) -> str:
    heading = f"Submission {submission.pk} on {submission.problem.slug}, in {submission.language}:"
    return f"{heading}\n{prompting.quote(numbered(submission.source), SOURCE_CHARS)}\n{outcome_of(desk, submission)}"


def outcome_of(desk: Desk, job: Graded) -> str:
    """Not even a test that the teacher has opened: it may be closed again, and the conversation would keep it."""
    report = report_for_model(job, desk.user)
    tests = [it if it.sample else TestReport(it.number, it.verdict, it.exception, False) for it in report.tests]
    return prompting.render("outcome", case=Case.of(job, replace(report, tests=tests)))


TOOL = Tool(
    "my_code",
    gettext_noop("Reading your code"),
    "One of the asking student's own submissions, with its verdict: by id, or the newest on a problem. "
    "Use it when they ask about code that they have submitted and that you have not been shown.",
    Which,
    my_code,
)
