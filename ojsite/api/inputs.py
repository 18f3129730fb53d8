"""Fields that requests share. They check types; the actions check everything else."""

from datetime import datetime
from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

from accounts.zones import typed_moment
from contests.models import Contest
from problems.models import Problem


class ProblemField(serializers.SlugField):
    def run_validation(self, data: Any = serializers.empty) -> Any:
        if not (slug := super().run_validation(data)):
            return None
        if problem := Problem.objects.visible_to(self.context["request"].user).filter(slug=slug).first():
            return problem
        raise serializers.ValidationError(_("There is no problem {slug}.").format(slug=repr(slug[:80])))


class MomentField(serializers.DateTimeField):
    """The plain field takes a time that the clocks skip, and moves it by an hour."""

    def enforce_timezone(self, value: datetime) -> datetime:
        return super().enforce_timezone(typed_moment(value))


class ContestField(serializers.IntegerField):
    def __init__(self, **options: Any) -> None:
        super().__init__(min_value=1, max_value=2**63 - 1, **options)

    def run_validation(self, data: Any = serializers.empty) -> Any:
        if not (pk := super().run_validation(data)):
            return None
        if contest := Contest.objects.visible_to(self.context["request"].user).filter(pk=pk).first():
            return contest
        raise serializers.ValidationError(_("There is no contest {pk}.").format(pk=pk))


class NumberField(serializers.FloatField):
    """The plain field takes `false` for 0."""

    def to_internal_value(self, data: Any) -> float:
        if isinstance(data, bool):
            self.fail("invalid")
        return super().to_internal_value(data)


class TextField(serializers.CharField):
    """Text as it was sent, white space and all."""

    def __init__(self, **options: Any) -> None:
        super().__init__(trim_whitespace=False, allow_blank=True, **options)
        self.validators = []


class ProgramInput(serializers.Serializer):
    language = serializers.CharField(help_text="An id from `languages/`.")
    source = TextField(help_text="Up to 256 KiB.")  # type: ignore[assignment]
