"""Have the judge try a model's program in private. It is never the user's submission."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.models import User
from aiassist.case import Case
from aiassist.steps import seconds_left
from aiassist.visibility import report_for_model
from judge import actions
from judge.engine.verdicts import Verdict
from judge.errors import TooMany, Unavailable
from judge.models import Execution
from judge.queue import events
from problems.models import Problem

JUDGE_WAIT_SECONDS = 600
MARGIN_SECONDS = 0.5  # to take the trial off the queue before the calling step's time is up
JUDGE_BUSY = gettext_noop("The judge was busy or away for too long.")

E = TypeVar("E", bound=Execution)


class NotJudged(Exception):
    """The judge gave no verdict on the program itself. The message is for users."""


@dataclass(frozen=True)
class Tried:
    case: Case  # as a student sees it, whoever asked
    trial_id: int

    @property
    def accepted(self) -> bool:
        return self.case.verdict == Verdict.AC

    @property
    def saw_hidden_test(self) -> bool:
        """Whether the case holds a test that the teacher has opened, and may close again."""
        return any(test.visible and not test.sample for test in self.case.report.tests)


def try_program(user: User, problem: Problem, language: str, source: str) -> Tried:
    """The samples come first, and a program that fails one meets no other test. Raises NotJudged."""
    trial = judged(lambda: actions.experiment(user, problem, language, source))
    return Tried(Case.of(trial, report_for_model(trial, user)), trial.pk)


def judged(start: Callable[[], E]) -> E:
    """Wait for the job that one of the judge's actions starts. Raises NotJudged."""
    try:
        job = start()
    except ValidationError as refusal:
        raise NotJudged(" ".join(refusal.messages)) from None
    except (TooMany, Unavailable) as refusal:
        raise NotJudged(str(refusal)) from None
    if not events.wait_until_done(job, min(JUDGE_WAIT_SECONDS, seconds_left() - MARGIN_SECONDS)):
        job.delete()
        raise NotJudged(_(JUDGE_BUSY))
    if job.verdict == Verdict.SE:
        raise NotJudged(_("The judge or the problem has a fault."))
    return job
