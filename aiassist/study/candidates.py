"""The readings and problems that a plan is made of. Code picks them, so a model cannot invent one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts.models import Visitor
from aiassist.knowledge.readings import read_by, readings_for
from aiassist.models import Document
from aiassist.study.choosing import MOST_AIMS, MOST_TOPICS, Chooser, Role, Step
from aiassist.study.mastery import Survey, check_may_study
from aiassist.study.order import all_prerequisites, learning_order
from problems.models import Problem
from problems.topics import find_topic, label_of

USUAL_ITEMS, MOST_ITEMS = 10, 15
USUAL_PROBLEMS = 3  # of a topic, unless the plan would be short


@dataclass(frozen=True)
class Candidate:
    key: str  # "problem:SLUG" or "reading:ID"
    kind: Literal["reading", "problem"]
    step: Step
    title: str
    problem: Problem | None = None
    document: Document | None = None

    @property
    def topic(self) -> str:
        return self.step.topic

    @property
    def topic_label(self) -> str:
        return label_of(self.topic)

    @property
    def role(self) -> Role:
        return self.step.role

    @property
    def why(self) -> str:
        return self.step.why


def candidates_for(user: Visitor, topics: Sequence[str] = ()) -> list[Candidate]:
    """In prerequisite order; in a topic, the reading and then problems of rising difficulty."""
    check_may_study(user)
    return candidates_in(Survey(user), named_topics(topics))


def named_topics(spellings: Sequence[str]) -> list[str]:
    names = []
    for spelling in spellings:
        if not (topic := find_topic(spelling)):
            raise ValidationError({"topics": _("There is no topic {name}.").format(name=repr(spelling[:80]))})
        names.append(topic.name)
    if len(set(names)) > MOST_AIMS:
        raise ValidationError({"topics": _("A plan can aim at {count} topics at most.").format(count=MOST_AIMS)})
    return list(dict.fromkeys(names))


def candidates_in(survey: Survey, chosen: Sequence[str] = ()) -> list[Candidate]:
    chooser = Chooser(survey)
    steps = chooser.aims(chosen)
    aimed = len(steps)
    while not chosen and len(steps) < MOST_TOPICS and (step := chooser.following(steps)):
        steps.append(step)
    readings = _readings(survey.user, steps)
    offered = {step: chooser.problems_for(step) for step in steps}
    shares = _shares(steps, aimed, _kept_for_last(offered, steps[:aimed]), readings)
    problems = Problem.objects.only("slug", "title", "difficulty").in_bulk(pk for it in shares.values() for pk in it)

    def candidates(step: Step) -> Iterator[Candidate]:
        if note := readings.get(step):
            yield Candidate(f"reading:{note.pk}", "reading", step, note.title, document=note)
        for pk in sorted(problems.keys() & shares[step], key=lambda pk: (chooser.rank_of(pk), pk)):
            problem = problems[pk]
            yield Candidate(f"problem:{problem.slug}", "problem", step, problem.title, problem)

    # What only fills a short plan comes after its aims.
    urgent = {name for step in steps[:aimed] for name in (step.topic, *all_prerequisites(step.topic))}
    ordered = sorted(shares, key=lambda step: (step.topic not in urgent, learning_order()[step.topic]))
    return [it for step in ordered for it in candidates(step)]


def _readings(user: Visitor, steps: Sequence[Step]) -> dict[Step, Document]:
    """The best of each topic that is neither read nor taken."""
    found = readings_for(user, [step.topic for step in steps])
    taken = read_by(user)
    readings = {}
    for step in steps:
        if document := next((it for it in found.get(step.topic, ()) if it.pk not in taken), None):
            readings[step] = document
            taken.add(document.pk)
    return readings


def _kept_for_last(offered: dict[Step, list[int]], aims: Sequence[Step]) -> dict[Step, list[int]]:
    """A problem that needs several of the aims belongs to the last of them, and so comes after all their readings."""
    in_order = sorted(aims, key=lambda step: learning_order()[step.topic])
    last = {pk: step for step in in_order for pk in offered[step]}
    return {step: [pk for pk in problems if last.get(pk, step) == step] for step, problems in offered.items()}


def _shares(
    steps: Sequence[Step], aimed: int, offered: dict[Step, list[int]], readings: dict[Step, Document]
) -> dict[Step, list[int]]:
    """Deal problems to the first `aimed` steps in turn. The others join only while the plan is short."""
    shares: dict[Step, list[int]] = {step: [] for step in steps[:aimed]}

    def size() -> int:
        return sum(len(share) + (step in readings) for step, share in shares.items())

    def deal(among: Sequence[Step], turns: int, up_to: int) -> None:
        for step in [*among] * turns:
            taken = {pk for share in shares.values() for pk in share}
            if size() < up_to and (pk := next((pk for pk in offered[step] if pk not in taken), None)):
                shares[step].append(pk)

    deal(steps[:aimed], 1, MOST_ITEMS)
    deal([step for step in shares if step.role != Role.PREREQUISITE], USUAL_PROBLEMS - 1, MOST_ITEMS)
    for step in steps[aimed:]:
        if size() < USUAL_ITEMS:
            shares[step] = []
            deal([step], USUAL_PROBLEMS - 1, MOST_ITEMS)
    deal(list(shares), USUAL_ITEMS, USUAL_ITEMS)
    return shares
