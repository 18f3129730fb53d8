"""The people who use a site."""

from typing import Any

from django.contrib.auth.models import AbstractUser, AnonymousUser
from django.db import models
from django.utils.translation import gettext_lazy

from accounts.locales import locale_choices
from accounts.zones import validate_zone


class Role(models.TextChoices):
    STUDENT = "student", gettext_lazy("Student")
    TEACHER = "teacher", gettext_lazy("Teacher")


class User(AbstractUser):
    """A teacher works on their own problems in the admin. A superuser runs the site, and sees everything."""

    role = models.CharField(gettext_lazy("role"), max_length=16, choices=Role, default=Role.STUDENT)
    time_zone = models.CharField(
        gettext_lazy("time zone"),
        max_length=64,
        blank=True,
        default="",
        validators=[validate_zone],
        help_text=gettext_lazy("Empty means the site's."),
    )
    locale = models.CharField(
        gettext_lazy("language"),
        max_length=16,
        blank=True,
        default="",
        choices=locale_choices,
        help_text=gettext_lazy("Empty means the one that the browser asks for."),
    )

    @property
    def is_teacher(self) -> bool:
        return self.role == Role.TEACHER or self.is_superuser

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.is_staff = self.is_teacher
        super().save(*args, **kwargs)


Visitor = User | AnonymousUser
