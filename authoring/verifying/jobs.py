"""Start a verification, and work on it in turns."""

from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.models import User
from authoring.models import Verification
from authoring.snapshot import Snapshot
from authoring.starting import locked_problem, make_room
from authoring.turns import TurnTaking, take_turn
from authoring.verifying.grid import Grid, Row
from authoring.verifying.running import fill
from judge import availability
from judge.errors import Unavailable
from judge.models import Trial
from judge.queue.job import Priority, Status
from judge.queue.lease import Lease
from judge.queue.queues import JUDGE
from judge.station import STATION
from judge.workbench import Offers, site_offers
from problems.models import Problem, Program

MOST_RUNS = 100_000
CHANGED = gettext_noop("The problem was changed while this ran. Verify it again.")


@transaction.atomic
def verify(user: User, problem: Problem) -> Verification:
    """One that is under way for the problem as it stands is returned in place of a new one."""
    present = locked_problem(user, problem.pk, _("verify it"))
    snapshot = Snapshot.of(present)
    grid = first_grid(snapshot, site_offers())
    if not availability.offered_languages():
        raise Unavailable(_("This site cannot judge yet. {trouble}").format(trouble=availability.trouble()))
    unfinished = present.verifications.exclude(status=Status.DONE)
    if job := unfinished.filter(basis=snapshot.basis).first():
        return job
    unfinished.update(
        status=Status.DONE, finished_at=timezone.now(), lease_until=None, stage="Failed", error=_(CHANGED)
    )
    make_room(present.verifications)
    JUDGE.wake()
    return present.verifications.create(user=user, priority=Priority.BACKGROUND, basis=snapshot.basis, **_state(grid))


def first_grid(snapshot: Snapshot, offers: Offers) -> Grid:
    if not snapshot.tests:
        raise ValidationError({"problem": _("This problem has no tests yet.")})
    grid = Grid.empty(snapshot, offers)
    if not grid.runs:
        raise ValidationError({"problem": _("This problem has no solution, validator or checker to run.")})
    if grid.runs > MOST_RUNS:
        raise ValidationError(
            {
                "problem": _("Programs times tests come to {runs:,}; the limit is {most_runs:,}.").format(
                    runs=grid.runs, most_runs=MOST_RUNS
                )
            }
        )
    return grid


def is_outdated(job: Verification) -> bool:
    return job.basis != Snapshot.of(job.problem).basis


def as_trial(row: Row, problem: Problem) -> Trial:
    """Unsaved, and with only the first failed test."""
    return Trial(
        problem=problem,
        purpose=Trial.Purpose.REFERENCE,
        status=Status.DONE,
        results=[row.first_failure] if row.first_failure else [],
        time_ms=max((cell.time_ms for cell in row.cells), default=None),
        memory_kb=row.memory_kb if row.cells else None,
        **row.model_dump(mode="json", include={"language", "verdict", "score", "max_score", "groups", "message"}),
    )


def _work(lease: Lease[Verification]) -> None:
    job = lease.job
    snapshot, grid = Snapshot.of(job.problem), Grid.model_validate(job.grid)
    if snapshot.basis != job.basis:
        return lease.finish(stage="Failed", error=_(CHANGED))
    steps = fill(grid, snapshot, STATION, site_offers(), lambda row: _record_check(job, snapshot, row))
    if take_turn(lease, steps, lambda: _state(grid)):
        lease.finish(stage="Done", **_state(grid))
    return None


@transaction.atomic
def _record_check(job: Verification, snapshot: Snapshot, row: Row) -> None:
    """The editor and Publish go by a solution's latest trial, so they need not run it again."""
    solution = next(program for program in snapshot.programs if program.pk == row.program_id)
    unchanged = Program.objects.select_for_update().filter(pk=solution.pk, source=solution.source).first()
    if not row.verdict or not unchanged or solution.trials.filter(created_at__gt=job.created_at).exists():
        return
    solution.trials.filter(status=Status.DONE).delete()
    trial = as_trial(row, job.problem)
    trial.user_id, trial.program, trial.source = job.user_id, solution, solution.source
    trial.problem_version, trial.test_count, trial.finished_at = snapshot.version, len(snapshot.tests), timezone.now()
    trial.save()


def _state(grid: Grid) -> dict[str, Any]:
    return {"grid": grid.model_dump(mode="json")}


def _give_up(lease: Lease[Verification]) -> None:
    lease.finish(stage="Failed", error=_("This could not be finished, through a fault of the site. Verify it again."))


VERIFICATIONS = TurnTaking(Verification, _work, _give_up, related=("problem",))
