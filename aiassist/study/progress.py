"""Plans as their user sees them now: ticked off, and without what has been hidden since."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Q

from accounts.models import User
from aiassist.knowledge.readings import in_readers_language, read_by
from aiassist.models import Document, Plan, PlanItem
from aiassist.study.choosing import Role, Step
from judge.progress import with_progress
from problems.models import Problem
from problems.topics import title_of


@dataclass(frozen=True)
class Item:
    topic: str
    why: str
    model_reason: str
    done: bool
    problem: Problem | None
    document: Document | None

    @property
    def kind(self) -> str:
        return "problem" if self.problem else "reading"

    @property
    def topic_title(self) -> str:
        return title_of(self.topic)

    @property
    def title(self) -> str:
        return self.problem.title if self.problem else self.document.title if self.document else ""


@dataclass(frozen=True)
class Progress:
    plan: Plan
    items: list[Item]

    @property
    def done(self) -> int:
        return sum(item.done for item in self.items)

    @property
    def next(self) -> Item | None:
        return next((item for item in self.items if not item.done), None)


def progress_of(user: User, plans: Sequence[Plan]) -> list[Progress]:
    """The caller has found the plans through `visible_to`."""
    rows = PlanItem.objects.filter(plan__in=plans)
    visible = Problem.objects.visible_to(user).filter(pk__in=rows.values("problem"))
    problems = with_progress(visible.only("slug", "title", "difficulty"), user).in_bulk()
    documents, read = in_readers_language(user, rows.values("document")), read_by(user)
    items: dict[int, list[Item]] = {plan.pk: [] for plan in plans}
    for row in rows.filter(Q(problem__in=problems) | Q(document__in=documents)):
        problem, document = problems.get(row.problem_id), documents.get(row.document_id or 0)
        done = vars(problem)["solved"] if problem else row.document_id in read
        why = Step(row.topic, Role(row.role), row.needed_by).why
        items[row.plan_id].append(Item(row.topic, why, row.model_reason, done, problem, document))
    return [Progress(plan, items[plan.pk]) for plan in plans]
