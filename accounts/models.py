"""The people who use a site."""

from typing import Any

from django.contrib.auth.models import AbstractUser, AnonymousUser
from django.db import models


class Role(models.TextChoices):
    STUDENT = "student"
    TEACHER = "teacher"


class User(AbstractUser):
    """A teacher works on their own problems in the admin. A superuser runs the site, and sees everything."""

    role = models.CharField(max_length=16, choices=Role, default=Role.STUDENT)

    @property
    def is_teacher(self) -> bool:
        return self.role == Role.TEACHER or self.is_superuser

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.is_staff = self.is_teacher
        super().save(*args, **kwargs)


Visitor = User | AnonymousUser
