"""Put a profile together from a student's latest submissions. It reads a fixed number of rows, however many exist."""

from dataclasses import dataclass
from datetime import datetime

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from accounts.models import User
from aiassist.history import judged_work
from aiassist.models import ProfileClearing
from aiassist.profile import errors
from aiassist.profile.habit import LEAST_TIMES, Habit
from aiassist.profile.style import style_of
from aiassist.study.mastery import weaknesses
from problems.topics import label_of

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
        return {
            _("Recurring errors"): self.errors,
            pgettext("of programs", "Style"): self.style,
            _("Weak topics"): self.weak_topics,
        }

    @property
    def text(self) -> str:
        """All that a model is told of it."""
        line, between = _("{part}: {habits}."), pgettext("between habits", "; ")
        listed = {name: between.join(map(str, habits)) for name, habits in self.parts.items() if habits}
        return "\n".join(line.format(part=name, habits=habits) for name, habits in listed.items())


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
    unit = pgettext("counted in a profile", "problems unsolved or hard")
    habits = [Habit(label_of(name), it.hard, it.tried, unit) for name, it in weak.items()]
    return [habit for habit in habits if habit.count >= LEAST_TIMES][:MOST_TOPICS]
