"""The errors that a student repeats: verdicts, exceptions, and the slips that their explanations found."""

from collections.abc import Iterator, Sequence

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, pgettext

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

# By how the rules' English message begins. The rest of it may quote a test.
SLIPS_OF_FORM = {
    "It printed nothing": gettext_noop("Nothing is printed"),
    "Only the letter case": gettext_noop("The output has the wrong letter case"),
    "The values are right, but": gettext_noop("The right values are laid out wrongly"),
    "The characters are right, but": gettext_noop("The right values are laid out wrongly"),
    "The answer is there, but": gettext_noop("Prompts or other text are printed with the answer"),
}


def failed_verdicts(rows: Sequence[Submission]) -> list[Habit]:
    names = (_(VERDICT_NAMES[Verdict(row.verdict)]) for row in rows if row.verdict != Verdict.AC)
    return recurring(names, len(rows), pgettext("counted in a profile", "submissions"), MOST_OF_A_KIND)


def exceptions(rows: Sequence[Submission], asker: User) -> list[Habit]:
    crashed = [row.pk for row in rows if row.verdict == Verdict.RE][:MOST_CRASHES]
    whole = (
        Submission.objects.filter(pk__in=crashed)
        .select_related("problem")
        .defer("source", "problem__statement", "problem__editorial")
    )
    reports = (report_for_model(submission, asker) for submission in whole)
    names = (next((test.exception for test in report.tests if test.exception), "") for report in reports)
    return recurring(filter(None, names), len(crashed), pgettext("counted in a profile", "crashes"), MOST_OF_A_KIND)


def slips(rows: Sequence[Submission], asker: User) -> list[Habit]:
    """From the asker's explanations of their own programs: nobody may read another's. A model's guess is no slip."""
    failed = [row.pk for row in rows if row.verdict != Verdict.AC and row.user_id == asker.pk]
    own = Explanation.objects.filter(user=asker, submission__in=failed)
    own = own.select_related("user", "inquiry", "submission__problem").defer("submission__source")
    newest = {job.submission_id: job for job in reversed(own[:MOST_EXPLANATIONS])}
    found = [(job, kinds) for job in newest.values() if (kinds := dict.fromkeys(_slips_in(job)))]
    names = (name for job, kinds in found if not why_withheld(job) for name in kinds)
    return recurring(names, len(newest), pgettext("counted in a profile", "explained programs"), MOST_OF_A_KIND)


def _slips_in(job: Explanation) -> Iterator[str]:
    for issue in job.all_issues:
        if issue.get("origin") == Origin.EXPERIMENT and issue["proved"]:
            kind = issue["message"].partition(". ")[0] + "."
            yield _(kind)[:-1]  # without its full stop
        elif issue.get("origin") == Origin.RULES:
            yield from (_(name) for start, name in SLIPS_OF_FORM.items() if issue["message"].startswith(start))
