"""Ask a question in a conversation. The caller finds it, and any submission, through their `visible_to`."""

from typing import Any

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.models import User
from aiassist import actions, policy
from aiassist.chat.actions import TITLE_CHARS, hold, refuse_closed
from aiassist.chat.modes import WAYS, Mode
from aiassist.chat.spotting import problems_named, restricted_problems_pasted
from aiassist.chat.waiting import waiting_fields
from aiassist.history import judged_work
from aiassist.llm import budget
from aiassist.llm.providers import NO_MODEL, providers
from aiassist.models import Conversation, Turn
from judge import intake
from judge.engine.languages import LANGUAGES
from judge.engine.verdicts import Verdict
from judge.errors import TooMany, Unavailable
from judge.models import Submission
from judge.queue.queues import AI
from judge.queue.rationing import check_ration
from problems.models import Help, Problem

MOST_TURNS = 100
QUESTION_LIMIT_KB = 8
PROGRAM_LIMIT_KB = 64
TURN_RATION = {"per_minute": 10, "unfinished": 2}
NO_SOLVING = gettext_noop("The chat writes no solutions while you have open work that forbids them.")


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
    hold(user, conversation)
    if not providers():
        raise Unavailable(NO_MODEL)
    typed = _clean_question(question, mode, language, source, stdin)
    if conversation.turns.unfinished().exists():
        raise TooMany(_("The last question is still being answered. Wait for it, or stop it."), 5)
    if conversation.turns.count() >= MOST_TURNS:
        raise ValidationError(_("A conversation holds {count} questions. Start a new one.").format(count=MOST_TURNS))
    # One that is no longer open is not shown as attached either.
    refuse_closed(user, problems := list(conversation.problems.visible_to(user)))
    if submission := _submission_for(user, mode, submission, problems):
        problems, typed["language"] = [*problems, submission.problem], submission.language
    budget.check(user)
    check_ration(Turn, user, **TURN_RATION)
    turn = Turn(user=user, conversation=conversation, mode=mode, submission=submission, **typed)
    spoken_of = _spoken_of(turn)
    vars(turn).update(_started_for(turn, problems))
    turn.save()
    turn.problems.add(*problems)
    turn.mentioned.add(*problems, *spoken_of)
    conversation.title = conversation.title or Truncator(" ".join(turn.question.split())).chars(60)[:TITLE_CHARS]
    conversation.save(update_fields=["title", "updated_at"])
    AI.wake()
    return turn


def _clean_question(question: str, mode: str, language: str, source: str, stdin: str) -> dict[str, str]:
    if mode not in WAYS:
        unknown = _("The mode {mode} is unknown. Use one of: {modes}.")
        raise ValidationError({"mode": unknown.format(mode=repr(mode[:40]), modes=", ".join(WAYS))})
    intake.check_language(language, LANGUAGES)
    question = intake.clean_text(question, "question", QUESTION_LIMIT_KB).strip() or WAYS[mode].stock_question
    if not question:
        raise ValidationError({"question": _("The question is empty.")})
    source, stdin = (intake.clean_text(*it, PROGRAM_LIMIT_KB) for it in ((source, "source"), (stdin, "stdin")))
    return {"question": question, "language": language, "source": source, "stdin": stdin}


def _submission_for(user: User, mode: str, given: Submission | None, attached: list[Problem]) -> Submission | None:
    """Where a mode needs one and none is given, the newest that suits it on the attached problems."""
    if not given and WAYS[mode].needs_submission:
        own = judged_work(user, user).filter(problem__in=attached)
        if not (given := (own.filter(verdict=Verdict.AC) if mode == Mode.WRITE_UP else own).first()):
            accepted = _("Choose one of your accepted submissions, or attach its problem.")
            judged = _("Choose one of your judged submissions, or attach its problem.")
            raise ValidationError({"submission": accepted if mode == Mode.WRITE_UP else judged})
    if not given:
        return None
    if given.user_id != user.pk:
        raise PermissionDenied(_("The chat takes only your own submissions."))
    if not (offered := policy.offers_on(given, user)).explanation:
        raise PermissionDenied(offered.reason)
    if not given.done:
        raise ValidationError({"submission": _("This submission has no verdict yet. Ask when it has one.")})
    if mode == Mode.WRITE_UP and given.verdict != Verdict.AC:
        raise ValidationError({"submission": _("Only an accepted submission can be written up.")})
    return given


def _spoken_of(turn: Turn) -> list[int]:
    """The model reads the program and its input too, so a statement can come in either."""
    text = f"{turn.question}\n{turn.source}\n{turn.stdin}"
    refuse_closed(turn.user, pasted := restricted_problems_pasted(turn.user, text))
    return [*problems_named(turn.user, text), *(problem.pk for problem in pasted)]


def _started_for(turn: Turn, problems: list[Problem]) -> dict[str, Any]:
    """Start the job that the turn's mode rests on, by that job's own action."""
    user, submission = turn.user, turn.submission
    if turn.mode == Mode.DIAGNOSE and submission:
        explanation = actions.explain(user, submission)
        return {"explanation_id": explanation.pk} | (
            {} if explanation.done else waiting_fields(gettext_noop("Explaining the verdict"))
        )
    if turn.mode != Mode.SOLVE:
        return {}
    if not submission and len(problems) != 1:
        raise ValidationError({"mode": _("Attach exactly one problem to have it solved.")})
    if policy.solutions_forbidden(user):
        raise PermissionDenied(_(NO_SOLVING))
    draft = turn.source or (submission.source if submission else "")
    solve = actions.solve(user, problems[-1], turn.language, Help.FULL, draft)
    return {"solve_id": solve.pk} | waiting_fields(gettext_noop("Writing and judging a program"))
