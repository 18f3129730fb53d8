"""The errors that a student repeats: verdicts, exceptions, and the slips that their explanations found."""

from collections.abc import Iterator, Sequence

from accounts.models import User
from aiassist.diagnosis import Origin
from aiassist.models import Explanation
from aiassist.profile.habit import Habit, recurring
from aiassist.visibility import report_for_model, why_withheld
from judge.engine.verdicts import VERDICT_NAMES, Verdict
from judge.models import Submission

MOST_OF_A_KIND = 3
MOST_CRASHES = 20
MOST_EXPLANATIONS = 20

# By how the rules' message begins. The rest of it may quote a test.
SLIPS_OF_FORM = {
    "It printed nothing": "Nothing is printed",
    "Only the letter case": "The output has the wrong letter case",
    "The values are right, but": "The right values are laid out wrongly",
    "The characters are right, but": "The right values are laid out wrongly",
    "The answer is there, but": "Prompts or other text are printed with the answer",
}


def failed_verdicts(rows: Sequence[Submission]) -> list[Habit]:
    names = (VERDICT_NAMES[Verdict(row.verdict)] for row in rows if row.verdict != Verdict.AC)
    return recurring(names, len(rows), "submissions", MOST_OF_A_KIND)


def exceptions(rows: Sequence[Submission], asker: User) -> list[Habit]:
    crashed = [row.pk for row in rows if row.verdict == Verdict.RE][:MOST_CRASHES]
    whole = (
        Submission.objects.filter(pk__in=crashed)
        .select_related("problem")
        .defer("source", "problem__statement", "problem__editorial")
    )
    reports = (report_for_model(submission, asker) for submission in whole)
    names = (next((test.exception for test in report.tests if test.exception), "") for report in reports)
    return recurring(filter(None, names), len(crashed), "crashes", MOST_OF_A_KIND)


def slips(rows: Sequence[Submission], asker: User) -> list[Habit]:
    """From the asker's explanations of their own programs: nobody may read another's. A model's guess is no slip."""
    failed = [row.pk for row in rows if row.verdict != Verdict.AC and row.user_id == asker.pk]
    own = Explanation.objects.filter(user=asker, submission__in=failed)
    own = own.select_related("user", "inquiry", "submission__problem").defer("submission__source")
    newest = {job.submission_id: job for job in reversed(own[:MOST_EXPLANATIONS])}
    found = [(job, kinds) for job in newest.values() if (kinds := dict.fromkeys(_slips_in(job)))]
    names = (name for job, kinds in found if not why_withheld(job) for name in kinds)
    return recurring(names, len(newest), "explained programs", MOST_OF_A_KIND)


def _slips_in(job: Explanation) -> Iterator[str]:
    for issue in job.all_issues:
        if issue.get("origin") == Origin.EXPERIMENT and issue["proved"]:
            yield issue["message"].partition(". ")[0]  # the kind of slip
        elif issue.get("origin") == Origin.RULES:
            yield from (name for start, name in SLIPS_OF_FORM.items() if issue["message"].startswith(start))
