"""Propose a change, bring it up to date, or discard it. Each is for those who manage the problem."""

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.locales import in_each_locale
from accounts.models import User
from authoring.starting import locked_problem
from judge.queue.job import Status
from problems.models import Problem
from problems.versions import version_of
from teaching.models.changes import Change, Replay, Rerun
from teaching.replay.amendments import Amendment
from teaching.replay.differences import differences
from teaching.replay.editions import Edition, hash_of
from teaching.replay.merging import merged

MOST_PENDING = 50
STOPPED = gettext_noop("Stopped")
OUTDATED = gettext_noop(
    "The problem has changed since this change was drafted. Bring the change up to date, and replay it again."
)
OVERTAKEN = {
    Change.State.APPLIED: gettext_noop("The change was applied before this replay ended."),
    Change.State.DISCARDED: gettext_noop("The change was discarded before this replay ended."),
    Change.State.SUPERSEDED: gettext_noop("The change was superseded before this replay ended."),
}


@transaction.atomic
def propose(user: User, problem: Problem, draft: Amendment) -> Change:
    """It changes nothing yet. An empty draft serves to replay the problem as it stands."""
    present = locked_problem(user, problem.pk, _("propose a change to it"))
    version, base = version_of(present), Edition.of(present, with_statement=draft.statement is not None)
    if draft.base_version not in (None, version):
        raise ValidationError({"base_version": _("The problem has changed since this version.")})
    (edition := draft.applied_to(base)).check(present)
    return pending_change(user, present, version, base, edition, Change.Origin.PROPOSAL)


@transaction.atomic
def renew(user: User, change: Change) -> Change:
    """The same differences, against the problem as it now stands. The outdated change is superseded."""
    problem, change = locked(user, change, _("renew a change"))
    check_pending(change)
    if not is_outdated(change):
        return change
    base, draft = editions_of(change)
    present = Edition.of(problem, with_statement=draft.statement is not None)
    (edition := merged(base, draft, present)).check(problem)
    close(user, change, Change.State.SUPERSEDED)
    return pending_change(user, problem, version_of(problem), present, edition, change.origin)


@transaction.atomic
def discard(user: User, change: Change) -> Change:
    change = locked(user, change, _("discard a change"))[1]
    if change.state != Change.State.DISCARDED:
        check_pending(change)
        close(user, change, Change.State.DISCARDED)
    return change


def editions_of(change: Change) -> tuple[Edition, Edition]:
    return Edition.model_validate(change.base), Edition.model_validate(change.draft)


def replay_of(change: Change) -> Replay | None:
    """The one that was applied, or else the latest."""
    return (change.replays.filter(content_hash=change.replay_hash) if change.replay_hash else change.replays).first()


def is_outdated(change: Change) -> bool:
    if not change.is_pending:
        return False
    return Edition.of(change.problem, with_statement=change.base["statement"] is not None).model_dump() != change.base


def locked(user: User, change: Change, wish: str) -> tuple[Problem, Change]:
    """Both as they now stand. The problem's lock serves for its changes too."""
    problem = locked_problem(user, change.problem_id, wish)
    return problem, problem.changes.get(pk=change.pk)


def check_pending(change: Change) -> None:
    if not change.is_pending:
        raise ValidationError(
            _("This change has already been {state}.").format(state=change.get_state_display().lower())
        )


def drafted(
    user: User | None, problem: Problem, version: str, base: Edition, draft: Edition, origin: str, *remarks: str
) -> Change:
    """Not saved yet. Each remark is an English message, which is told after the differences."""
    told = in_each_locale(lambda: [*differences(base, draft), *map(_, remarks)])
    content = {"base_version": version, "base": base.model_dump(), "draft": draft.model_dump()}
    return Change(
        problem=problem,
        differences=told.pop(settings.LANGUAGE_CODE),
        translated_differences=told,
        content_hash=hash_of([problem.pk, content]),
        origin=origin,
        proposed_by=user,
        proposed_by_name=user.username if user else "",
        **content,
    )


def pending_change(
    user: User | None, problem: Problem, version: str, base: Edition, draft: Edition, origin: str
) -> Change:
    """Asking twice gives the same one."""
    change, pending = drafted(user, problem, version, base, draft, origin), problem.changes.pending()
    if twin := pending.filter(content_hash=change.content_hash, origin=origin, proposed_by=user).first():
        return twin
    if pending.count() >= MOST_PENDING:
        raise ValidationError(
            _("A problem may have {most} changes pending. Apply or discard some first.").format(most=MOST_PENDING)
        )
    change.save()
    return change


def close(user: User | None, change: Change, state: Change.State) -> None:
    change.state, change.closed_at, change.closed_by_name = state, timezone.now(), user.username if user else ""
    change.save()
    stop_replays(change, OVERTAKEN[state])
    Rerun.objects.filter(replay__change=change).delete()


def stop_replays(change: Change, why: str) -> None:
    unfinished = change.replays.exclude(status=Status.DONE)
    unfinished.update(status=Status.DONE, finished_at=timezone.now(), lease_until=None, stage=STOPPED, error=why)
