"""Create, change and delete a piece of work. A refusal names every fault by its field, and saves nothing."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import User
from contests.models import Contest, Course
from contests.models.contests import DEFAULTS
from contests.work_roles import require_teacher
from teaching.work import rules
from teaching.work.tasks import Pick, faults_of_picks, faults_of_problems, find_problems, picks_of, save_tasks


def blank_work(user: User, course: Course | None, kind: str) -> Contest:
    """What the user's new work starts from. It is not saved."""
    if not (Course.objects.managed_by(user).filter(pk=course.pk).exists() if course else user.is_teacher):
        raise PermissionDenied(_("Only teachers may set work."))
    if not course and kind != Contest.Kind.CONTEST:
        raise ValidationError({"course": _("Homework and exams belong to a course.")})
    return Contest(course=course, owner=user, kind=kind, **DEFAULTS[kind])


@transaction.atomic
def create_work(user: User, course: Course | None, kind: str, tasks: Sequence[Pick] = (), **settings: Any) -> Contest:
    return _save(user, blank_work(user, course, kind), tasks, settings)


@transaction.atomic
def change_work(user: User, contest: Contest, tasks: Sequence[Pick] | None = None, **settings: Any) -> Contest:
    """What is not given stays. Students' windows follow from the row, so new times hold at once."""
    require_teacher(user, contest)
    contest.lock()
    return _save(user, Contest.objects.get(pk=contest.pk), picks_of(contest) if tasks is None else tasks, settings)


@transaction.atomic
def delete_work(user: User, contest: Contest) -> None:
    require_teacher(user, contest)
    Contest.objects.select_for_update().get(pk=contest.pk)  # unlike `lock`, this holds back new submissions
    if count := contest.submissions.count():
        why = ngettext(
            "“{contest}” has {count:,} submission, which would be lost. Unpublish it instead.",
            "“{contest}” has {count:,} submissions, which would be lost. Unpublish it instead.",
            count,
        )
        raise ValidationError(why.format(contest=contest, count=count))
    contest.delete()


def warnings_of(contest: Contest) -> list[str]:
    """What is allowed, but may not be what the teacher wants."""
    warnings = []
    if contest.kind != Contest.Kind.HOMEWORK:
        tasks = contest.tasks.select_related("problem").defer("problem__statement", "problem__editorial")
        elsewhere = Contest.objects.filter(published=True, opens_at__lt=contest.opens_at, course=contest.course_id)
        earlier = set(elsewhere.values_list("tasks__problem", flat=True))
        if published := [str(task) for task in tasks if task.problem.published]:
            warnings.append(
                _("Anyone can read these beforehand, because they are published: {tasks}.").format(
                    tasks="; ".join(published)
                )
            )
            warnings.append(
                _("AI help on them is off for the whole site until this closes, which tells which they are.")
            )
        if known := [str(task) for task in tasks if task.problem_id in earlier and not task.problem.published]:
            warnings.append(_("Students can know these from earlier work: {tasks}.").format(tasks="; ".join(known)))
        others = Contest.objects.filter(published=True, opens_at__lt=contest.ends_at).exclude(pk=contest.pk)
        shared = set(others.filter(tasks__problem__in=tasks.values("problem")).values_list("tasks__problem", flat=True))
        if known := [str(it) for it in tasks if it.problem_id in shared - earlier and not it.problem.published]:
            warnings.append(
                _("Other work shows these to its students before this one ends: {tasks}.").format(
                    tasks="; ".join(known)
                )
            )
        if common := [str(task) for task in tasks if not task.problem.owner_id]:
            warnings.append(
                _("Every teacher of the site can read and change these: {tasks}.").format(tasks="; ".join(common))
            )
        if contest.kind == Contest.Kind.EXAM and contest.course and contest.course.join_code:
            warnings.append(_("Close the course's join code. With it, a second account can read the exam early."))
    if early := contest.submissions.filter(created_at__lt=contest.opens_at).count():
        told = ngettext(
            "{count:,} submission was made before it opens, and does not count.",
            "{count:,} submissions were made before it opens, and do not count.",
            early,
        )
        warnings.append(told.format(count=early))
    return warnings


def _save(user: User, contest: Contest, picks: Sequence[Pick], settings: dict[str, Any]) -> Contest:
    if contest.course and contest.course.archived:
        raise ValidationError(_("The course is archived, so its work cannot be changed."))
    changed = {name: value for name, value in settings.items() if value != getattr(contest, name)}
    applies = rules.settings_of(contest)
    _refuse(
        (
            name,
            _("This {kind} has no such setting as {name}.").format(kind=contest.get_kind_display().lower(), name=name),
        )
        for name in changed
        if name not in applies
    )
    vars(contest).update(changed)
    contest.clean_fields(exclude=["ends_at", "course", "owner"])

    problems, present = find_problems(user, contest, picks), {pick.problem for pick in picks_of(contest)}
    # A problem that has broken since must not keep a teacher from moving the end of a running exam.
    check_all = "languages" in changed or changed.get("published")
    unchecked = [problem for slug, problem in problems.items() if check_all or slug not in present]
    about_tasks = [*faults_of_picks(picks, problems), *faults_of_problems(contest, unchecked)]
    if contest.published and not picks:
        about_tasks.append(_("Add a problem before you publish it."))
    _refuse([*rules.faults_of(contest), *(("tasks", fault) for fault in about_tasks)])

    if "withholds_results" in changed:
        contest.released_at = None
    if contest.revealed_at and contest.due_at > timezone.now():
        contest.revealed_at = None  # it runs again, and so does its freeze
    contest.save()
    save_tasks(contest, picks, problems)
    return contest


def _refuse(faults: Iterable[rules.Fault]) -> None:
    by_field: dict[str, Any] = defaultdict(list)
    for field, message in faults:
        by_field[field].append(message)
    if by_field:
        raise ValidationError(dict(by_field))
