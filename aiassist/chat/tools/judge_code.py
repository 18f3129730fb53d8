"""Where solutions are forbidden, only the asker's own program runs, and only on samples or their own input.

So nothing that a program prints, and no row that its run leaves, can carry a model's code to them.
"""

import contextlib
import re
from collections.abc import Callable
from typing import Literal

from django.conf import settings
from django.db import transaction
from django.db.models import Sum
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from pydantic import Field

from accounts.zones import site_day, start_of_site_day
from aiassist.chat.desk import Desk
from aiassist.chat.tools.my_code import outcome_of, own_submission
from aiassist.chat.tools.tool import SLUG, SUBMISSION, Arguments, Result, Tool, ToolFailed, problem_for
from aiassist.models import Turn
from aiassist.prompting import quote
from aiassist.trying import E, judged
from judge import actions
from judge.engine.verdicts import VERDICT_NAMES, Verdict
from judge.models import Graded, Run
from judge.queue.rationing import take_turns
from problems.models import Problem

MOST_PROGRAMS = 3  # in one turn
HIDDEN_RUNS_PER_DAY = 10
OUTPUT_CHARS = 1000
NOT_OWN_PROGRAM = gettext_noop("While solutions are forbidden, only your own program can be run.")
NOT_OWN_INPUT = gettext_noop("While solutions are forbidden, a program runs only on the samples or on your own input.")


class Order(Arguments):
    on: Literal["samples", "input", "all_tests"] = Field("samples", description="What to run the program on.")
    problem: str = SLUG
    source: str = Field("", max_length=20_000, description="A program. Leave it out to run the student's own.")
    submission: int = SUBMISSION
    language: str = Field("", max_length=16, description="Such as python or cpp, if it is not the student's.")
    input: str = Field("", max_length=20_000, description="For `on` = input. Leave it out for the student's own.")


def judge_code(desk: Desk, given: Order) -> Result:
    turn, user = desk.turn, desk.user
    problem, language, source = _program(desk, given)
    stdin = given.input or turn.stdin
    if desk.filters():
        if given.source and not _is_own(source, turn.source, turn.question):
            raise ToolFailed(_(NOT_OWN_PROGRAM))
        if given.on == "all_tests" or (given.input and not _is_own(stdin, turn.stdin, turn.question)):
            raise ToolFailed(_(NOT_OWN_INPUT))
    if desk.programs_run >= MOST_PROGRAMS:
        raise ToolFailed(_("One answer may run {count} programs.").format(count=MOST_PROGRAMS))
    desk.programs_run += 1
    if given.on == "input" or (given.input and "on" not in given.model_fields_set):
        return _ran(_privately(lambda: actions.run(user, language, source, stdin, problem)))
    if not problem:
        raise ToolFailed(_("Name the problem whose tests are to be run."))
    if given.on == "samples":
        trial: Graded = _privately(lambda: actions.try_samples(user, problem, language, source))
        return _graded(desk, _("The verdict on the samples is {verdict}."), trial)
    _take_from_ration(desk)
    trial = _privately(lambda: actions.experiment(user, problem, language, source))
    return _graded(desk, _("The verdict on all tests is {verdict}."), trial)


def _program(desk: Desk, given: Order) -> tuple[Problem | None, str, str]:
    turn = desk.turn
    if given.source or (turn.source.strip() and not given.submission):
        language = (given.language.lower().replace("c++", "cpp") if given.source else "") or turn.language
        return problem_for(desk, given.problem), language, given.source or turn.source
    pk = given.submission or (0 if given.problem else turn.submission_id or 0)
    if not (own := own_submission(desk, given.problem, pk)):
        raise ToolFailed(_("There is no program to run."))
    return own.problem, own.language, own.source


def _is_own(text: str, sent: str, question: str) -> bool:
    """The asker sent it with the question, or wrote it there word for word."""
    text = text.strip()
    return text == sent.strip() or bool(re.search(rf"(?a)(?<!\w){re.escape(text)}(?!\w)", question))


@transaction.atomic
def _take_from_ration(desk: Desk) -> None:
    take_turns(desk.user)
    today = Turn.objects.filter(user=desk.user, created_at__gte=start_of_site_day(site_day(desk.turn.created_at)))
    if settings.OJ_RATE_LIMITS and today.aggregate(runs=Sum("hidden_runs", default=0))["runs"] >= HIDDEN_RUNS_PER_DAY:
        used_up = _("The chat may judge {count} programs a day on all tests. Submit it instead.")
        raise ToolFailed(used_up.format(count=HIDDEN_RUNS_PER_DAY))
    desk.lease.save(hidden_runs=desk.turn.hidden_runs + 1)


def _privately(start: Callable[[], E]) -> E:
    """The row goes at once: it could be read after work has been set that forbids its program."""
    with contextlib.ExitStack() as afterwards:

        def started() -> E:
            job = start()
            afterwards.callback(type(job)._default_manager.filter(pk=job.pk).delete)
            return job

        return judged(started)


def _graded(desk: Desk, summary: str, trial: Graded) -> Result:
    return Result(summary.format(verdict=_(VERDICT_NAMES[Verdict(trial.verdict)])), outcome_of(desk, trial))


def _ran(run: Run) -> Result:
    summary = _("The program ended normally.") if run.verdict == Verdict.AC else _("The program ended with {verdict}.")
    texts = {"Output": run.stdout, "Error output": run.stderr, "The judge said": run.message}
    printed = "\n".join(f"{name}:\n{quote(text, OUTPUT_CHARS)}" for name, text in texts.items() if text)
    return Result(summary.format(verdict=_(VERDICT_NAMES[Verdict(run.verdict)])), printed or "It printed nothing.")


TOOL = Tool(
    "judge_code",
    gettext_noop("Running a program"),
    "Run a program in the judge's sandbox: the student's own, or one of yours. Use it before you claim that a program "
    "works or what it prints. It is never a submission. Where solutions are forbidden it runs only the student's own "
    "program, on the samples or on their own input.",
    Order,
    judge_code,
    seconds=90,
)
