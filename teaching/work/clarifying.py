"""Ask about a piece of work, answer, and announce; and who reads which of those."""

from typing import Any

from django.conf import settings
from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User, Visitor
from contests.models import Clarification, Contest, Task
from contests.models.clarifications import ANSWER_CHARS, QUESTION_CHARS
from contests.standpoint import seat_of, standpoint_of
from contests.work_roles import require_staff
from judge.errors import TooMany
from judge.queue.rationing import take_turns
from teaching.typed import checked_text

UNANSWERED = 5
QUESTIONS = 100


def clarifications_for(user: Visitor, contest: Contest) -> QuerySet[Clarification]:
    """The visibility rule for these rows. Only staff and the asker are told who asked."""
    seat, rows = seat_of(user, contest), Clarification.objects.filter(contest=contest)
    since = standpoint_of(user).sitting_since
    if since and not seat.is_sitting:
        return rows.none()  # other work's questions and answers can hold solutions
    if seat.is_staff:
        return rows
    readable = Q(public=True) if seat.knows_tasks else Q(public=True, task=None)
    if isinstance(user, User):
        # Before the start, a question could be a place to keep notes.
        readable |= Q(asker=user, created_at__gte=since) if since else Q(asker=user)
    return rows.filter(readable)


@transaction.atomic
def ask(user: User, contest: Contest, question: str, problem: str | None = None) -> Clarification:
    """`problem` is a task's slug, or nothing for a question in general."""
    seat = seat_of(user, contest)
    if not seat.is_student or seat.archived:
        raise PermissionDenied(_("Only students ask, and not in an archived course."))
    if standpoint_of(user).sitting_since and not seat.is_sitting:
        raise PermissionDenied(_("While you sit an exam or a contest, you can ask about that alone."))
    task, question = _task(user, contest, problem), checked_text("question", question, QUESTION_CHARS)
    if settings.OJ_RATE_LIMITS:
        take_turns(user)
        own = clarifications_for(user, contest).filter(asker=user)
        if own.filter(answered_at=None).count() >= UNANSWERED:
            raise TooMany(
                _("You may have {most} questions waiting. Ask again when one is answered.").format(most=UNANSWERED), 60
            )
        if own.count() >= QUESTIONS:
            raise TooMany(
                _("You may ask {most} questions about one {kind}.").format(
                    most=QUESTIONS, kind=contest.get_kind_display().lower()
                ),
                3600,
            )
    return contest.clarifications.create(asker=user, task=task, question=question)


def answer(user: User, clarification: Clarification, answer: str, *, public: bool = False) -> Clarification:
    """In place of any earlier answer. A public one shows the question too."""
    require_staff(user, clarification.contest)
    fields = _answer(user, answer) | {"public": public or not clarification.asker_id}
    Clarification.objects.filter(pk=clarification.pk).update(**fields)
    vars(clarification).update(fields)
    return clarification


def announce(user: User, contest: Contest, text: str, problem: str | None = None) -> Clarification:
    require_staff(user, contest)
    return contest.clarifications.create(task=_task(user, contest, problem), public=True, **_answer(user, text, "text"))


def withdraw(user: User, clarification: Clarification) -> None:
    require_staff(user, clarification.contest)
    clarification.delete()


def _answer(user: User, text: str, field: str = "answer") -> dict[str, Any]:
    return {"answer": checked_text(field, text, ANSWER_CHARS), "answered_by_id": user.pk, "answered_at": timezone.now()}


def _task(user: User, contest: Contest, slug: str | None) -> Task | None:
    if not slug:
        return None
    if seat_of(user, contest).knows_tasks and (task := contest.tasks.filter(problem__slug=slug).first()):
        return task
    raise ValidationError({"problem": _("There is no problem {slug} here.").format(slug=repr(slug[:80]))})
