"""Comment on a student's code. Comments are plain text, and `Comment.objects.visible_to` says who reads them."""

import hashlib
from collections.abc import Collection, Iterable, Mapping
from typing import Any

from django import forms
from django.core.exceptions import PermissionDenied, ValidationError
from django.db.models import Count, Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from contests.models import Contest
from contests.standpoint import seat_of
from contests.work_roles import require_staff
from judge.models import Submission
from problems.models import Problem
from teaching.models import Comment
from teaching.models.comments import TEXT_LENGTH
from teaching.typed import checked, checked_text

MOST_ON_A_SUBMISSION = 200
MOST_IN_A_CLUSTER = 5000


def may_comment(user: User, submission: Submission) -> bool:
    """The work's staff; on practice, whoever manages the problem."""
    contest = submission.contest
    is_staff = seat_of(user, contest).is_staff if contest else submission.problem.is_managed_by(user)
    return is_staff and Submission.objects.visible_to(user).filter(pk=submission.pk).exists()


def add_comment(actor: User, submission: Submission, text: str, line: int | str | None = None) -> Comment:
    """With no line it is on the whole submission. Sending the same comment again adds nothing."""
    if not may_comment(actor, submission):
        raise PermissionDenied(_("Only its teachers and assistants may comment on a submission."))
    last_line = submission.source.count("\n") + 1
    number = checked("line", forms.IntegerField(required=False, min_value=1, max_value=last_line), line)
    new = _draft(actor, submission.pk, number, checked_text("text", text, TEXT_LENGTH))
    _save_new([new])
    return submission.comments.get(digest=new.digest)


def comment_on_cluster(actor: User, contest: Contest, problem: Problem, members: Collection[int], text: str) -> int:
    """Reach exactly these submissions, whatever has been sent since, and return how many did not have it yet."""
    require_staff(actor, contest)
    text, wanted = checked_text("text", text, TEXT_LENGTH), set(members)
    if not 0 < len(wanted) <= MOST_IN_A_CLUSTER:
        raise ValidationError({"submissions": _("Name from 1 to {most:,} submissions.").format(most=MOST_IN_A_CLUSTER)})
    if Submission.objects.visible_to(actor).filter(contest=contest, problem=problem, pk__in=wanted).count() < len(
        wanted
    ):
        raise ValidationError({"submissions": _("Not all of those are submissions to this problem. Nothing was sent.")})
    return _save_new([_draft(actor, pk, None, text) for pk in sorted(wanted)])


def edit_comment(actor: User, comment: Comment, text: str) -> Comment:
    """The student is told of it again."""
    if not (comment.author_id == actor.pk and may_comment(actor, comment.submission)):
        raise PermissionDenied(_("Only its author may edit a comment."))
    if (text := checked_text("text", text, TEXT_LENGTH)) != comment.text:
        changes = {"text": text, "edited_at": timezone.now(), "read_at": None, "digest": ""}
        Comment.objects.filter(pk=comment.pk).update(**changes)
        vars(comment).update(changes)
    return comment


def delete_comment(actor: User, comment: Comment) -> None:
    may = comment.author_id == actor.pk or may_delete_any(actor, comment.submission)
    if not (may and may_comment(actor, comment.submission)):
        raise PermissionDenied(_("Only its author or a teacher may delete a comment."))
    comment.delete()


def may_delete_any(user: User, submission: Submission) -> bool:
    return Submission.objects.managed_by(user).filter(pk=submission.pk).exists()


def mark_read(user: User, submission: Submission) -> int:
    """Only its author's reading counts."""
    own = Comment.objects.visible_to(user).filter(submission=submission, submission__user=user)
    return own.filter(read_at=None).update(read_at=timezone.now())


def commented(user: User, submissions: Q) -> Iterable[Mapping[str, Any]]:
    """For each of the submissions that has comments for the user to read: its ids, `count`, and how many are `new`."""
    comments = Comment.objects.visible_to(user).filter(submission__in=Submission.objects.filter(submissions))
    new = Count("pk", filter=Q(read_at=None, submission__user=user))
    return (
        comments.values("submission", "submission__contest").annotate(count=Count("pk"), new=new).order_by("submission")
    )


def _draft(actor: User, submission: int, line: int | None, text: str) -> Comment:
    digest = hashlib.sha256(f"{actor.pk} {line} {text}".encode()).hexdigest()
    return Comment(
        submission_id=submission, line=line, text=text, author=actor, author_name=actor.username, digest=digest
    )


def _save_new(drafts: list[Comment]) -> int:
    """The drafts all say the same. A constraint settles it where two requests bring them at once."""
    present = Comment.objects.filter(submission__in=[it.submission_id for it in drafts]).order_by()
    reached = set(present.filter(digest=drafts[0].digest).values_list("submission", flat=True))
    full = present.values("submission").annotate(count=Count("pk")).filter(count__gte=MOST_ON_A_SUBMISSION)
    if set(full.values_list("submission", flat=True)) - reached:
        raise ValidationError(
            {"text": _("A submission takes at most {most} comments.").format(most=MOST_ON_A_SUBMISSION)}
        )
    new = [it for it in drafts if it.submission_id not in reached]
    return len(Comment.objects.bulk_create(new, ignore_conflicts=True))
