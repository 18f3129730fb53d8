"""Put a profile together from a student's latest submissions. It reads a fixed number of rows, however many exist."""

from dataclasses import dataclass
from datetime import datetime

from django.utils import timezone

from accounts.models import User
from aiassist.history import judged_work
from aiassist.models import ProfileClearing
from aiassist.profile import errors
from aiassist.profile.habit import LEAST_TIMES, Habit
from aiassist.profile.style import style_of
from aiassist.study.mastery import weaknesses

MOST_SUBMISSIONS = 200
MOST_TOPICS = 4


@dataclass(frozen=True)
class Profile:
    cleared_at: datetime | None
    submissions: int  # how many it rests on
    errors: list[Habit]
    style: list[Habit]
    weak_topics: list[Habit]

    @property
    def parts(self) -> dict[str, list[Habit]]:
        return {"Recurring errors": self.errors, "Style": self.style, "Weak topics": self.weak_topics}

    @property
    def text(self) -> str:
        """All that a model is told of it."""
        return "\n".join(f"{name}: {'; '.join(map(str, habits))}." for name, habits in self.parts.items() if habits)


def profile_of(student: User, asker: User) -> Profile:
    """It rests on nothing that `asker` may not see."""
    cleared_at = ProfileClearing.objects.filter(user=student).values_list("cleared_at", flat=True).first()
    work = judged_work(student, asker)
    work = work.filter(created_at__gt=cleared_at) if cleared_at else work
    rows = list(work.only("user", "problem", "verdict")[:MOST_SUBMISSIONS])
    repeated = errors.failed_verdicts(rows) + errors.exceptions(rows, asker) + errors.slips(rows, asker)
    return Profile(cleared_at, len(rows), repeated, style_of(rows), _weak_topics(student, asker, cleared_at))


def clear_profile(user: User) -> None:
    ProfileClearing.objects.update_or_create(user=user, defaults={"cleared_at": timezone.now()})


def _weak_topics(student: User, asker: User, since: datetime | None) -> list[Habit]:
    weak = weaknesses(student, asker, since, MOST_SUBMISSIONS)
    habits = [Habit(name, it.hard, it.tried, "problems unsolved or hard") for name, it in weak.items()]
    return [habit for habit in habits if habit.count >= LEAST_TIMES][:MOST_TOPICS]
