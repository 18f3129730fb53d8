"""Choose the topics of a plan, and the problems of each."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import zip_longest

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from aiassist.study.formula import State
from aiassist.study.mastery import Survey
from aiassist.study.order import all_prerequisites, depth_of, learning_order
from problems.models import Problem
from problems.topics import TOPICS, title_of, with_descendants

MOST_AIMS = 5
MOST_WEAK = 3
MOST_TOPICS = 7
OUTGROWN_DEPTH = 3  # a topic so far below the deepest that someone knows would bore them
RANKS = {"easy": 0, "": 1, "medium": 1, "hard": 2}


class Role(StrEnum):
    CHOSEN = "chosen"
    WEAK = "weak"
    PREREQUISITE = "prerequisite"
    START = "start"
    NEXT = "next"


_WHY = {
    Role.CHOSEN: gettext_noop("You chose this topic."),
    Role.WEAK: gettext_noop("This is one of your weak topics."),
    Role.PREREQUISITE: gettext_noop("You need this for “{needed_by}”."),
    Role.START: gettext_noop("This is a good place to start."),
    Role.NEXT: gettext_noop("You are ready for this topic."),
}


@dataclass(frozen=True)
class Step:
    topic: str
    role: Role
    needed_by: str = ""

    @property
    def why(self) -> str:
        return _(_WHY[self.role]).format(needed_by=title_of(self.needed_by))


class Chooser:
    def __init__(self, survey: Survey) -> None:
        self._survey, self._mastery = survey, survey.mastery
        self._solved = {pk for pk, record in survey.records.items() if record.solved}
        visible = Problem.objects.visible_to(survey.user).order_by()
        self._ranks = {pk: RANKS[difficulty] for pk, difficulty in visible.values_list("pk", "difficulty")}
        shown = {name for name, it in self._mastery.items() if it.state in (State.LEARNING, State.STRONG)}
        # Whoever solves shortest paths need not prove that they can write a loop.
        self._known = shown.union(*map(all_prerequisites, shown)) - set(survey.weak)
        self._reach = max(map(depth_of, shown), default=0)
        self._demands: dict[int, int] = defaultdict(int)  # the depth of each problem's deepest unknown topic
        for topic in survey.tagged.keys() - self._known:
            for pk in survey.tagged[topic]:
                is_easy = self._ranks.get(pk) == 0  # then it may look one step ahead, as A + B does to arithmetic
                self._demands[pk] = max(self._demands[pk], depth_of(topic) - is_easy)

    def aims(self, chosen: Sequence[str]) -> list[Step]:
        """The chosen topics or else the weak ones, with the nearest of their unmet prerequisites."""
        weak = [name for name in self._survey.weak if self._has_material(name)][:MOST_WEAK]
        steps = self._parts_of(chosen) if chosen else [Step(name, Role.WEAK) for name in weak]
        aimed = [step.topic for step in steps]
        unmet = {need: name for name in reversed(aimed) for need in all_prerequisites(name) - self._known - {*aimed}}
        nearest = sorted(unmet, key=lambda name: (name not in self._survey.weak, -learning_order()[name]))
        useful = [name for name in nearest if self._is_within_reach(name) or name in self._survey.noted]
        return [*steps, *(Step(name, Role.PREREQUISITE, unmet[name]) for name in useful)][:MOST_TOPICS]

    def following(self, steps: Sequence[Step]) -> Step | None:
        """The best topic whose prerequisites are met, or among `steps`. One with nothing to solve bars no way."""
        left = {name for name in self._survey.tagged if self._is_within_reach(name)} - {it.topic for it in steps}
        outgrown = {name for name in left if depth_of(name) < self._reach - OUTGROWN_DEPTH}
        unmet = left - self._known - outgrown

        def preference(name: str) -> tuple[bool, ...]:
            return self._mastery[name].state == State.STRONG, name in outgrown, name in self._known

        ready = [name for name in learning_order() if name in left and not all_prerequisites(name) & unmet]
        return Step(min(ready, key=preference), Role.NEXT if self._solved else Role.START) if ready else None

    def problems_for(self, step: Step) -> list[int]:
        """Unsolved ones, the best choice first: those begun, then one of each difficulty in turn."""
        unsolved = sorted(self._unsolved(step.topic))
        begun = [pk for pk in unsolved if pk in self._survey.records]
        fresh = [pk for pk in unsolved if pk not in self._survey.records]
        fitting = [pk for pk in fresh if self._demands[pk] <= depth_of(step.topic)]
        # A hard problem is no way to meet a topic.
        ranks = [[pk for pk in fitting if self._ranks[pk] == rank] for rank in range(3)]
        late = [] if self._mastery[step.topic].solved else ranks.pop()
        spread = [pk for turn in zip_longest(*ranks) for pk in turn if pk]
        others = sorted(fresh, key=self.rank_of) if step.role in (Role.CHOSEN, Role.WEAK) else []
        return list(dict.fromkeys([*begun[:2], *spread, *late, *begun, *others]))

    def rank_of(self, problem: int) -> int:
        return self._ranks[problem]

    def _parts_of(self, chosen: Sequence[str]) -> list[Step]:
        """A category stands for the topics in it. The chosen ones take turns, so that each gets a place."""

        def parts(name: str) -> list[str]:
            def preference(part: str) -> tuple[bool, bool, bool, int]:
                is_strong = self._mastery[part].state == State.STRONG
                return part != name, is_strong, not self._unsolved(part), learning_order()[part]

            return sorted(filter(self._has_material, with_descendants(name)), key=preference)

        names = dict.fromkeys(name for turn in zip_longest(*map(parts, chosen)) for name in turn if name in TOPICS)
        return [Step(name, Role.CHOSEN) for name in names][:MOST_AIMS]

    def _unsolved(self, topic: str) -> set[int]:
        return {pk for pk in self._survey.tagged.get(topic, ()) if pk in self._ranks} - self._solved

    def _has_material(self, topic: str) -> bool:
        return topic in self._survey.noted or bool(self._unsolved(topic))

    def _is_within_reach(self, topic: str) -> bool:
        return any(self._demands[pk] <= depth_of(topic) for pk in self._unsolved(topic))
