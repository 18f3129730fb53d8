"""What a check found, as far as the reader may see the submissions. A match with nobody on one side is not there."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import User
from contests.names import listed_name
from contests.work_roles import require_staff
from judge.models import Submission
from judge.similarity.tokens import line_range
from teaching.models import SimilarityCheck

CAUTION = gettext_lazy(
    "This is evidence, not a verdict. Programs can be alike because the task leaves little choice, or because both "
    "follow a lecture or a book. Read the code, and talk to the students, before you conclude anything."
)


class Author(NamedTuple):
    """These sort by who submitted first."""

    submitted_at: datetime
    submission: int
    username: str
    name: str
    language: str
    earlier_course: str  # empty for this work's own students


class Likeness(NamedTuple):
    id: int
    problem: int
    score: float
    groups: list[list[Author]]  # two, or one; the programs of a group have the same tokens


class Shared(NamedTuple):
    """The first and the last line of a passage, on each side."""

    first: tuple[int, int]
    second: tuple[int, int]
    tokens: int


@dataclass(frozen=True)
class Pair:
    likeness: Likeness
    authors: list[Author]  # the two, by who submitted first
    sources: list[str]
    passages: list[Shared]


def matches_of(actor: User, check: SimilarityCheck, **only: int) -> list[Likeness]:
    """By task, and then the most alike first. `only` may name a `problem` or a `pk`."""
    require_staff(actor, check.contest)
    members, found = _members(actor, check), []
    for pk, problem, score, *sides in check.matches.filter(**only).values_list(
        "pk", "problem", "score", "left", "right"
    ):
        groups = sorted(members[it] for it in set(sides))
        authors = [it for group in groups for it in group]
        if all(groups) and len(authors) > 1 and not all(it.earlier_course for it in authors):
            found.append(Likeness(pk, problem, score, groups))
    return found


def pair_of(actor: User, check: SimilarityCheck, match: int, wanted: list[int]) -> Pair | None:
    """`wanted` names up to two submissions of its groups. For the rest, those who submitted first are shown."""
    if not (found := matches_of(actor, check, pk=match)):
        return None
    [likeness], row = found, check.matches.get(pk=match)
    authors = _two_of(likeness.groups, wanted)
    programs = check.programs.select_related("submission")
    first, second = (programs.get(submission=it.submission) for it in authors)
    passages = []
    for left, right, length in row.passages:
        here, there = (left, right) if first.group == row.left else (right, left)
        passages.append(Shared(line_range(first.lines, here, length), line_range(second.lines, there, length), length))
    return Pair(likeness, authors, [first.submission.source, second.submission.source], sorted(passages))


def _two_of(groups: list[list[Author]], wanted: list[int]) -> list[Author]:
    def choose(among: list[Author]) -> Author:
        return min(among, key=lambda it: it.submission not in wanted)

    one = choose(groups[0])
    others = [it for it in groups[-1] if it != one]
    other = choose(sorted(others, key=lambda it: bool(one.earlier_course and it.earlier_course)))
    if not {one.submission, other.submission}.issuperset(wanted):
        raise ValidationError({"submission": _("Name at most one submission from each side of this match.")})
    return sorted([one, other])


def _members(actor: User, check: SimilarityCheck) -> dict[int, list[Author]]:
    group_of = dict(check.programs.values_list("submission", "group"))
    visible = Submission.objects.visible_to(actor).filter(pk__in=check.programs.values("submission"))
    # Their own are left out: an assistant may have been a student of an earlier course.
    rows = visible.exclude(user=actor).annotate(listed=listed_name()).order_by("created_at", "id")
    person, place = ("user__username", "listed"), ("name", "term")
    columns = "created_at", "id", *person, "language", "contest", *(f"contest__course__{it}" for it in place)
    members = defaultdict(list)
    for at, pk, username, name, language, contest, *course in rows.values_list(*columns):
        earlier = "" if contest == check.contest_id else ", ".join(filter(None, course))
        members[group_of[pk]].append(Author(at, pk, username, name or "", language, earlier))
    return members
