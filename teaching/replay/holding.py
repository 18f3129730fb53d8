"""Turn an edit of a problem that has been used in some work into a change, which waits for its replay.

The editor, its tools and imports each write rows in their own way. So the edit is made as usual and read back, and
then what decides verdicts is put back as it was, all in one transaction. A statement that was reworded along with it
goes back too, or students would be judged by other tests than those that they read of.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy, gettext_noop

from accounts.models import User
from problems.holding import Hold
from problems.models import Problem
from problems.soundness import faults_of
from problems.versions import version_of
from teaching.models.changes import Change
from teaching.replay import changes
from teaching.replay.editions import Edition
from teaching.replay.jobs import queue_replay
from teaching.replay.merging import edits_removed_tests, identified, merged

TOO_EARLY = gettext_lazy(
    "The new signature has to wait for a replay, and the solutions or the allowed languages do not fit the "
    "present one. Change the signature first, apply that, and then change those."
)


@contextmanager
def holding(user: User | None, problem: Problem, origin: str) -> Iterator[Hold]:
    hold = Hold()
    if not (problem.pk and problem.submissions.exists()):
        yield hold
        return
    saved = Problem.objects.get(pk=problem.pk)
    base, version, misfits = Edition.of(problem, with_statement=True), version_of(saved), _misfits(saved)
    yield hold
    draft = identified(base, Edition.of(problem, with_statement=True))
    if draft.judges_like(base):
        if problem.languages != saved.languages:  # they are part of the version
            _record(user, problem, version, base, draft, origin, gettext_noop("The allowed languages are changed."))
        return
    if not is_in_use(problem):
        _record(user, problem, version, base, draft, origin)
        hold.left_verdicts_behind = True
        return
    draft.check(problem)
    base.write_to(problem)
    if faults := _misfits(problem) - misfits:
        raise ValidationError([TOO_EARLY, *sorted(faults)])
    if origin == Change.Origin.EDIT:
        draft = _with_earlier_edits(user, problem, base, draft)
    change = changes.pending_change(user, problem, version, *_without_same_statement(base, draft), origin)
    queue_replay(user, change)
    hold.change = change.pk


def is_in_use(problem: Problem) -> bool:
    """Whether it has submissions in homework, an exam or a contest."""
    return problem.submissions.exclude(contest=None).exists()


def latest_edit(user: User | None, problem: Problem) -> Change | None:
    """The pending change that this teacher's next edit is added to."""
    latest = problem.changes.pending().filter(origin=Change.Origin.EDIT, proposed_by=user).first()
    return latest if latest and not changes.is_outdated(latest) else None


def _with_earlier_edits(user: User | None, problem: Problem, base: Edition, draft: Edition) -> Edition:
    """Where the two do not fit together, both stay pending."""
    if not (earlier := latest_edit(user, problem)):
        return draft
    _, pending = changes.editions_of(earlier)
    if pending.statement is None:
        pending = pending.but(statement=base.statement)
    if not edits_removed_tests(base, draft, pending):
        with suppress(ValidationError):
            (both := merged(base, draft, pending)).check(problem)
            if both != pending:
                changes.close(user, earlier, Change.State.SUPERSEDED)
            return both
    return draft


def _record(
    user: User | None, problem: Problem, version: str, base: Edition, draft: Edition, origin: str, *remarks: str
) -> None:
    """An edit that was saved at once, so that a later replay knows on which tests the present verdicts were given."""
    change = changes.drafted(user, problem, version, *_without_same_statement(base, draft), origin, *remarks)
    changes.close(user, change, Change.State.APPLIED)


def _without_same_statement(base: Edition, draft: Edition) -> tuple[Edition, Edition]:
    """So that rewording it later does not outdate the change."""
    return (base.but(statement=None), draft.but(statement=None)) if base.statement == draft.statement else (base, draft)


def _misfits(problem: Problem) -> set[str]:
    """Only to be compared, as the tests are left out."""
    return set(faults_of(problem, [], list(problem.programs.all())))
