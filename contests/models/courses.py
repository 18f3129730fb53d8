"""A course, and the people in it."""

from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy, pgettext_lazy

from accounts.models import User, Visitor
from contests.models.watched import Watched, WatchedQuerySet


class CourseRole(models.TextChoices):
    TEACHER = "teacher", gettext_lazy("Teacher")  # changes the course, its roster and its work
    ASSISTANT = (
        "assistant",
        pgettext_lazy("course", "Assistant"),
    )  # sees what a teacher sees; grades, comments and answers
    STUDENT = "student", gettext_lazy("Student")


STAFF = (CourseRole.TEACHER, CourseRole.ASSISTANT)


class CourseQuerySet(WatchedQuerySet["Course"]):
    """The visibility rule for courses. A superuser teaches them all."""

    def visible_to(self, user: Visitor) -> "CourseQuerySet":
        return self._where(user, *CourseRole)

    def staffed_by(self, user: Visitor) -> "CourseQuerySet":
        return self._where(user, *STAFF)

    def managed_by(self, user: Visitor) -> "CourseQuerySet":
        return self._where(user, CourseRole.TEACHER)

    def _where(self, user: Visitor, *roles: CourseRole) -> "CourseQuerySet":
        from contests.standpoint import standpoint_of

        if user.is_superuser:
            return self.all()
        return self.filter(pk__in=[course for course, role in standpoint_of(user).roles.items() if role in roles])


class Course(Watched):
    name = models.CharField(max_length=200)
    term = models.CharField(max_length=80, blank=True, help_text=gettext_lazy("Such as “Spring 2027”."))
    description = models.TextField(blank=True, max_length=20_000, help_text=gettext_lazy("Markdown."))
    join_code = models.CharField(max_length=32, unique=True, null=True, blank=True, editable=False)  # null: closed
    archived = models.BooleanField(
        default=False, help_text=gettext_lazy("Its work can still be read, but no longer handed in.")
    )
    created_at = models.DateTimeField(auto_now_add=True)

    objects = CourseQuerySet.as_manager()

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"{self.name}, {self.term}" if self.term else self.name

    def students(self) -> models.QuerySet[User]:
        return User.objects.filter(memberships__course=self, memberships__role=CourseRole.STUDENT)


class Membership(Watched):
    course = models.ForeignKey(Course, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=16, choices=CourseRole, default=CourseRole.STUDENT)
    # As the course lists them. An account's own name and address are not a teacher's to change.
    name = models.CharField(max_length=301, blank=True, default="")
    email = models.EmailField(blank=True, default="")
    student_id = models.CharField(gettext_lazy("student ID"), max_length=64, blank=True)  # the school's
    section = models.CharField(max_length=64, blank=True)
    joined_at = models.DateTimeField(auto_now_add=True)

    objects = WatchedQuerySet["Membership"].as_manager()

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["user", "course"], name="one_membership_per_course")]

    def __str__(self) -> str:
        return f"{self.user} in {self.course}"

    @property
    def display_name(self) -> str:
        return self.name or self.user.get_full_name() or self.user.username
