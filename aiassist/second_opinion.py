"""Ask a model about a judged program: what it is told, and what it is asked for."""

import functools
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from django.utils.translation import gettext as _

from aiassist import history, prompting, rules
from aiassist.case import Case
from aiassist.knowledge.citing_explanations import Passage
from aiassist.llm.client import ask_in_step
from aiassist.models import Explanation
from aiassist.opinion.form import schema_for
from aiassist.opinion.reading import Opinion, read_opinion
from aiassist.profile import profile_of
from problems.models import Problem
from problems.topics import TOPICS

ANSWER_TOKENS = 900
MOST_GUARD_NOTES = 5
MOST_TOPICS_OFFERED = 24


def diagnose(job: Explanation, case: Case, with_fix: bool, passages: Sequence[Passage] = ()) -> Opinion:
    """Raises ModelFailed."""
    topics = topics_on_offer(case.problem)
    facts = _facts(job, case) | {"topics": topics, "with_fix": with_fix, "notes": passages}
    messages = prompting.in_askers_language(prompting.messages_for("explanation", case.problem, case.language, **facts))
    secrets = [job.evidence.mended_source] if job.evidence and job.evidence.mended_source else []
    read = functools.partial(read_opinion, case, messages, secrets)
    # A teacher's template may leave the passages out.
    given = [number for number, it in enumerate(passages, 1) if it.title[:40] in messages[-1]["content"]]
    schema = schema_for(topics, with_fix, given)
    opinion = ask_in_step(job, _("Asking the model"), job.user, messages, read, ANSWER_TOKENS, schema)
    return replace(opinion, notes=[number for number in opinion.notes if number in given])


def topics_on_offer(problem: Problem) -> list[str]:
    """The whole dictionary would crowd a small model's context. Any of its names is still taken in an answer."""
    own = [TOPICS[tag.topic] for tag in problem.tags.all() if tag.topic in TOPICS]
    categories = [topic.name for topic in TOPICS.values() if not topic.parent]
    near = [topic.name for topic in TOPICS.values() if topic.parent and any(topic.parent == it.parent for it in own)]
    return list(dict.fromkeys([*(topic.name for topic in own), *categories, *near]))[:MOST_TOPICS_OFFERED]


def _facts(job: Explanation, case: Case) -> dict[str, Any]:
    remarks = {finding.message for finding in case.findings}
    # Only what is tied to the source: a model takes "line 1 of the output" for a line of the program.
    told = [issue for issue in rules.diagnose(case).issues if issue.line and issue.message not in remarks]
    return {
        "case": case,
        "known": "\n".join(f"Line {issue.line}: {issue.message}" for issue in told),
        "guard_notes": "\n".join(
            f"Line {note.line}: {note.message}" if note.line else note.message
            for note in case.findings[:MOST_GUARD_NOTES]
        ),
        # Not the row itself: it holds the edit, which a template must not be able to reach.
        "findings": job.evidence.issues if job.evidence else [],
        "example": job.evidence.counterexample if job.evidence else None,
        "earlier": history.earlier_than(job.submission, job.user),
        "profile": profile_of(job.submission.user, job.user).text,
    }
