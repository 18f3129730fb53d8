"""A case as one member of staff may read it, and the results that are in force."""

from typing import Any

from django.core.exceptions import PermissionDenied, ValidationError
from django.utils.functional import cached_property
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.models import User
from aiassist.appeals.records import result_of
from aiassist.appeals.shapes import REMEDIES, Cause
from aiassist.models import Appeal, AppealRecord
from aiassist.models.appeals import AppealJob
from teaching.models import Change
from teaching.models.changes import Replay
from teaching.replay import changes

NOT_STAFF = gettext_noop("Only the teachers who handle this appeal may do this.")


class Dossier:
    """Get one through `dossier_for` to read it, or through `locked` to act on it."""

    def __init__(self, user: User, appeal: Appeal) -> None:
        self.user, self.appeal, self.problem = user, appeal, appeal.submission.problem
        self.manages_problem = self.problem.is_managed_by(user)
        self.records = list(appeal.records.all())

    def may_read(self, record: AppealRecord) -> bool:
        return self.manages_problem or not record.holds_hidden

    @cached_property
    def in_force(self) -> dict[str, AppealRecord]:
        """By step: the latest readable result that follows from the others. The cause outlives its evidence."""
        found: dict[str, AppealRecord] = {}

        def take(step: str, *follows: str) -> None:
            wanted = {name: found[name].content_hash if name in found else None for name in follows}
            fitting = [it for it in self.records if it.step == step and wanted.items() <= it.inputs.items()]
            if step == "approval":
                fitting = [it for it in fitting if it.result["teacher"] == self.user.pk]
            if readable := sorted(filter(self.may_read, fitting), key=lambda it: it.holds_hidden):
                found[step] = readable[-1]

        for step in ("case", "results", "terms", "evidence", "cause", "rejudge", "application", "decision"):
            take(step)
        take("disclosure", "evidence")
        for step in ("defence", "challenge", "recommendation"):
            take(step, "disclosure")
        take("draft", "cause")
        take("approval", "draft")
        return found

    @property
    def hashes(self) -> dict[str, str]:
        return {step: record.content_hash for step, record in self.in_force.items()}

    @cached_property
    def results(self) -> dict[str, Any]:
        return {step: result_of(record) for step, record in self.in_force.items()}

    @property
    def cause(self) -> Cause | None:
        return self.results["cause"].cause if "cause" in self.results else None

    @cached_property
    def change(self) -> Change | None:
        draft = self.results.get("draft")
        return self.problem.changes.filter(pk=draft.change).first() if draft else None

    @cached_property
    def replay(self) -> Replay | None:
        return changes.replay_of(self.change) if self.change else None

    @cached_property
    def job(self) -> AppealJob | None:
        """One that is under way, or else the latest, of those whose results the user may read."""
        readable = {} if self.manages_problem else {"holds_hidden": False}
        latest = (jobs.filter(**readable).first() for jobs in (self.appeal.gatherings, self.appeal.hearings))
        return max(filter(None, latest), key=lambda job: (not job.done, job.created_at), default=None)

    @property
    def failed_job(self) -> AppealJob | None:
        """Until it is retried, or the case goes on in another way."""
        job = self.job
        return job if job and job.error and job.finished_at and job.finished_at >= self.records[-1].created_at else None

    @cached_property
    def next_step(self) -> str:
        """One of gather, attribute, rejudge, draft, replay, approve, apply and decide; empty once it is decided."""
        if not self.appeal.is_open:
            return ""
        if not self.cause:
            return "attribute" if "evidence" in self.results else "gather"
        if self.cause == Cause.JUDGE and "rejudge" not in self.results:
            return "rejudge"
        if self.cause not in REMEDIES or not self.manages_problem or self.is_applied:
            return "decide"
        if not (self.change and self.change.is_pending) or changes.is_outdated(self.change):
            return "draft"
        if not (self.replay and self.replay.content_hash):
            return "replay"
        approval = self.in_force.get("approval")
        return "apply" if approval and approval.inputs["replay"] == self.replay.content_hash else "approve"

    @property
    def is_applied(self) -> bool:
        applied = any(record.step == "application" for record in self.records)
        return applied or bool(self.change and self.change.state == Change.State.APPLIED)

    def need(self, step: str, refusal: str) -> Any:
        if step not in self.results:
            raise ValidationError(refusal)
        return self.results[step]


def locked(user: User, appeal: Appeal, *, even_decided: bool = False) -> Dossier:
    """As it now stands. Call this in a transaction: all steps of one appeal take turns."""
    if not (user.is_active and Appeal.objects.managed_by(user).filter(pk=appeal.pk).exists()):
        raise PermissionDenied(_(NOT_STAFF))
    present = Appeal.objects.select_for_update(no_key=True).get(pk=appeal.pk)
    if not (present.is_open or even_decided):
        raise ValidationError(_("This appeal has been decided."))
    return Dossier(user, present)


def dossier_for(user: User, appeal: Appeal) -> Dossier:
    if not Appeal.objects.staffed_by(user).filter(pk=appeal.pk).exists():
        raise PermissionDenied(_("The case of an appeal is for the teachers and assistants."))
    return Dossier(user, appeal)
