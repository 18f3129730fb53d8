"""Whether the site can judge, and in which languages, as its judge workers report it."""

from datetime import timedelta

from django.utils import timezone

from judge.engine.languages import LANGUAGES, Language
from judge.models import Judge

SILENCE = timedelta(seconds=30)


def offered_languages() -> list[Language]:
    """These stay on offer while the workers are away: a submission then waits."""
    reports = Judge.objects.order_by("-seen_at").values_list("languages", flat=True)
    latest: list[str] = next(filter(None, reports), [])
    return [language for language in LANGUAGES.values() if language.id in latest]


def trouble() -> str:
    """Why nothing can be judged now, or an empty string."""
    troubles = Judge.objects.filter(seen_at__gt=timezone.now() - SILENCE).values_list("trouble", flat=True)
    return min(troubles, default="No judge worker is running.")
