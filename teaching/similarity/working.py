"""Start a check, and run it.

Checks have a queue and a thread of their own in each judge worker. So they take no slot from judging, and need neither
a sandbox nor an AI worker.
"""

import contextlib
from collections.abc import Iterator
from itertools import count
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.models import User
from contests.models import Contest, Task
from contests.work_roles import require_staff
from judge.engine.child_process import PastLimits
from judge.models import Submission
from judge.offering import starter_of
from judge.queue.job import Status
from judge.queue.lease import Lease
from judge.queue.queues import Kind, Queue
from judge.queue.rationing import check_ration
from judge.queue.worker import Worker
from judge.similarity.comparing import Comparison, Program
from judge.similarity.isolation import compare_in_process
from teaching.models import SimilarityCheck, SimilarityMatch, SimilarProgram
from teaching.similarity.choosing import chosen_for

CHECKS_KEPT = 5  # of one work


def start_check(actor: User, contest: Contest, which: str = "counting", earlier: bool = False) -> SimilarityCheck:
    require_staff(actor, contest)
    if which not in SimilarityCheck.Which.values:
        raise ValidationError({"which": _("Choose the submission that counts, or the latest.")})
    with transaction.atomic():
        check_ration(SimilarityCheck, actor, per_minute=20, unfinished=20)
        contest.lock()
        if contest.similarity_checks.exclude(status=Status.DONE).exists():
            raise ValidationError(_("A check of this work is under way. Wait for it to finish."))
        check = contest.similarity_checks.create(user=actor, which=which, earlier=earlier)
        CHECKS.wake()
    return check


@contextlib.contextmanager
def checking_similarity() -> Iterator[None]:
    """A check that another process starts is found by the next sweep."""
    worker = Worker(CHECKS, slots=1)
    CHECKS.doorbell = worker.wake
    worker.start()
    try:
        yield
    finally:
        CHECKS.doorbell = None
        worker.stop()


def _run(lease: Lease[SimilarityCheck]) -> None:
    check = lease.job
    chosen, found, summaries = chosen_for(check), {}, []
    for task in check.contest.tasks.select_related("problem"):
        rows = Submission.objects.filter(pk__in=chosen[task.problem_id]).order_by("id")
        programs = [
            Program(pk, language, source, contest != check.contest_id)
            for pk, language, source, contest in rows.values_list("pk", "language", "source", "contest")
        ]
        starters = {it: starter_of(task.problem, it) for it in {program.language for program in programs}}
        try:
            found[task.problem_id] = compare_in_process(programs, starters) if programs else Comparison()
        except PastLimits:
            lease.finish(error=_("The programs for {task} took too much time or memory to compare.").format(task=task))
            return
        summaries.append(_summary(task, programs, found[task.problem_id]))
    with transaction.atomic():
        lease.save(tasks=summaries)  # first, so that a worker that has lost the job stores nothing
        _store(check, found)
        kept = check.contest.similarity_checks.values_list("pk", flat=True)[:CHECKS_KEPT]
        check.contest.similarity_checks.exclude(pk__in=list(kept)).delete()
    lease.finish()


def _summary(task: Task, programs: list[Program], found: Comparison) -> dict[str, Any]:
    return {
        "problem": task.problem_id,
        "title": str(task),
        "compared": len(programs),
        "earlier": sum(it.earlier for it in programs),
        "too_plain": len(found.too_plain),
        "cut": len(found.cut),
    }


def _store(check: SimilarityCheck, found: dict[int, Comparison]) -> None:
    check.programs.all().delete()  # of a worker that died before it could finish
    check.matches.all().delete()
    own, numbers = {"similarity_check": check}, count()
    for problem, comparison in found.items():
        # An account may have been deleted meanwhile.
        remaining = set(Submission.objects.filter(pk__in=comparison.lines).values_list("pk", flat=True))
        group = {name: next(numbers) for name in comparison.groups}
        SimilarProgram.objects.bulk_create(
            SimilarProgram(submission_id=it, group=group[name], lines=comparison.lines[it], **own)
            for name, members in comparison.groups.items()
            for it in remaining.intersection(members)
        )
        SimilarityMatch.objects.bulk_create(
            SimilarityMatch(
                problem_id=problem, left=group[left], right=group[right], score=score, passages=passages, **own
            )
            for left, right, score, passages in comparison.matches
        )


def _give_up(lease: Lease[SimilarityCheck]) -> None:
    lease.finish(error=gettext_noop("The check failed. The site's log says why."))


CHECKS = Queue("similarity", [Kind(SimilarityCheck, _run, _give_up, related=("contest", "user"))])
