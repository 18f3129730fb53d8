"""What the model is told, whether or not it calls a tool. Each part has a size, so that all fit a small context."""

import logging
from collections.abc import Iterator
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from aiassist import prompting
from aiassist.chat.desk import Desk, Note
from aiassist.chat.modes import WAYS
from aiassist.chat.reading import shown_of
from aiassist.chat.tools.my_code import submission_text
from aiassist.chat.tools.my_record import my_record
from aiassist.chat.tools.retrieve_knowledge import QUERY_CHARS, passages_for
from aiassist.chat.tools.search_problems import statement_of
from aiassist.llm.client import Messages
from aiassist.models import Explanation, Turn
from aiassist.prompting.data import shortened
from aiassist.study.mastery import weak_topics
from judge.engine.languages import LANGUAGES
from judge.queue.lease import LeaseLost
from problems.models import Problem

HISTORY_TURNS = 6
HISTORY_CHARS = 5000
NOTES_CHARS = 12_000
RESULTS_CHARS = 8000
NO_LIBRARY = gettext_noop("The library could not be searched.")

log = logging.getLogger(__name__)


class Briefing:
    def __init__(self, desk: Desk) -> None:
        self._desk, self._history = desk, _history(desk)
        desk.filters()
        self._notes = _fitted(list(_notes(desk)), NOTES_CHARS)

    def messages(self, template: str, **facts: Any) -> Messages:
        """The question is the one text that is not fenced: the model is to act on it."""
        desk, turn = self._desk, self._desk.turn
        facts |= {"notes": self._notes, "results": _fitted(desk.results, RESULTS_CHARS), "mode": turn.mode}
        facts |= {"filtered": desk.filters(), "hints_only": desk.hints_only()}
        facts |= {"language": LANGUAGES[turn.language], "problem": next(iter(desk.problems), None)}
        system = {"role": "system", "content": prompting.render("system", **facts)}
        asked = {"role": "user", "content": f"{prompting.render(template, **facts)}\n{turn.question}"}
        return [system, *self._history, asked]


def shared(texts: list[str], chars: int = RESULTS_CHARS) -> list[str]:
    """Cut to about `chars` in all. Short texts stay whole, and long ones share what is left."""
    most = chars
    for place, size in enumerate(sorted(map(len, texts))):
        if size > (most := chars // (len(texts) - place)):
            break
        chars -= size
    return [shortened(text, most) for text in texts]


def _fitted(notes: list[Note], chars: int) -> list[Note]:
    return [Note(it.label, text) for it, text in zip(notes, shared([it.text for it in notes], chars), strict=True)]


def _history(desk: Desk) -> Messages:
    """The last turns as the asker may read them now. Their problems' help levels hold for this turn too."""
    turn, rule, texts, mentioned = desk.turn, desk.rule, list[str](), set[Problem]()
    earlier = Turn.objects.visible_to(desk.user).filter(conversation=turn.conversation_id, pk__lt=turn.pk)
    for it in earlier.exclude(text="").for_reading()[:HISTORY_TURNS]:
        if sum(map(len, texts)) < HISTORY_CHARS and (text := shown_of(it, rule).text):
            mentioned.update(it.mentioned.all())
            texts[:0] = it.question, text
    turn.mentioned.add(*mentioned)
    said = enumerate(shared(texts, HISTORY_CHARS))
    return [{"role": "assistant" if place % 2 else "user", "content": text} for place, text in said]


def _notes(desk: Desk) -> Iterator[Note]:
    turn = desk.turn
    for problem in desk.problems:
        yield Note("An attached problem", f"{problem.title} (slug: {problem.slug})\n{statement_of(desk, problem)}")
    if turn.submission:
        yield Note("The student's submission", submission_text(desk, turn.submission))
    if turn.explanation:
        yield Note("What the judge found, which the student has been told", _findings(turn.explanation))
    for label, text in (("The student's program", turn.source), ("The student's own input", turn.stdin)):
        if text.strip():
            yield Note(label, text)
    if WAYS[turn.mode].with_record:
        yield Note("The student's record", my_record(desk).text)
    try:
        if passages := passages_for(desk, _query(desk)[:QUERY_CHARS]).text:
            yield Note("Readings from the library", passages)
    except LeaseLost:
        raise
    except Exception:
        log.exception("The library could not be searched for %s.", turn.key)
        desk.notice(_(NO_LIBRARY))
        yield Note("Readings from the library", NO_LIBRARY)


def _query(desk: Desk) -> str:
    """A mode's stock question says nothing of what to read."""
    turn, way = desk.turn, WAYS[desk.turn.mode]
    if turn.question != way.stock_question:
        return turn.question
    if way.with_record:
        return " ".join(weak_topics(desk.user, 3))
    return " ".join(tag.topic for problem in desk.problems for tag in problem.tags.all())


def _findings(explanation: Explanation) -> str:
    """Never its fix."""
    example = explanation.evidence.counterexample if explanation.evidence else None
    return f"{explanation.summary}\n{prompting.render('evidence', findings=explanation.all_issues, example=example)}"
