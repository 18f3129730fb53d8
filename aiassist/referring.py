"""Send an unsolved case to a teacher, and answer it. These refuse as `aiassist.actions` does."""

from datetime import timedelta

from django.conf import settings
from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from aiassist.models import Referral, Solve
from aiassist.repair.attempts import Attempt, attempts_of
from aiassist.visibility import why_withheld
from contests.handing_in import seats_with
from judge import intake
from judge.errors import TooMany
from judge.queue.rationing import take_turns
from problems.models import Help

QUESTION_LIMIT_KB = 4
ANSWER_LIMIT_KB = 32
PER_DAY = 5
DAY = timedelta(days=1)


def why_not_referable(job: Solve) -> str:
    """An empty string where its asker may send it."""
    if job.level != Help.FULL or not job.done or job.solved:
        return _("Only a solve for a program that has ended without one can be sent to the teacher.")
    return _("You have sent this case already.") if Referral.objects.filter(solve=job).exists() else ""


@transaction.atomic
def refer(user: User, job: Solve, question: str, source: str = "") -> Referral:
    """`source` is the student's program as it is now; by default, the one that the solve started from."""
    if reason := _("This is someone else's solve.") if job.user_id != user.pk else why_withheld(job):
        raise PermissionDenied(reason)
    question = _written(question, "question", QUESTION_LIMIT_KB, _("The question is empty."))
    source = intake.clean_text(source, "source", intake.SOURCE_LIMIT_KB)
    take_turns(user)
    if reason := why_not_referable(job):
        raise ValidationError({"solve": reason})
    _check_rate(user)
    work = next((seat.contest for seat in seats_with(user, job.problem) if not seat.is_timed), None)
    source = source if source.strip() else job.draft
    return Referral.objects.create(solve=job, contest=work, question=question, source=source)


def answer(user: User, referral: Referral, answer: str) -> Referral:
    """It replaces an earlier answer."""
    if not Referral.objects.answerable_by(user).filter(pk=referral.pk).exists():
        raise PermissionDenied(_("Only the staff of its homework, or else the problem's teacher, may answer this."))
    referral.answer = _written(answer, "answer", ANSWER_LIMIT_KB, _("The answer is empty."))
    referral.answered_by, referral.answered_at = user, timezone.now()
    referral.save(update_fields=["answer", "answered_by", "answered_at"])
    return referral


def attempts_for(user: User, referral: Referral) -> list[Attempt]:
    """The sender reads them only for as long as the help rule lets them read the solve."""
    job = referral.solve
    return [] if job.user_id == user.pk and why_withheld(job) else attempts_of(job)


def _written(text: str, field: str, limit_kb: int, refusal: str) -> str:
    if not (text := intake.clean_text(text, field, limit_kb)).strip():
        raise ValidationError({field: refusal})
    return text.strip("\n").rstrip()  # spaces at its start may begin a block of code


def _check_rate(user: User) -> None:
    now = timezone.now()
    recent = Referral.objects.filter(solve__user=user, created_at__gt=now - DAY).values_list("created_at", flat=True)
    if settings.OJ_RATE_LIMITS and len(recent) >= PER_DAY:
        wait = recent[PER_DAY - 1] + DAY - now
        raise TooMany(
            _("You may send {count} cases to teachers in 24 hours.").format(count=PER_DAY),
            int(wait.total_seconds()) + 1,
        )
