"""Turn a model's reply into an opinion that a student may read, or refuse it."""

import string
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from aiassist.case import Case
from aiassist.diagnosis import Issue, Origin, Severity
from aiassist.llm.client import Messages
from aiassist.llm.errors import BadReply
from aiassist.llm.replies import Reply, refuse_circling, storable_text
from aiassist.no_code import without_code
from aiassist.opinion import fix
from aiassist.opinion.agreement import contradicts_verdict, only_praises
from aiassist.opinion.complexity import notation_in
from aiassist.opinion.form import MOST_ITEMS, Answer, items_of, read_answer
from aiassist.opinion.relevance import Relevance
from judge.engine.verdicts import Verdict
from problems.topics import find_topic

TEXT_LIMIT_CHARS = 700
NO_WORDS = gettext_noop("The model's answer held no explanation in words.")
ECHO = gettext_noop("The model's answer only repeated the question.")
ASTRAY = gettext_noop("The model's answer was not about this program.")
CONTRADICTION = gettext_noop("The model's answer contradicted the verdict.")


@dataclass(frozen=True)
class Opinion:
    summary: str
    issues: list[Issue]
    time_complexity: str
    space_complexity: str
    topics: list[str]
    suggestions: list[str]
    edits: dict[int, str]  # never shown
    notes: list[int]  # the numbers of the passages that it says it drew on


def read_opinion(case: Case, messages: Messages, secrets: Sequence[str], reply: Reply) -> Opinion:
    answer = read_answer(reply.whole())  # repair would close a reply that was cut off, and hide the loss
    edits = fix.edits_in(answer.fix, case.source)
    reader = _Reader(case, Relevance(case, messages), [*secrets, *fix.texts_in(answer.fix), *edits.values()])
    summary, issues = reader.prose(answer.summary), reader.issues(answer)
    if objection := reader.objection_to(summary):
        raise BadReply(objection)
    if not reader.relevance.has_a_bearing(summary) and not any(issue.line for issue in issues):
        raise BadReply(_(ASTRAY))
    topics = (find_topic(name) for name in items_of(answer.topics) if isinstance(name, str))
    suggestions = (reader.remark(text) for text in items_of(answer.suggestions) if isinstance(text, str))
    return Opinion(
        summary,
        issues,
        notation_in(answer.time),
        notation_in(answer.space),
        _first_few(topic.name for topic in topics if topic),
        _first_few(filter(None, suggestions)),
        edits,
        [int(it) for it in map(str, items_of(answer.notes)) if len(it) == 1 and it in string.digits],
    )


def _first_few(texts: Iterable[str]) -> list[str]:
    found: dict[str, None] = {}
    for text in texts:
        found[text] = None
        if len(found) == MOST_ITEMS:
            break
    return list(found)


@dataclass(frozen=True)
class _Reader:
    case: Case
    relevance: Relevance
    secrets: list[str]

    def prose(self, text: str) -> str:
        prose = " ".join(without_code(storable_text(text), self.case.source, secrets=self.secrets).split())
        refuse_circling(prose)
        return Truncator(prose).chars(TEXT_LIMIT_CHARS)

    def objection_to(self, prose: str) -> str:
        if not prose:
            return _(NO_WORDS)
        if contradicts_verdict(prose, self.case) or only_praises(prose, self.case):
            return _(CONTRADICTION)
        if self.relevance.is_echo(prose):
            return _(ECHO)
        return _(ASTRAY) if self.relevance.is_astray(prose) else ""

    def remark(self, text: str) -> str:
        """A bad one is dropped, where a bad summary costs the whole answer."""
        return "" if self.objection_to(prose := self.prose(text)) else prose

    def issues(self, answer: Answer) -> list[Issue]:
        found: dict[str, Issue] = {}
        for claim in answer.claims:
            if message := self.remark(claim.message):
                # The judge has found no error in an accepted program, whatever the model thinks.
                severity = Severity.INFO if self.case.verdict == Verdict.AC else claim.severity
                line = self.case.real_line(claim.line)
                found.setdefault(message, Issue(message, self.remark(claim.hint), line, severity, origin=Origin.MODEL))
            if len(found) == MOST_ITEMS:
                break
        return list(found.values())
