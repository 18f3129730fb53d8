"""A teacher starts the steps that take time. Starting one that has its result, or is under way, does nothing."""

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from aiassist.appeals.asking import STATEMENT_CHARS
from aiassist.appeals.dossier import Dossier, locked
from aiassist.appeals.evidence import state_of
from aiassist.appeals.records import Hashes, find, inputs_for, keep, result_of
from aiassist.appeals.remedies import carry_out, check_drafting
from aiassist.appeals.shapes import Cause
from aiassist.appeals.showing import brief_of, disclosure_of
from aiassist.llm import budget
from aiassist.llm.providers import NO_MODEL, providers
from aiassist.models import Appeal, Gathering, Hearing
from judge.errors import Unavailable
from judge.queue.job import Priority, Status
from judge.queue.queues import AI, JUDGE


@transaction.atomic
def gather_evidence(user: User, appeal: Appeal) -> None:
    """It is gathered anew only if the problem has changed, or for a teacher with other access."""
    dossier = locked(user, appeal)
    if not evidence_is_current(dossier):
        _queue(dossier, Gathering, "evidence", evidence_inputs(dossier), dossier.manages_problem)


def evidence_is_current(dossier: Dossier) -> bool:
    return "evidence" in dossier.in_force and dossier.in_force["evidence"].inputs == evidence_inputs(dossier)


@transaction.atomic
def ask_for_opinions(user: User, appeal: Appeal, send_hidden: bool = False) -> None:
    """Both opinions, then the recommendation. After a failure, only what is missing is asked for."""
    dossier = _ready_for_model(user, appeal, send_hidden)
    shown = disclosure_of(dossier.need("evidence", _("Gather the evidence first.")), send_hidden)
    hidden = dossier.in_force["evidence"].holds_hidden
    disclosure = keep(appeal, "disclosure", dossier.hashes, shown, user.username, hidden=hidden)
    if "recommendation" not in (dossier := Dossier(user, dossier.appeal)).in_force:
        known = dossier.hashes | {"disclosure": disclosure.content_hash}
        _queue(dossier, Hearing, "recommendation", inputs_for("defence", known), hidden)


@transaction.atomic
def ask_for_draft(user: User, appeal: Appeal, send_hidden: bool = False) -> None:
    dossier = _ready_for_model(user, appeal, send_hidden)
    cause, evidence = check_drafting(dossier)
    if not (brief := brief_of(dossier.problem, cause, evidence, send_hidden)).actions:
        raise ValidationError(_("The evidence names no test of the problem that could be changed."))
    if cause == Cause.STATEMENT and len(brief.terms.statement) > STATEMENT_CHARS:
        raise ValidationError(
            _("A model rewrites statements of up to {most:,} characters. Draft it yourself.").format(
                most=STATEMENT_CHARS
            )
        )
    known = dossier.hashes | {"problem": state_of(dossier.problem, manages=True)}
    inputs = {"brief": keep(appeal, "brief", known, brief, user.username, hidden=True).content_hash}
    if proposal := find(appeal, "proposal", inputs):
        carry_out(dossier, result_of(proposal), proposal)
    else:
        _queue(dossier, Hearing, "proposal", inputs, True)


def evidence_inputs(dossier: Dossier) -> dict[str, str]:
    frozen = {it.step: it.content_hash for it in dossier.records if it.step in ("case", "results")}
    return frozen | {"problem": state_of(dossier.problem, dossier.manages_problem)}


def _ready_for_model(user: User, appeal: Appeal, send_hidden: bool) -> Dossier:
    dossier = locked(user, appeal)
    if send_hidden and not dossier.manages_problem:
        raise PermissionDenied(_("Only the problem's teacher may send its hidden data to a model."))
    if not providers():
        raise Unavailable(NO_MODEL)
    return dossier


def _queue(dossier: Dossier, model: type[Gathering] | type[Hearing], step: str, inputs: Hashes, hidden: bool) -> None:
    if running := model.objects.filter(appeal=dossier.appeal, holds_hidden=hidden).exclude(status=Status.DONE).first():
        if (running.step, running.inputs) == (step, inputs):
            return
        raise ValidationError(_("Another step of this case is under way. Wait until it has ended."))
    if model is Hearing:
        budget.check(dossier.user)
    queue, priority = (AI, Priority.LIVE) if model is Hearing else (JUDGE, Priority.BACKGROUND)
    model.objects.create(
        user=dossier.user, appeal=dossier.appeal, step=step, inputs=inputs, holds_hidden=hidden, priority=priority
    )
    queue.wake()
