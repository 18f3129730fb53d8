"""All that a topic's page, and its REST route, tell of it."""

from dataclasses import dataclass

from django.db.models import Case, QuerySet, When

from accounts.locales import listed
from aiassist.knowledge.readings import read_by, readings_for
from aiassist.models import Document
from aiassist.study.choosing import RANKS
from aiassist.study.mastery import Mastery, Survey, rolled_up
from judge.progress import with_progress
from problems.models import Problem, Tag
from problems.topics import TOPICS, Topic, label_of, with_descendants

MOST_NOTES, MOST_PROBLEMS = 8, 30


@dataclass(frozen=True)
class Entry:
    """A topic as one user finds it. The counts include the topics below it."""

    topic: Topic
    mastery: Mastery
    notes: int

    @property
    def has_material(self) -> bool:
        return bool(self.mastery.problems or self.notes)

    @property
    def learn_first(self) -> str:
        return listed(map(label_of, self.topic.prerequisites))


def entries_in(survey: Survey) -> dict[str, Entry]:
    notes = rolled_up(survey.noted)
    return {name: Entry(topic, survey.mastery[name], len(notes[name])) for name, topic in TOPICS.items()}


def notes_on(survey: Survey, name: str) -> list[Document]:
    """Its own come first. Each says in `read` whether the user has opened it."""
    below = with_descendants(name)
    names = [it for it in TOPICS if it in below]
    found = readings_for(survey.user, names, each=MOST_NOTES)
    notes = list(dict.fromkeys([*found[name], *(note for it in names for note in found[it][:1])]))[:MOST_NOTES]
    read = read_by(survey.user)
    for note in notes:
        vars(note)["read"] = note.pk in read
    return notes


def problems_on(survey: Survey, name: str) -> QuerySet[Problem]:
    """Those begun come first and those solved last; then the easiest first."""
    tagged = Tag.objects.filter(topic__in=with_descendants(name)).values("problem")
    problems = with_progress(Problem.objects.visible_to(survey.user).filter(pk__in=tagged), survey.user)
    rank = Case(*(When(difficulty=difficulty, then=rank) for difficulty, rank in RANKS.items()))
    problems = problems.only("slug", "title", "difficulty", "published").prefetch_related("tags")
    return problems.order_by("solved", "-attempted", rank, "pk")[:MOST_PROBLEMS]  # type: ignore[misc]
