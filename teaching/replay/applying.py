"""Apply a change: write the problem and the replayed results together, or nothing."""

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from judge import history
from judge.queue.job import Status
from problems.models import Problem
from problems.versions import version_of
from teaching.models.changes import Change, Replay
from teaching.replay import changes
from teaching.replay.differences import told_to_students
from teaching.replay.reports import rewritable_by
from teaching.replay.results import Cause, Result


@transaction.atomic
def apply(user: User, change: Change, change_hash: str, replay_hash: str, reason: str = "") -> Change:
    """The hashes are those of what the teacher has seen. Only submissions that the teacher manages are touched.

    Students read the reason beside their earlier verdict.
    """
    if not replay_hash:
        raise ValidationError(
            {"replay_hash": _("Wait until the replay has finished, and give the hash of its result.")}
        )
    reason = history.clean_reason(reason)
    problem, change = _approved(user, change, change_hash, replay_hash)
    if not change.is_pending:
        return change
    if not (replay := next((it for it in change.replays.defer("result") if it.content_hash == replay_hash), None)):
        raise ValidationError({"replay_hash": _("No finished replay of this change has this hash.")})
    base, draft = changes.editions_of(change)
    draft.write_to(problem)
    _write_results(user, problem, change, replay, f"{told_to_students(base, draft)} {reason}".strip())
    change.replay_hash = replay_hash
    changes.close(user, change, Change.State.APPLIED)
    return change


@transaction.atomic
def apply_without_rejudging(user: User, change: Change, change_hash: str) -> Change:
    """Every verdict stays, and only later submissions meet the change. It needs no replay."""
    problem, change = _approved(user, change, change_hash, "")
    if change.is_pending:
        changes.editions_of(change)[1].write_to(problem)
        changes.close(user, change, Change.State.APPLIED)
    return change


def _approved(user: User, change: Change, change_hash: str, replay_hash: str) -> tuple[Problem, Change]:
    """The change is pending and may be applied, or has been applied in just this way."""
    problem, change = changes.locked(user, change, _("apply a change"))
    if change_hash != change.content_hash:
        raise ValidationError({"change_hash": _("This is not the hash of this change.")})
    if (change.state, change.replay_hash) != (Change.State.APPLIED, replay_hash):
        changes.check_pending(change)
        if changes.is_outdated(change):
            raise ValidationError(_(changes.OUTDATED))
        changes.editions_of(change)[1].check(problem)  # its solutions and languages may have changed
    return problem, change


def _write_results(user: User, problem: Problem, change: Change, replay: Replay, reason: str) -> None:
    managed = rewritable_by(user).filter(problem=problem).select_for_update().order_by("pk")
    rows = list(managed.values_list("pk", "attempt", "status"))
    unseen = {pk: attempt for pk, attempt, status in rows if status == Status.DONE}
    noisy = {move.submission for move in Result.model_validate(replay.result).moves if move.cause == Cause.TIMING}
    replayed: dict[int, list[int]] = {}  # by rerun
    for rerun, members in replay.reruns.filter(judging__isnull=False).values_list("pk", "members"):
        same = [pk for pk, attempt in members if unseen.get(pk) == attempt]
        replayed[rerun] = [pk for pk in same if pk not in noisy]
        for pk in same:
            del unseen[pk]
    rewritten = [pk for members in replayed.values() for pk in members]
    history.keep_verdicts(user, [*rewritten, *unseen], reason)
    # A new attempt is what tells explanations that this is another judging.
    stamp = {"problem_version": version_of(problem), "attempt": F("attempt") + 1, "finished_at": timezone.now()}
    for rerun, judging in replay.reruns.filter(judging__isnull=False).values_list("pk", "judging").iterator(200):
        for some in history.batches(replayed[rerun]):
            some.update(**(judging or {}), **stamp, explain=False)
    history.queue_again(list(unseen))
    history.restart(in_flight := [pk for pk, _, status in rows if status != Status.DONE])
    change.rewritten, change.requeued = len(rewritten), len(unseen) + len(in_flight)
