"""The chat. Its scripts get conversations and turns from the REST API."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.models import User
from aiassist import policy
from aiassist.chat.actions import MOST_PROBLEMS, TITLE_CHARS
from aiassist.chat.modes import WAYS, Mode
from aiassist.chat.rule import refuse_sitters
from aiassist.chat.tools import TOOLS
from aiassist.llm import budget
from aiassist.llm.providers import NO_MODEL
from aiassist.models import Conversation
from judge.availability import offered_languages
from judge.engine.languages import LANGUAGES
from judge.errors import TooMany
from judge.models import Submission
from judge.wording import verdict_names
from ojsite.api.study.chat_shapes import ConversationSerializer
from ojsite.pages.account import SignedInRequest
from problems.models import Problem

# What each mode does, and what it needs.
ABOUT: dict[str, tuple[str, str]] = {
    Mode.CHAT: (
        gettext_noop("Answers from the library, the problems and your record, and can run code."),
        gettext_noop("It needs a question."),
    ),
    Mode.DIAGNOSE: (
        gettext_noop("Talks through why your program got its verdict."),
        gettext_noop("Attach a problem that you have submitted to."),
    ),
    Mode.WRITE_UP: (
        gettext_noop("Turns your accepted program into a short write-up."),
        gettext_noop("Attach a problem that you have solved."),
    ),
    Mode.WEAK_POINTS: (
        gettext_noop("Reads your record, and says what to work on."),
        gettext_noop("It needs a few submissions."),
    ),
    Mode.PLAN: (
        gettext_noop("Saves a plan of readings and problems, with reasons."),
        gettext_noop("Name some topics, or leave them to the site."),
    ),
    Mode.SOLVE: (
        gettext_noop("Writes a program, and repairs it against the judge."),
        gettext_noop("Attach exactly one problem."),
    ),
}


@login_required
@never_cache
@require_safe
def chat(request: SignedInRequest, pk: int | None = None) -> HttpResponse:
    refuse_sitters(user := request.user)
    own = Conversation.objects.visible_to(user)
    present = None if pk is None else get_object_or_404(own, pk=pk)
    filtered = policy.solutions_forbidden(user)
    modes = [
        {
            "name": name,
            "label": Mode(name).label,
            "does": _(does),
            "needs": _(needs),
            "question": WAYS[name].stock_question,
        }
        for name, (does, needs) in ABOUT.items()
        if not (filtered and name == Mode.SOLVE)
    ]
    data = {
        "user": user.get_username(),
        "verdicts": verdict_names(),
        "modes": modes,
        "tools": {name: _(tool.doing) for name, tool in TOOLS.items()},
        "mostProblems": MOST_PROBLEMS,
        "conversations": list(own.values("id", "title")),
        "conversation": present and ConversationSerializer(present, context={"request": request}).data,
        "start": None if present else _start(request),
    }
    context = {
        "data": data,
        "conversation": present,
        "modes": modes,
        "filtered": filtered,
        "no_model": NO_MODEL,
        "used_up": _used_up(user),
        "title_chars": TITLE_CHARS,
        "languages": offered_languages() or LANGUAGES.values(),
    }
    return render(request, "study/chat.html", context)


def _start(request: SignedInRequest) -> dict[str, Any] | None:
    """What `?mode=`, `?problem=` and `?submission=` put into the composer. A link never asks by itself."""
    mode, slug, pk = (request.GET.get(name, "") for name in ("mode", "problem", "submission"))
    if not (mode or slug or pk):
        return None
    own = Submission.objects.visible_to(request.user).filter(user=request.user)
    submission = own.filter(pk=pk).values("id", "problem__slug").first() if pk.isdecimal() and len(pk) < 19 else None
    slug = submission["problem__slug"] if submission else slug
    problems = Problem.objects.visible_to(request.user).filter(slug=slug.replace("\0", ""))
    return {
        "mode": mode if mode in WAYS else Mode.CHAT,
        "problems": list(problems.values("slug", "title")),
        "submission": submission and submission["id"],
    }


def _used_up(user: User) -> str:
    try:
        budget.check(user)
    except TooMany as refusal:
        return str(refusal)
    return ""
