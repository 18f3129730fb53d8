"""Whether the site can judge, and in which languages, as its judge workers report it."""

import shutil
from datetime import timedelta

from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from judge.engine.languages import LANGUAGES, Language
from judge.models import Judge
from judge.outages import DISK_FULL

SILENCE = timedelta(seconds=30)
NO_WORKER = gettext_noop("No judge worker is running.")  # also the last word of one that was stopped


def offered_languages() -> list[Language]:
    """Those of any worker. They stay on offer while the workers are away: a submission then waits."""
    reports = [(at, ids) for at, ids in Judge.objects.values_list("seen_at", "languages") if ids]
    since = max((at for at, _ in reports), default=timezone.now()) - SILENCE
    offered = {it for at, ids in reports if at > since for it in ids}
    return [language for language in LANGUAGES.values() if language.id in offered]


def some_worker_judges(languages: set[str]) -> bool:
    ready = Judge.objects.filter(seen_at__gt=timezone.now() - SILENCE, trouble="")
    return any(languages <= set(ids) for ids in ready.values_list("languages", flat=True))


def trouble() -> str:
    """Why nothing can be judged now, in the reader's language, or an empty string."""
    troubles = Judge.objects.filter(seen_at__gt=timezone.now() - SILENCE).values_list("trouble", flat=True)
    if not troubles and shutil.disk_usage(settings.OJ_DATA_DIR).free < 1 << 20:
        return _(DISK_FULL)  # which also keeps a worker from reporting
    return _(min(troubles, default=NO_WORKER))
