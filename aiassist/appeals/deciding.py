"""What only a teacher does: name the cause, and decide."""

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from aiassist.appeals.dossier import locked
from aiassist.appeals.records import keep
from aiassist.appeals.remedies import withdraw_change
from aiassist.appeals.shapes import Attribution, Cause, Decision
from aiassist.models import Appeal
from teaching.typed import checked_text

WORDS_CHARS = 2000


@transaction.atomic
def attribute(user: User, appeal: Appeal, cause: str) -> None:
    """Another cause takes the place of the earlier one, and its pending change is discarded."""
    dossier = locked(user, appeal)
    if cause not in list(Cause):
        raise ValidationError({"cause": _("Choose the cause: {causes}.").format(causes=", ".join(Cause))})
    if cause == dossier.cause:
        return
    dossier.need("evidence", _("Gather the evidence first."))
    if dossier.is_applied:
        raise ValidationError(_("A change has been applied for the present cause."))
    withdraw_change(dossier)
    advice = dossier.results.get("recommendation")
    attribution = Attribution(cause=Cause(cause), overrules=bool(advice and advice.cause != cause))
    keep(appeal, "cause", dossier.hashes, attribution, user.username)


@transaction.atomic
def decide(user: User, appeal: Appeal, upheld: bool, words: str) -> None:
    """The student reads the words. An appeal can be rejected at any time; a change that is still pending is dropped."""
    dossier = locked(user, appeal, even_decided=True)
    decision = Decision(upheld=upheld, words=checked_text("words", words, WORDS_CHARS))
    if not dossier.appeal.is_open:
        if dossier.results["decision"] == decision:
            return
        raise ValidationError(_("This appeal has been decided."))
    if upheld and dossier.cause in (None, Cause.STUDENT):
        raise ValidationError(_("To uphold an appeal, first attribute the cause to the judge or to the problem."))
    if upheld and dossier.next_step in ("replay", "approve", "apply"):
        raise ValidationError(_("Apply the drafted change first, or discard it among the problem's changes."))
    withdraw_change(dossier)
    keep(appeal, "decision", dossier.hashes, decision, user.username)
    Appeal.objects.filter(pk=appeal.pk).update(
        state=Appeal.State.UPHELD if upheld else Appeal.State.REJECTED,
        decision=decision.words,
        decided_by_name=user.username,
        decided_at=timezone.now(),
    )
