"""Put a fault right: rejudge; or draft a change, approve it with its replay, and apply it."""

from typing import Any

import pydantic
from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.models import User
from aiassist.appeals.dossier import Dossier, locked
from aiassist.appeals.evidence import state_of
from aiassist.appeals.records import keep
from aiassist.appeals.shapes import REMEDIES, Action, Approval, Cause, Draft, Evidence, Proposal, Remedy
from aiassist.appeals.showing import actions_for
from aiassist.models import Appeal, AppealRecord
from judge import actions
from judge.models import Submission
from problems import store
from problems.models import Program
from teaching.models import Change
from teaching.replay import applying, changes, jobs
from teaching.replay.amendments import Amendment

STALE = gettext_noop("The problem has changed since the evidence was gathered. Gather it again.")
OUTDATED = gettext_noop(
    "The problem has changed since this change was drafted. Gather the evidence again, and draft anew."
)


@transaction.atomic
def approve_rejudge(user: User, appeal: Appeal) -> None:
    dossier = locked(user, appeal)
    if "rejudge" in dossier.results:
        return
    if dossier.cause != Cause.JUDGE:
        raise ValidationError(_("Only a fault of the judge leads to a rejudge."))
    count = actions.rejudge(
        user, Submission.objects.filter(pk=appeal.submission_id), _("Judged again after an appeal.")
    )
    keep(appeal, "rejudge", dossier.hashes, Remedy(submissions=count), user.username)


@transaction.atomic
def draft_change(user: User, appeal: Appeal, **given: Any) -> None:
    """Takes the fields of a `Proposal`. Its replay starts at once, and the problem stays as it is."""
    dossier = locked(user, appeal)
    try:
        proposal = Proposal.model_validate(given)
    except pydantic.ValidationError as error:
        faults = (": ".join([*map(str, it["loc"]), it["msg"].removeprefix("Value error, ")]) for it in error.errors())
        raise ValidationError([_("The draft is not valid: {fault}.").format(fault=fault) for fault in faults]) from None
    carry_out(dossier, proposal)


def carry_out(dossier: Dossier, proposal: Proposal, source: AppealRecord | None = None) -> None:
    """`source` is the record of a model's proposal."""
    user, (cause, evidence) = dossier.user, check_drafting(dossier)
    if proposal.action not in actions_for(cause, evidence):
        raise ValidationError(
            {"action": _("This change does not suit the cause, or the evidence lacks what it needs.")}
        )
    change = changes.propose(user, dossier.problem, _amendment(proposal, evidence))
    if not change.differences:
        raise ValidationError(_("This draft changes nothing."))
    jobs.start_replay(user, change)
    if change != dossier.change:
        withdraw_change(dossier)
        draft = Draft(
            proposal=proposal, change=change.pk, change_hash=change.content_hash, differences=change.differences
        )
        known = dossier.hashes | ({"proposal": source.content_hash} if source else {})
        keep(dossier.appeal, "draft", known, draft, user.username, hidden=True)


def check_drafting(dossier: Dossier) -> tuple[Cause, Evidence]:
    if not dossier.manages_problem:
        raise PermissionDenied(_("Only the problem's teacher may draft a change to it."))
    if dossier.cause not in REMEDIES:
        raise ValidationError(_("Only a fault of the problem leads to a change."))
    if dossier.is_applied:
        raise ValidationError(_("A change has already been applied."))
    evidence = dossier.need("evidence", _("Gather the evidence first."))
    # The version is not enough: a new answer may come from a reference that has since been mended.
    gathered = dossier.in_force["evidence"]
    if gathered.inputs["problem"] != state_of(dossier.problem, gathered.holds_hidden):
        raise ValidationError(_(STALE))
    return dossier.cause, evidence


@transaction.atomic
def replay_again(user: User, appeal: Appeal) -> None:
    """After a replay has failed. One that is under way or has a result stays."""
    jobs.start_replay(user, _pending_change(locked(user, appeal)))


@transaction.atomic
def approve(user: User, appeal: Appeal, draft_hash: str, replay_hash: str) -> None:
    """The hashes are those of what the teacher has seen. Nothing is applied yet."""
    dossier, wanted = locked(user, appeal), {"draft": draft_hash, "replay": replay_hash}
    if (earlier := dossier.in_force.get("approval")) and earlier.inputs == wanted:
        return
    _pending_change(dossier)
    if draft_hash != dossier.hashes["draft"]:
        raise ValidationError({"draft_hash": _("This is not the hash of the present draft.")})
    if not (replay_hash and dossier.replay and replay_hash == dossier.replay.content_hash):
        raise ValidationError({"replay_hash": _("This is not the hash of the draft's finished replay.")})
    keep(appeal, "approval", wanted, Approval(teacher=user.pk), user.username, hidden=True)


@transaction.atomic
def apply(user: User, appeal: Appeal, approval_hash: str) -> None:
    dossier = locked(user, appeal)
    if (done := dossier.in_force.get("application")) and done.inputs["approval"] == approval_hash:
        return
    change = _pending_change(dossier)
    if approval_hash != dossier.hashes.get("approval"):
        raise ValidationError({"approval_hash": _("Approve the present draft and its replay first.")})
    replay_hash = dossier.in_force["approval"].inputs["replay"]
    change = applying.apply(
        user, change, dossier.results["draft"].change_hash, replay_hash, _("An appeal led to this.")
    )
    remedy = Remedy(submissions=change.rewritten + change.requeued)
    keep(appeal, "application", dossier.hashes, remedy, user.username, hidden=True)


def withdraw_change(dossier: Dossier) -> None:
    """Discard the case's pending change, unless another open appeal has drafted the same one."""
    if (change := dossier.change) and change.is_pending:
        others = AppealRecord.objects.filter(appeal__in=Appeal.objects.open().exclude(pk=dossier.appeal.pk))
        if not others.filter(step="draft", result__change=change.pk).exists():
            changes.discard(dossier.user, change)


def _pending_change(dossier: Dossier) -> Change:
    if not dossier.manages_problem:
        raise PermissionDenied(_("Only the problem's teacher may change it."))
    if not dossier.change:
        raise ValidationError(_("No change has been drafted."))
    changes.check_pending(dossier.change)
    if changes.is_outdated(dossier.change):
        raise ValidationError(_(OUTDATED))
    return dossier.change


def _amendment(proposal: Proposal, evidence: Evidence) -> Amendment:
    fields: dict[str, Any]
    match proposal.action:
        case Action.DROP_TEST:
            fields = {"remove_tests": evidence.places}
        case Action.REFERENCE_ANSWER:
            answer = store.path(evidence.reference_answer).read_text(encoding="utf-8")
            fields = {"replace_tests": [{"number": number, "answer": answer} for number in evidence.places]}
        case Action.TIME_LIMIT:
            fields = {"time_limit_ms": proposal.limit}
        case Action.MEMORY_LIMIT:
            fields = {"memory_limit_mb": proposal.limit}
        case Action.CHECKER:
            fields = {
                "checker": {
                    "language": proposal.language,
                    "source": proposal.text,
                    "protocol": Program.Protocol.ICPC.value,
                }
            }
        case Action.STATEMENT:
            fields = {"statement": proposal.text}
    return Amendment.read(fields | {"base_version": evidence.problem_version})
