"""Mastery of every topic. It follows from the submissions each time, so a rejudge cannot make it drift."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.core.exceptions import PermissionDenied
from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from accounts.models import User, Visitor
from aiassist.history import judged_work
from aiassist.knowledge.shipped import readers_language, without_twins
from aiassist.models import Document
from aiassist.study.formula import Record, State, state_of, value_of
from aiassist.study.records import records_of
from contests.standpoint import standpoint_of
from problems.models import Problem, Tag
from problems.topics import TOPICS, lineage


@dataclass(frozen=True)
class Mastery:
    """Of a topic with all those below it."""

    value: float | None
    solved: int
    tried: int  # the solved ones too
    problems: int
    failures: int = 0
    helped: int = 0  # problems
    hard: int = 0  # problems that are unsolved, or took several tries or much help

    @property
    def state(self) -> State:
        return state_of(self.value)

    @property
    def percent(self) -> int:
        return round(100 * (self.value or 0))


class Survey:
    """What one user can see of the topics, and has done in them. Each part is read once, when it is first needed.

    It is empty while they sit an exam or a contest: even a count could tell the topics of the tasks.
    """

    def __init__(self, user: Visitor) -> None:
        self.user = user
        self._sits = bool(standpoint_of(user).sitting_since)

    @cached_property
    def records(self) -> dict[int, Record]:
        return records_of(self.user, self.user) if isinstance(self.user, User) and not self._sits else {}

    @cached_property
    def tagged(self) -> dict[str, set[int]]:
        """The problems that carry each topic itself."""
        return _by_topic(() if self._sits else _tags(Problem.objects.visible_to(self.user)))

    @cached_property
    def noted(self) -> dict[str, set[int]]:
        """The same for documents. A shipped note and its translation are one."""
        if self._sits:
            return {}
        rows = without_twins(Document.objects.visible_to(self.user), readers_language()).values_list("topics", "pk")
        return _by_topic((topic, pk) for topics, pk in rows for topic in topics)

    @cached_property
    def mastery(self) -> dict[str, Mastery]:
        return _mastery(self.records, self.tagged)

    @cached_property
    def weak(self) -> list[str]:
        return _weakest(self.mastery, self.records, self.tagged)


def check_may_study(user: Visitor) -> None:
    if standpoint_of(user).sitting_since:
        raise PermissionDenied(_("The map and your study plans are closed while you sit an exam or a contest."))


def mastery_of(user: Visitor) -> dict[str, Mastery]:
    return Survey(user).mastery


def weak_topics(user: Visitor, limit: int = 5) -> list[str]:
    """The weakest first."""
    return list(weaknesses(user, user))[:limit] if isinstance(user, User) else []


def weaknesses(
    student: User, asker: User, since: datetime | None = None, most: int | None = None
) -> dict[str, Mastery]:
    """The weakest first. It reads only the problems that were tried, so `problems` counts no others."""
    if standpoint_of(asker).sitting_since:
        return {}
    records = records_of(student, asker, since, most)
    tagged = _by_topic(_tags(list(records) if most else judged_work(student, asker).order_by().values("problem")))
    mastery = _mastery(records, {topic: problems & records.keys() for topic, problems in tagged.items()})
    return {name: mastery[name] for name in _weakest(mastery, records, tagged)}


def rolled_up(by_topic: Mapping[str, set[int]]) -> dict[str, set[int]]:
    """Each topic also gets what belongs to those below it."""
    whole: dict[str, set[int]] = {name: set() for name in TOPICS}
    for topic, members in by_topic.items():
        for name in lineage(topic):
            whole[name] |= members
    return whole


def _tags(problems: Iterable[Any]) -> Iterable[tuple[str, int]]:
    return Tag.objects.filter(problem__in=problems).order_by().values_list("topic", "problem")


def _by_topic(pairs: Iterable[tuple[str, int]]) -> dict[str, set[int]]:
    found = defaultdict(set)
    for topic, pk in pairs:
        if topic in TOPICS:
            found[topic].add(pk)
    return dict(found)


def _mastery(records: Mapping[int, Record], tagged: Mapping[str, set[int]]) -> dict[str, Mastery]:
    def of(name: str, problems: set[int]) -> Mastery:
        own = [records[pk] for pk in problems if pk in records]
        return Mastery(
            value_of(own, is_category=not TOPICS[name].parent),
            solved=sum(it.solved for it in own),
            tried=len(own),
            problems=len(problems),
            failures=sum(it.failures for it in own),
            helped=sum(bool(it.help) for it in own),
            hard=sum(it.was_hard for it in own),
        )

    return {name: of(name, problems) for name, problems in rolled_up(tagged).items()}


def _weakest(
    mastery: Mapping[str, Mastery], records: Mapping[int, Record], tagged: Mapping[str, set[int]]
) -> list[str]:
    """A parent that is weak only through its children would say the same thing twice."""
    weak = [name for name in TOPICS if mastery[name].state == State.WEAK and records.keys() & tagged.get(name, ())]
    return sorted(weak, key=lambda name: (mastery[name].value, -mastery[name].failures))
