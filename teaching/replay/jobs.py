"""Start a replay, and work on it in turns. It writes to no submission."""

from collections import defaultdict

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, gettext_noop

from accounts.models import User
from authoring.turns import Steps, TurnTaking, take_turn
from judge.engine.referees import open_referee
from judge.models import Submission
from judge.queue.job import Priority, Status
from judge.queue.lease import Lease
from judge.queue.queues import JUDGE
from judge.station import STATION
from problems.models import Program
from teaching.models.changes import Change, Replay, Rerun
from teaching.replay import changes
from teaching.replay.editions import hash_of
from teaching.replay.rerunning import Rerunner
from teaching.replay.results import concluded

MOST_SUBMISSIONS = 50_000
TOO_MANY = gettext_lazy("A replay takes up to {most:,} submissions. Apply without rejudging, and then rejudge some.")
REPLAYING = gettext_noop("Replaying")


@transaction.atomic
def start_replay(user: User, change: Change, *, again: bool = False) -> Replay:
    """One that is under way is returned in place of a new one. So is one that has a result, unless `again`."""
    change = changes.locked(user, change, _("replay a change"))[1]
    changes.check_pending(change)
    if changes.is_outdated(change):
        raise ValidationError(_(changes.OUTDATED))
    return queue_replay(user, change, again=again)


def queue_replay(user: User | None, change: Change, *, again: bool = False) -> Replay:
    """For a caller that has locked the problem."""
    if (latest := change.replays.first()) and not (latest.done and (again or latest.error)):
        return latest
    JUDGE.wake()
    return change.replays.create(user=user, priority=Priority.BACKGROUND)


def _work(lease: Lease[Replay]) -> None:
    replay = lease.job
    if changes.is_outdated(replay.change):
        return lease.finish(stage=changes.STOPPED, error=changes.OUTDATED)
    if replay.programs is None:
        judged = replay.change.problem.submissions.filter(status=Status.DONE)
        if judged.count() > MOST_SUBMISSIONS:
            return lease.finish(stage=changes.STOPPED, error=TOO_MANY.format(most=MOST_SUBMISSIONS))
        _list_programs(lease, judged)
    # A long job may outlive several workers, so only failures in a row count.
    if take_turn(lease, _steps(replay), lambda: {"programs_done": replay.programs_done, "failures": 0}):
        result, content_hash = concluded(replay)
        lease.finish(
            stage=gettext_noop("Done"),
            programs_done=replay.programs,
            result=result.model_dump(),
            content_hash=content_hash,
        )
    return None


def _list_programs(lease: Lease[Replay], judged: QuerySet[Submission]) -> None:
    replay, by_program = lease.job, defaultdict(list)
    for pk, attempt, *program in judged.order_by("pk").values_list("pk", "attempt", "language", "source").iterator(200):
        by_program[hash_of(program)].append((pk, attempt))
    solutions = replay.change.problem.programs.filter(role=Program.Role.SOLUTION).values_list("pk", flat=True)
    reruns = [Rerun(replay=replay, solution=pk) for pk in solutions]
    reruns += [Rerun(replay=replay, members=members) for members in by_program.values()]
    with transaction.atomic():
        lease.save(programs=len(reruns), stage=REPLAYING)
        Rerun.objects.bulk_create(reruns, batch_size=500)


def _steps(replay: Replay) -> Steps:
    _base, draft = changes.editions_of(replay.change)
    left, rules = list(replay.reruns.filter(done=False)), draft.for_engine()
    with open_referee(STATION, rules) as referee:
        rerunner = Rerunner(replay.change, draft, rules, referee)
        for count, rerun in enumerate(left, (replay.programs or 0) - len(left) + 1):
            judging, summary = rerunner.rerun(rerun)
            # The first to write stands, so a worker that has lost its lease cannot alter a result.
            replay.reruns.filter(pk=rerun.pk, done=False).update(
                done=True, judging=judging, summary=summary.model_dump()
            )
            replay.programs_done = count
            yield REPLAYING


def _give_up(lease: Lease[Replay]) -> None:
    lease.finish(
        stage=gettext_noop("Failed"),
        error=gettext_noop("This could not be finished, through a fault of the site. Replay it again."),
    )


REPLAYS = TurnTaking(Replay, _work, _give_up, related=("change__problem",))
