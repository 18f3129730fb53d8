"""What a user can do with conversations, but for `asking`. They refuse as `judge.actions` does.

The caller finds a conversation, a turn or a problem through its `visible_to`.
"""

from collections.abc import Sequence

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.http import Http404
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.models import User
from aiassist import policy
from aiassist.chat.rule import refuse_sitters
from aiassist.models import Conversation, Solve, Trace, Turn
from judge import intake
from judge.queue import events
from judge.queue.job import Status
from judge.queue.rationing import take_turns
from problems.models import Problem

MOST_CONVERSATIONS = 500
MOST_PROBLEMS = 3
TITLE_CHARS = 120
TOO_MANY_PROBLEMS = gettext_noop("You may attach up to {count} problems.")

_TEXTS = ("question", "source", "stdin", "text", "notice")


@transaction.atomic
def start(user: User, title: str = "", problems: Sequence[Problem] = ()) -> Conversation:
    refuse_sitters(user)
    take_turns(user)
    if user.conversations.count() >= MOST_CONVERSATIONS:
        raise ValidationError(
            _("You may keep {count} conversations. Delete one to start another.").format(count=MOST_CONVERSATIONS)
        )
    conversation = Conversation.objects.create(user=user, title=_clean_title(title))
    attach(user, conversation, problems)
    return conversation


@transaction.atomic
def rename(user: User, conversation: Conversation, title: str) -> None:
    hold(user, conversation)
    conversation.title = _clean_title(title)
    conversation.save(update_fields=["title"])


@transaction.atomic
def attach(user: User, conversation: Conversation, problems: Sequence[Problem]) -> None:
    """In place of those that were attached."""
    hold(user, conversation)
    if len(set(problems)) > MOST_PROBLEMS:
        raise ValidationError({"problems": _(TOO_MANY_PROBLEMS).format(count=MOST_PROBLEMS)})
    refuse_closed(user, problems)
    conversation.problems.set(problems)


@transaction.atomic
def delete(user: User, conversation: Conversation) -> None:
    hold(user, conversation)
    for turn in conversation.turns.unfinished():
        stop(user, turn)
    Trace.objects.filter(kind=Turn._meta.label_lower, job_id__in=conversation.turns.values("pk")).delete()
    conversation.turns.update(calls=[], citations=[], **dict.fromkeys(_TEXTS, ""))
    conversation.delete()


def stop(user: User, turn: Turn) -> None:
    """What has been written stays. Its worker loses the lease, and so does that of its solve."""
    ending = {
        "status": Status.DONE,
        "lease_until": None,
        "finished_at": timezone.now(),
        "stage": gettext_noop("Stopped"),
    }
    if Turn.objects.filter(pk=turn.pk, user=user).unfinished().update(stopped=True, waits=False, **ending):
        solving = Solve.objects.filter(pk=turn.solve_id or 0).exclude(status=Status.DONE)
        solving.update(error=_("You stopped it."), **ending)
    turn.refresh_from_db()
    for job in filter(None, (turn, turn.solve)):
        events.publish(job)


def hold(user: User, conversation: Conversation) -> None:
    refuse_sitters(user)
    take_turns(user)
    if not user.conversations.filter(pk=conversation.pk).exists():  # another request may just have deleted it
        raise Http404(_("There is no such conversation."))


def _clean_title(title: str) -> str:
    title = " ".join(intake.clean_text(title, "title", limit_kb=1).split())
    if len(title) > TITLE_CHARS:
        raise ValidationError({"title": _("A title has at most {count} characters.").format(count=TITLE_CHARS)})
    return title


def refuse_closed(user: User, problems: Sequence[Problem]) -> None:
    for problem in problems:
        if not (offered := policy.offers(user, problem)).levels:
            refusal = _("The chat cannot help with “{problem}”. {reason}")
            raise PermissionDenied(refusal.format(problem=problem, reason=offered.reason))
