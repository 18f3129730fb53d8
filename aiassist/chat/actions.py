"""What a user can do with conversations. They refuse as `judge.actions` does.

The caller finds a conversation, a turn, a problem or a submission through its `visible_to`.
"""

from collections.abc import Sequence
from typing import Any

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.http import Http404
from django.utils import timezone
from django.utils.text import Truncator

from accounts.models import User
from aiassist import actions, policy
from aiassist.chat.modes import WAYS, Mode
from aiassist.chat.rule import problems_named, refuse_sitters
from aiassist.chat.waiting import waiting_fields
from aiassist.history import judged_work
from aiassist.llm import budget
from aiassist.llm.providers import NO_MODEL, providers
from aiassist.models import Conversation, Solve, Trace, Turn
from judge import intake
from judge.engine.languages import LANGUAGES
from judge.engine.verdicts import Verdict
from judge.errors import TooMany, Unavailable
from judge.models import Submission
from judge.queue import events
from judge.queue.job import Status
from judge.queue.queues import AI
from judge.queue.rationing import check_ration, take_turns
from problems.models import Help, Problem

MOST_CONVERSATIONS = 500
MOST_TURNS = 100
MOST_PROBLEMS = 3
TITLE_CHARS = 120
QUESTION_LIMIT_KB = 8
PROGRAM_LIMIT_KB = 64
TURN_RATION = {"per_minute": 10, "unfinished": 2}
NO_SOLVING = "The chat writes no solutions while you have open work that forbids them."

_TEXTS = ("question", "source", "stdin", "text", "notice")


@transaction.atomic
def start(user: User, title: str = "", problems: Sequence[Problem] = ()) -> Conversation:
    refuse_sitters(user)
    take_turns(user)
    if user.conversations.count() >= MOST_CONVERSATIONS:
        raise ValidationError(f"You may keep {MOST_CONVERSATIONS} conversations. Delete one to start another.")
    conversation = Conversation.objects.create(user=user, title=_clean_title(title))
    attach(user, conversation, problems)
    return conversation


@transaction.atomic
def rename(user: User, conversation: Conversation, title: str) -> None:
    _hold(user, conversation)
    conversation.title = _clean_title(title)
    conversation.save(update_fields=["title"])


@transaction.atomic
def attach(user: User, conversation: Conversation, problems: Sequence[Problem]) -> None:
    """In place of those that were attached."""
    _hold(user, conversation)
    if len(set(problems)) > MOST_PROBLEMS:
        raise ValidationError({"problems": f"You may attach up to {MOST_PROBLEMS} problems."})
    _refuse_closed(user, problems)
    conversation.problems.set(problems)


@transaction.atomic
def delete(user: User, conversation: Conversation) -> None:
    _hold(user, conversation)
    for turn in conversation.turns.unfinished():
        stop(user, turn)
    Trace.objects.filter(kind=Turn._meta.label_lower, job_id__in=conversation.turns.values("pk")).delete()
    conversation.turns.update(calls=[], citations=[], **dict.fromkeys(_TEXTS, ""))
    conversation.delete()


@transaction.atomic
def ask(
    user: User,
    conversation: Conversation,
    question: str = "",
    mode: str = Mode.CHAT,
    language: str = "python",
    submission: Submission | None = None,
    source: str = "",
    stdin: str = "",
) -> Turn:
    _hold(user, conversation)
    if not providers():
        raise Unavailable(NO_MODEL)
    typed = _clean_question(question, mode, language, source, stdin)
    if conversation.turns.unfinished().exists():
        raise TooMany("The last question is still being answered. Wait for it, or stop it.", 5)
    if conversation.turns.count() >= MOST_TURNS:
        raise ValidationError(f"A conversation holds {MOST_TURNS} questions. Start a new one.")
    # One that is no longer open is not shown as attached either.
    _refuse_closed(user, problems := list(conversation.problems.visible_to(user)))
    if submission := _submission_for(user, mode, submission, problems):
        problems, typed["language"] = [*problems, submission.problem], submission.language
    budget.check(user)
    check_ration(Turn, user, **TURN_RATION)
    turn = Turn(user=user, conversation=conversation, mode=mode, submission=submission, **typed)
    vars(turn).update(_started_for(turn, problems))
    turn.save()
    turn.problems.add(*problems)
    turn.mentioned.add(*problems, *problems_named(user, turn.question))
    conversation.title = conversation.title or Truncator(" ".join(turn.question.split())).chars(60)[:TITLE_CHARS]
    conversation.save(update_fields=["title", "updated_at"])
    AI.wake()
    return turn


def stop(user: User, turn: Turn) -> None:
    """What has been written stays. Its worker loses the lease, and so does that of its solve."""
    ending = {"status": Status.DONE, "lease_until": None, "finished_at": timezone.now(), "stage": "Stopped"}
    if Turn.objects.filter(pk=turn.pk, user=user).unfinished().update(stopped=True, waits=False, **ending):
        solving = Solve.objects.filter(pk=turn.solve_id or 0).exclude(status=Status.DONE)
        solving.update(error="You stopped it.", **ending)
    turn.refresh_from_db()
    for job in filter(None, (turn, turn.solve)):
        events.publish(job)


def _hold(user: User, conversation: Conversation) -> None:
    refuse_sitters(user)
    take_turns(user)
    if not user.conversations.filter(pk=conversation.pk).exists():  # another request may just have deleted it
        raise Http404("There is no such conversation.")


def _clean_title(title: str) -> str:
    title = " ".join(intake.clean_text(title, "title", QUESTION_LIMIT_KB).split())
    if len(title) > TITLE_CHARS:
        raise ValidationError({"title": f"A title has at most {TITLE_CHARS} characters."})
    return title


def _clean_question(question: str, mode: str, language: str, source: str, stdin: str) -> dict[str, str]:
    if mode not in WAYS:
        raise ValidationError({"mode": f"The mode {mode[:40]!r} is unknown. Use one of: {', '.join(WAYS)}."})
    intake.check_language(language, LANGUAGES)
    if not (question := intake.clean_text(question, "question", QUESTION_LIMIT_KB).strip() or WAYS[mode].question):
        raise ValidationError({"question": "The question is empty."})
    source, stdin = (intake.clean_text(*it, PROGRAM_LIMIT_KB) for it in ((source, "source"), (stdin, "stdin")))
    return {"question": question, "language": language, "source": source, "stdin": stdin}


def _refuse_closed(user: User, problems: Sequence[Problem]) -> None:
    for problem in problems:
        if not (offered := policy.offers(user, problem)).levels:
            raise PermissionDenied(f"“{problem}” cannot be attached. {offered.reason}")


def _submission_for(user: User, mode: str, given: Submission | None, attached: list[Problem]) -> Submission | None:
    """Where a mode needs one and none is given, the newest that suits it on the attached problems."""
    if not given and WAYS[mode].needs_submission:
        own = judged_work(user, user).filter(problem__in=attached)
        if not (given := (own.filter(verdict=Verdict.AC) if mode == Mode.WRITE_UP else own).first()):
            kind = "accepted" if mode == Mode.WRITE_UP else "judged"
            raise ValidationError({"submission": f"Choose one of your {kind} submissions, or attach its problem."})
    if not given:
        return None
    if given.user_id != user.pk:
        raise PermissionDenied("The chat takes only your own submissions.")
    if not (offered := policy.offers_on(given, user)).explanation:
        raise PermissionDenied(offered.reason)
    if not given.done:
        raise ValidationError({"submission": "This submission has no verdict yet. Ask when it has one."})
    if mode == Mode.WRITE_UP and given.verdict != Verdict.AC:
        raise ValidationError({"submission": "Only an accepted submission can be written up."})
    return given


def _started_for(turn: Turn, problems: list[Problem]) -> dict[str, Any]:
    """Start the job that the turn's mode rests on, by that job's own action."""
    user, submission = turn.user, turn.submission
    if turn.mode == Mode.DIAGNOSE and submission:
        explanation = actions.explain(user, submission)
        return {"explanation_id": explanation.pk} | (
            {} if explanation.done else waiting_fields("Explaining the verdict")
        )
    if turn.mode != Mode.SOLVE:
        return {}
    if not submission and len(problems) != 1:
        raise ValidationError({"mode": "Attach exactly one problem to have it solved."})
    if policy.solutions_forbidden(user):
        raise PermissionDenied(NO_SOLVING)
    draft = turn.source or (submission.source if submission else "")
    solve = actions.solve(user, problems[-1], turn.language, Help.FULL, draft)
    return {"solve_id": solve.pk} | waiting_fields("Writing and judging a program")
